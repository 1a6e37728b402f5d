/* Compares each of a package's solutions with what its folder or tag says it should do, and finds
 * the time limits that would separate the right solutions from the slow ones. */
#ifndef LUCKYPIPE_RUN_STEPS_EXPECTATIONS_H
#define LUCKYPIPE_RUN_STEPS_EXPECTATIONS_H

#include "run/steps/package_run.h"

/* Fills the results of the package's own solutions, once they have all been run. */
void expectations_check(struct package_run *package, struct error *error);

#endif
