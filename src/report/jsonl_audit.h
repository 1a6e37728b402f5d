/* Reads back the records of an audit, each of which is written as many lines. */
#ifndef LUCKYPIPE_REPORT_JSONL_AUDIT_H
#define LUCKYPIPE_REPORT_JSONL_AUDIT_H

#include "report/jsonl_fields.h"
#include "report/record.h"

/* Of one source, whose lines are read twice.  All zeros is the start. */
struct audit_reading {
    bool is_second_pass;
    struct arena texts;
    /* The grid of solutions that is in hand. */
    struct vector names, runs;
    struct columns_record columns;
    bool has_runs_of_last; /* so they are cleared before the next */
    /* The mistakes and the coverage of each problem, as the first pass has found them. */
    struct vector problems;
    size_t first_uncovered; /* in the first pass */
    size_t next[2];         /* whose mistakes, and whose coverage, the second pass comes to */
};

/* Takes a line of any type.  Returns true if that completes a record of an audit. */
bool audit_reading_take(struct audit_reading *reading, struct fields *fields, const char *type,
                        struct record *record);

/* It is then as at the start. */
void audit_reading_free(struct audit_reading *reading);

#endif
