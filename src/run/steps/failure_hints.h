/* Looks in a failed submission's source for a common cause that its verdict does not show. */
#ifndef LUCKYPIPE_RUN_STEPS_FAILURE_HINTS_H
#define LUCKYPIPE_RUN_STEPS_FAILURE_HINTS_H

#include "run/steps/package_run.h"

/* Returns a hint for a `solution` whose result has its verdict and runs, and which has failed test
 * `index`.  The caller frees the text.  Returns NULL if there is no hint. */
char *hint_at_failure(const struct program_run *solution, size_t index, struct error *error);

#endif
