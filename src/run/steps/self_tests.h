/* The step that tests the validators and the checker themselves: with the package's own invalid
 * inputs and wrong outputs, and in an audit with junk. */
#ifndef LUCKYPIPE_RUN_STEPS_SELF_TESTS_H
#define LUCKYPIPE_RUN_STEPS_SELF_TESTS_H

#include "run/steps/package_run.h"

/* Lists the package's self-tests, and returns how many there are. */
size_t self_tests_list(struct package_run *package);

/* For the package: runs them. */
extern const struct work_type work_self_tests;

/* Adds a warning or a fault for each that had the wrong outcome. */
void self_tests_report(struct package_run *package, struct error *error);

#endif
