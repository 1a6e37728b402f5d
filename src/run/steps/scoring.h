/* Scores a solution by the package's groups, and runs the package's grader for that. */
#ifndef LUCKYPIPE_RUN_STEPS_SCORING_H
#define LUCKYPIPE_RUN_STEPS_SCORING_H

#include "run/steps/package_run.h"

/* All zeros means that the solution was not scored. */
struct scoring_result {
    struct groups groups; /* the package's, with this solution's verdict and score in each */
};

/* For a solution whose result has its runs and its verdict: sets its score and its subtasks.  A
 * grader, or a score outside a group's range, may also change the verdict. */
void solution_score(struct program_run *solution, struct scoring_result *scoring,
                    struct error *error);

#endif
