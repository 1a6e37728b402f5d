/* The steps of audit --search, which looks for inputs that accepted solutions disagree on, or that
 * break a solution which should fail and does not. */
#ifndef LUCKYPIPE_RUN_SEARCH_STEPS_H
#define LUCKYPIPE_RUN_SEARCH_STEPS_H

#include "run/steps/package_run.h"

/* For the package: finds the solutions to break, and the tests and generators to start from. */
extern const struct work_type work_plan_search;

/* For one accepted solution in C or C++: builds it to trap undefined behaviour, if there is a
 * survivor. */
extern const struct work_type work_build_trapping;

/* For the package: treats one stored input as a new one, which must show
 * nothing. */
extern const struct work_type work_check_search;

/* For the package: runs the walks. */
extern const struct work_type work_search;

/* Puts the counterexamples into the package's result, and warns of what was not searched. */
void search_conclude(struct package_run *package, struct error *error);

#endif
