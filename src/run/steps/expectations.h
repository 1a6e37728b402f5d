/* Compares each of a package's solutions with what its folder, its tag or its text says it should
 * do. */
#ifndef LUCKYPIPE_RUN_STEPS_EXPECTATIONS_H
#define LUCKYPIPE_RUN_STEPS_EXPECTATIONS_H

#include "run/steps/scoring.h"

/* Returns how a solution that has been summed up differs from what is expected, or NULL. */
const char *expectations_check(struct program_run *solution, const struct scoring_result *scoring);

#endif
