/* Turns the runs of a package's programs into a result for each test. */
#ifndef LUCKYPIPE_RUN_STEPS_TEST_RESULTS_H
#define LUCKYPIPE_RUN_STEPS_TEST_RESULTS_H

#include "run/steps/package_run.h"

/* Fills the results of the package's tests, and warns of each program that could not be run.  Call
 * it once all the package's work is done. */
void test_results_fill(struct package_run *package, struct error *error);

#endif
