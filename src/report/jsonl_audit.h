/* Reads back the records of an audit, each of which is written as many lines. */
#ifndef LUCKYPIPE_REPORT_JSONL_AUDIT_H
#define LUCKYPIPE_REPORT_JSONL_AUDIT_H

#include "report/jsonl_fields.h"
#include "report/record.h"

/* The state for one source, whose lines are read twice.  All zeros is the start. */
struct audit_reading {
    bool is_second_pass;
    struct arena texts;
    /* The current grid of solutions. */
    struct vector names, runs;
    struct vector subtasks; /* of the last solution */
    struct columns_record columns;
    bool has_runs_of_last; /* `runs` belongs to the last solution, and is cleared before the next */
    /* The mistakes and the coverage of each problem, as the first pass has found them. */
    struct vector problems;
    size_t first_uncovered; /* in the first pass */
    size_t
        next[2]; /* the problem whose mistakes, and whose coverage, the second pass reaches next */
};

/* Takes a line of any type.  Returns true, and fills in *record, if that completes a record of an
 * audit. */
bool audit_reading_take(struct audit_reading *reading, struct fields *fields, const char *type,
                        struct record *record);

/* Frees the state, and resets it to the start. */
void audit_reading_free(struct audit_reading *reading);

#endif
