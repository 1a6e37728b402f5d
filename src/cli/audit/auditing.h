/* What the parts of audit share. */
#ifndef LUCKYPIPE_CLI_AUDIT_AUDITING_H
#define LUCKYPIPE_CLI_AUDIT_AUDITING_H

#include "cli/command.h"
#include "engine/solution_records.h"

/* What audit keeps of each member, as the record of its reading. */
struct audited {
    struct reduced reduced;
    /* These are for an input. */
    struct catches catches;
    uint8_t admitted; /* bit i: it is within the bounds of the problem at index i */
};

_Static_assert(PROBLEM_LIMIT <= 8, "each problem has a bit");

/* audit's state in a job. */
struct auditing {
    /* Of struct audit_record: one for each package, and each problem among the loose files. */
    struct vector audits;
    struct arena arrays;                     /* the arrays that the audits point to */
    struct solution_cursor counted, written; /* among the packages' own solutions */
    bool has_run_secret_test;                /* under --run */
};

/* Adds the audits of a package whose tests have been verified. */
void audit_package(struct job *job, const struct package *package);

/* Counts what --search has found, and looks it up in the baseline.  The solutions must have been
 * counted. */
void audit_count_search(struct job *job);

/* Writes the counterexamples of --search into the report. */
void audit_report_counterexamples(const struct job *job);

/* Writes and publishes tests that catch the surviving mistakes, and the inputs that --search has
 * found, if there are any. */
bool audit_write_counterexamples(struct job *job);

/* Returns the audit at an index. */
static inline const struct audit_record *audit_at(const struct auditing *auditing, size_t index)
{
    return (const struct audit_record *)auditing->audits.items + index;
}

#endif
