/* Whether one test's archived answer is right, from the readings alone. */
#ifndef LUCKYPIPE_COMMAND_VERIFY_VERDICT_H
#define LUCKYPIPE_COMMAND_VERIFY_VERDICT_H

#include "command/job.h"

struct verdict {
    enum {
        OUTCOME_RIGHT,
        OUTCOME_FOREIGN, /* sound as far as can be told */
        OUTCOME_FAULT,
        OUTCOME_MISMATCH, /* whose place is yet to be found */
    } outcome;
    const struct problem *problem; /* in whose spelling; or NULL */
    const struct comparison *comparison;
};

/* Sets *fault for OUTCOME_FAULT. */
void verdict_of(const struct task *task, const struct dataset *dataset,
                const struct package *package, const struct test *test, struct verdict *verdict,
                struct fault *fault);

#endif
