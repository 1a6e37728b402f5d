/* The fields of the JSON Lines report.  One table for each kind of record says how each of its
 * fields is written and read back.  docs/formats.md lists them, and later releases may only add to
 * them. */
#ifndef LUCKYPIPE_REPORT_JSONL_FIELDS_H
#define LUCKYPIPE_REPORT_JSONL_FIELDS_H

#include "base/buffer.h"
#include "report/record.h"

#include <jansson.h>
#include <stdio.h>

enum field_kind {
    FIELD_TEXT,   /* const char *; NULL is null */
    FIELD_NAME,   /* the same, but if it is not UTF-8, its bytes are also given as KEY_hex */
    FIELD_COUNT,  /* uint64_t */
    FIELD_NUMBER, /* uint64_t; 0 is null */
    FIELD_REAL,   /* double; 0 is null */
    FIELD_SCORE,  /* double; NAN is null */
    FIELD_FLAG,   /* bool */
};

/* A row of a table.  The last row has no key. */
struct json_field {
    const char *key;
    enum field_kind kind;
    enum {
        FIELD_ALWAYS,   /* it is always written, and may be absent when it is read */
        FIELD_REQUIRED, /* a text, without which the line is not valid */
        FIELD_IF_SET,   /* it is written only if it is not NULL, 0 or false */
    } presence;
    size_t offset; /* of its value in the record's struct */
};

/* Of struct test_record: for every test, for one that has failed, for a mismatch, and last its
 * flags. */
extern const struct json_field test_fields[], fault_fields[], mismatch_fields[], test_flag_fields[];

/* Of struct counts: for packages and summaries, for summaries, for those of diff, and for the
 * total. */
extern const struct json_field count_fields[], summary_fields[], diff_fields[], total_fields[];

/* Of struct solution_result: for every solution that has a verdict, and for a wrong answer. */
extern const struct json_field solution_fields[], wrong_answer_fields[];

/* Of struct subtask_record. */
extern const struct json_field subtask_fields[];

/* Of struct package_record, for a judge's package. */
extern const struct json_field package_fields[];

/* A kind of record that is one line with nothing but the fields of one table. */
struct simple_record {
    const char *name;
    const struct json_field *fields; /* of struct record */
    enum record_type type;
    bool is_mergeable; /* merge reads it back */
};

/* Ends with a row that has no name. */
extern const struct simple_record simple_records[];

/* Writes `,"KEY":VALUE` for one `value` of this kind. */
void field_write(FILE *out, const char *key, enum field_kind kind, const void *value);

/* Writes all the fields in `table` from the struct `object`. */
void fields_write(FILE *out, const struct json_field *table, const void *object);

/* Writes `text` as a JSON string, or null if it is NULL. */
void json_write_string(FILE *out, const char *text);

/* One line of a report that is being read. */
struct fields {
    json_t *json;
    struct arena names;     /* for those that are given in hex */
    bool has_missing_field; /* a required field is missing */
    struct error *error;
};

/* Reads all the fields in `table` into the struct `object`.  The texts last as long as the line. */
void fields_read(struct fields *line, const struct json_field *table, void *object);

/* Returns the whole number under `key`, or 0. */
uint64_t field_number(const json_t *object, const char *key);

/* Returns the number under `key`, or 0. */
double field_real(const json_t *object, const char *key);

/* Returns the number under `key`; NAN if it is null, and 0 if it is absent. */
double field_score(const json_t *object, const char *key);

/* Returns the text under `key`, from its exact bytes if those are given; or NULL. */
const char *field_text(struct fields *fields, const char *key);

/* Like field_text, but notes if the text is absent. */
const char *field_required(struct fields *fields, const char *key);

#endif
