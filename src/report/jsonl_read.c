#include "report/jsonl_read.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/cancel.h"
#include "report/jsonl_audit.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Far more than any record that is written. */
enum { RECORD_LIMIT = 4 << 20 };

/* The record of the last line read.  Its texts live until the next. */
struct reader {
    FILE *in;
    uint64_t line;
    struct fields fields;
    struct audit_reading audits;
    struct record record;
    struct counts counts;
    char command[32]; /* of the current source */
    bool is_known;    /* a total, or a type from a later release, is skipped */
    struct error *error;
    char text[RECORD_LIMIT];
};

static void read_test(struct reader *reader)
{
    struct test_record *test = &reader->record.test;
    const char *status = field_required(&reader->fields, "status");
    fields_read(&reader->fields, test_fields, test);
    fields_read(&reader->fields, test_flag_fields, test);
    if (status && strcmp(status, "passed") == 0)
        return;
    test->is_known = status && strcmp(status, "known") == 0;
    fields_read(&reader->fields, fault_fields, test);
    fields_read(&reader->fields, mismatch_fields, test);
    test->is_mismatch = json_object_get(reader->fields.json, "expected") != NULL;
}

static struct pass_counts read_score(const json_t *object)
{
    return (struct pass_counts){field_number(object, "passed"), field_number(object, "failed")};
}

static struct pass_counts read_share(const json_t *object, const char *all, const char *failed)
{
    return (struct pass_counts){field_number(object, all) - field_number(object, failed),
                                field_number(object, failed)};
}

static void read_survey(const json_t *object, const struct problem *problem, struct survey *survey)
{
    const json_t *variables = json_object_get(object, "variables");
    if (!variables)
        return;
    survey->tests = field_number(object, "passed");
    for (size_t i = 0; i <= problem->header_count; i++) {
        const json_t *seen = json_object_get(variables, problem->variables[i].name);
        survey->seen[i] =
            json_is_integer(json_object_get(seen, "least"))
                ? (struct range){field_number(seen, "least"), field_number(seen, "greatest")}
                : RANGE_EMPTY;
    }
    for (size_t i = 0; problem->subtask && i < MAX_SUBTASKS; i++) {
        char key[16];
        snprintf(key, sizeof key, "%u", problem->subtask_points[i]);
        survey->subtasks[i] = field_number(json_object_get(object, "subtasks"), key);
    }
    survey->kinds = (json_is_true(json_object_get(object, "has_lucky")) ? SAYS_YES : 0) |
                    (json_is_true(json_object_get(object, "has_unlucky")) ? SAYS_NO : 0);
}

static const struct counts *read_counts(struct reader *reader)
{
    struct counts *counts = &reader->counts;
    const json_t *by_name = json_object_get(reader->fields.json, "problems");
    reader->fields.has_missing_field |=
        !json_is_integer(json_object_get(reader->fields.json, "failed"));
    *counts = (struct counts){0};
    fields_read(&reader->fields, count_fields, counts);
    fields_read(&reader->fields, summary_fields, counts);
    fields_read(&reader->fields, diff_fields, counts);
    const char *isolation = field_text(&reader->fields, "isolation");
    for (enum isolation kind = 0; isolation && kind < ISOLATIONS; kind++)
        if (strcmp(isolation, isolation_name(kind)) == 0)
            counts->isolations = 1U << kind;
    counts->mistakes = read_share(reader->fields.json, "mistakes", "survivors");
    counts->solutions = read_share(reader->fields.json, "solutions", "surprises");
    for (size_t i = 0; problems[i]; i++) {
        const json_t *object = json_object_get(by_name, problems[i]->name);
        counts->problems[i].score = read_score(object);
        read_survey(object, problems[i], &counts->problems[i].survey);
    }
    return counts;
}

static void read_summary(struct reader *reader)
{
    reader->record.counts = read_counts(reader);
}

static void read_package(struct reader *reader)
{
    struct package_record *package = &reader->record.package;
    fields_read(&reader->fields, package_fields, package);
    if (!package->path)
        package->path = "";
    package->tests = field_number(reader->fields.json, "tests");
    package->counts = read_counts(reader);
}

/* Sets the reader's record from a line of this `type`.  Returns false if the type is not known. */
static bool read_record(struct reader *reader, const char *type)
{
    static const struct {
        const char *name;
        enum record_type type;
        void (*read)(struct reader *reader);
    } types[] = {
        {"test", RECORD_TEST, read_test},
        {"package", RECORD_PACKAGE, read_package},
        {"loose", RECORD_PACKAGE, read_package},
        {"summary", RECORD_SUMMARY, read_summary},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            reader->record.type = types[i].type;
            types[i].read(reader);
            return true;
        }
    }
    for (const struct simple_record *simple = simple_records; simple->name; simple++) {
        if (simple->is_mergeable && strcmp(type, simple->name) == 0) {
            reader->record.type = simple->type;
            fields_read(&reader->fields, simple->fields, &reader->record);
            return true;
        }
    }
    return audit_reading_take(&reader->audits, &reader->fields, type, &reader->record);
}

