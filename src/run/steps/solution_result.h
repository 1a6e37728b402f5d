/* Turns a solution's runs on all the tests of a package into its result. */
#ifndef LUCKYPIPE_RUN_STEPS_SOLUTION_RESULT_H
#define LUCKYPIPE_RUN_STEPS_SOLUTION_RESULT_H

#include "run/steps/scoring.h"

/* Fills the `result` of `solution`, in which a run that took too long is RUN_TLE.  Also fills
 * `scoring`, which the caller frees. */
void solution_sum_up(struct program_run *solution, struct scoring_result *scoring,
                     struct error *error);

#endif
