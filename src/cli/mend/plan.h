/* Decides what mend does with each test. */
#ifndef LUCKYPIPE_CLI_MEND_PLAN_H
#define LUCKYPIPE_CLI_MEND_PLAN_H

#include "cli/mend/changes.h"

/* Adds and makes the changes to tests, and prints the faults of those that cannot be mended. */
bool plan_tests(struct mending *mending);

#endif
