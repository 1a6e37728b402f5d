/* Checks a source's answers and digests: all of verify but its report. */
#ifndef LUCKYPIPE_COMMAND_VERIFY_VERIFICATION_H
#define LUCKYPIPE_COMMAND_VERIFY_VERIFICATION_H

#include "command/finding.h"
#include "pipeline/task.h"

/* Which archived answers are taken as they are, besides those of foreign packages. */
enum trust {
    TRUST_NONE,
    TRUST_LOOSE, /* those of loose files that would be foreign as a package */
    TRUST_ALL,
};

/* A task's state, or its first member.  Its readings' records start with a struct reduced. */
struct verification {
    enum trust trust;           /* set by the caller */
    uint32_t *mismatch_numbers; /* by test, from 1; 0 for none */
    struct vector mismatches;
    struct error why_not_shown;
    /* By member id; NULL if there is no checksum. */
    const struct checksum **broken;
    bool *carried; /* a test would report it */
};

/* For the uses callback. */
unsigned verification_uses(const struct task *task, const struct member *member);

/* Identifies the packages, and checks the digests.  verdict_of can be called afterwards. */
bool verification_judge(struct task *task, struct dataset *dataset);

/* Also warns of doubts about loose files, and finds the first difference of each mismatch. */
bool verification_judge_in_full(struct task *task, struct dataset *dataset);

/* See struct reporting_steps. */
void verification_describe(const struct task *task, const struct dataset *dataset,
                           const struct package *package, size_t index, struct finding *finding);
void verification_release(struct task *task);

#endif
