/* Finds where a wrong archived answer first differs.  The first pass keeps only forms, so the
 * source is read again, and both answers of each failed pair go into temporary files.  Memory thus
 * stays bounded however far apart the two lie. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_DIFFERENCES_H
#define LUCKYPIPE_ENGINE_ORACLE_DIFFERENCES_H

#include "package/compare/comparator.h"
#include "pipeline/threads/task.h"

struct mismatch {
    struct mismatch_key {
        const struct member *input, *answer; /* files, not links */
        const struct problem *parsed_as;
        const struct problem *spelt_as;      /* that problem, or its variant */
        const struct comparison *comparison; /* NULL to count the agreement instead */
    } key;
    enum { DIFFERENCE_UNKNOWN, DIFFERENCE_FOUND, DIFFERENCE_NONE } state;
    union {
        struct difference difference;
        struct agreement agreement;
    };
};

/* Sets the state of each mismatch.  If any stays unknown, `why_not` says why. */
void differences_find(struct task *task, struct mismatch *mismatches, size_t count,
                      struct error *why_not);

#endif
