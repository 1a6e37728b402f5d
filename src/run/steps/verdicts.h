/* The steps that judge solutions on all the tests of a package. */
#ifndef LUCKYPIPE_RUN_STEPS_VERDICTS_H
#define LUCKYPIPE_RUN_STEPS_VERDICTS_H

#include "run/steps/package_run.h"

/* For one solution or submission: runs it on every test.  A submission's result is then filled. */
extern const struct work_type work_judge;

/* For the package: derives a time limit from the times of the solutions that must pass in time. */
extern const struct work_type work_derive_time_limit;

/* Whether `solution` must pass in time, so that its times are a lower bound for the limit. */
bool solution_sets_limit(const struct program *solution);

/* Fills the `result` of `solution` from its runs.  A run that took too long becomes RUN_TLE. */
void solution_sum_up(struct program_run *solution, struct error *error);

#endif
