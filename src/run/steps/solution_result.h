/* Turns a solution's runs on all the tests of a package into its result. */
#ifndef LUCKYPIPE_RUN_STEPS_SOLUTION_RESULT_H
#define LUCKYPIPE_RUN_STEPS_SOLUTION_RESULT_H

#include "run/steps/scoring.h"

/* Fills the `result` of `solution`, in which a run that took too long is RUN_TLE.  Also fills
 * `graded` as solution_score does, or with zeros.  The caller frees that. */
void solution_sum_up(struct program_run *solution, struct groups *graded, struct error *error);

#endif