/* Returns false at the end of the file, and on error. */
static bool read_line(struct reader *reader)
{
    json_decref(reader->fields.json);
    reader->fields.json = NULL;
    arena_free(&reader->fields.names);
    if (!cancel_check(reader->error) || !fgets(reader->text, sizeof reader->text, reader->in))
        return ferror(reader->in) && error_errno(reader->error, "cannot read");
    reader->line++;
    json_error_t failure;
    reader->fields.json = json_loads(reader->text, 0, &failure);
    if (!reader->fields.json)
        return error_set(reader->error, "line %" PRIu64 " is not from --report jsonl: %s",
                         reader->line, failure.text);

    const char *type = field_required(&reader->fields, "type");
    memset(&reader->record, 0, sizeof reader->record);
    reader->is_known = type && read_record(reader, type);
    if (reader->is_known)
        reader->record.source = field_required(&reader->fields, "source");
    if (reader->fields.has_missing_field)
        error_set(reader->error, "line %" PRIu64 " lacks a field of its type", reader->line);
    return !error_is_set(reader->error);
}

/* Adds a record to the counts that a summary must agree with. */
static void count_record(const struct record *record, struct counts *counts)
{
    if (record->type == RECORD_SOLUTION && !record->solution.is_known)
        ++*(record->solution.unexpected_result ? &counts->solutions.failed
                                               : &counts->solutions.passed);
    if (record->type == RECORD_TEST && !record->test.is_known)
        counts_add_test(counts, NULL, record->test.fault != NULL);
    counts->changes += record->type == RECORD_CHANGE;
    counts->counterexamples +=
        record->type == RECORD_COUNTEREXAMPLE && !record->counterexample.is_known;
}

static bool counts_agree(const struct counts *a, const struct counts *b)
{
    return a->total.passed == b->total.passed && a->total.failed == b->total.failed &&
           a->solutions.passed == b->solutions.passed &&
           a->solutions.failed == b->solutions.failed && a->changes == b->changes &&
           a->counterexamples == b->counterexamples;
}

/* Reads up to the summary or error that ends the next source.  Returns false if there is none. */
static bool find_end(struct reader *reader)
{
    uint64_t records = 0;
    struct counts counted = {0};
    while (read_line(reader)) {
        const struct record *record = &reader->record;
        if (!reader->is_known)
            continue;
        if (record->type == RECORD_ERROR && records == 0)
            return true;
        const char *command = field_text(&reader->fields, "command");
        if (record->type == RECORD_SUMMARY && command && command_lists_changes(command))
            return error_set(reader->error,
                             "it is a report of %s, which lists changes and not tests", command);
        if (record->type == RECORD_SUMMARY && counts_agree(record->counts, &counted))
            return true;
        if (record->type == RECORD_ERROR || record->type == RECORD_SUMMARY)
            return error_set(reader->error,
                             "line %" PRIu64 " does not agree with the tests before it",
                             reader->line);
        records++;
        count_record(record, &counted);
    }
    return records > 0 && error_set(reader->error, "the report is truncated");
}

static bool read_source(struct reader *reader, void (*visit)(void *, const struct record *),
                        void *context)
{
    off_t start = ftello(reader->in);
    uint64_t first_line = reader->line;
    audit_reading_free(&reader->audits);
    if (!find_end(reader))
        return false;
    /* Release 1.0 did not name the command. */
    const char *named = field_text(&reader->fields, "command");
    snprintf(reader->command, sizeof reader->command, "%s", named ? named : "verify");
    reader->record.command = reader->command;
    if (reader->record.type == RECORD_ERROR) {
        visit(context, &reader->record);
        return true;
    }
    reader->record.type = RECORD_START;
    visit(context, &reader->record);

    reader->audits.is_second_pass = true;
    uint64_t last_line = reader->line;
    reader->line = first_line;
    if (fseeko(reader->in, start, SEEK_SET) != 0)
        return error_errno(reader->error, "cannot read");
    while (reader->line < last_line) {
        if (!read_line(reader))
            return error_set(reader->error, "the report changed while it was read");
        reader->record.command = reader->command;
        if (reader->is_known)
            visit(context, &reader->record);
    }
    return true;
}

bool jsonl_read(FILE *in, void (*visit)(void *context, const struct record *record), void *context,
                struct error *error)
{
    struct reader *reader = xcalloc(1, sizeof *reader);
    reader->in = in;
    reader->error = reader->fields.error = error;
    size_t sources = 0;
    while (read_source(reader, visit, context))
        sources++;
    json_decref(reader->fields.json);
    arena_free(&reader->fields.names);
    audit_reading_free(&reader->audits);
    free(reader);
    if (sources == 0)
        return error_set(error, "it reports on no source");
    return !error_is_set(error);
}
