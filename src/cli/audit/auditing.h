/* What the parts of audit share. */
#ifndef LUCKYPIPE_CLI_AUDIT_AUDITING_H
#define LUCKYPIPE_CLI_AUDIT_AUDITING_H

#include "cli/command.h"

/* A reading's record. */
struct audited {
    struct reduced reduced;
    /* Of an input. */
    struct catches catches;
    uint8_t admitted; /* a bit, by index, for each problem whose bounds it keeps to */
};

_Static_assert(PROBLEM_LIMIT <= 8, "each problem has a bit");

/* A job's state. */
struct auditing {
    /* Of struct audit_record: one for each package, and each problem among the loose files. */
    struct vector audits;
    struct arena arrays;      /* that those point to */
    bool has_run_secret_test; /* under --run */
};

/* In assess.c.  Adds the audits of a package whose tests have been verified. */
void audit_package(struct job *job, const struct package *package);

/* In witnesses.c.  Publishes tests that catch the survivors, if there are any. */
bool audit_write_counterexamples(struct job *job);

static inline const struct audit_record *audit_at(const struct auditing *auditing, size_t index)
{
    return (const struct audit_record *)auditing->audits.items + index;
}

#endif
