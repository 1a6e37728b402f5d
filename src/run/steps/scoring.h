/* Scores a solution by the package's groups, and runs the package's grader for that. */
#ifndef LUCKYPIPE_RUN_STEPS_SCORING_H
#define LUCKYPIPE_RUN_STEPS_SCORING_H

#include "run/steps/package_run.h"

/* For a solution whose result has its runs and its verdict: sets its score and its subtasks.  A
 * grader, or a score outside a group's range, may also change the verdict.  Sets `graded` to a copy
 * of the package's groups, with this solution's verdict and score in each. */
void solution_score(struct program_run *solution, struct groups *graded, struct error *error);

#endif
