/* The table of steps.  Each step says what it needs and what it makes, so the steps to run, and the
 * programs that take part, follow from the products that a command wants. */
#ifndef LUCKYPIPE_RUN_STEPS_TABLE_H
#define LUCKYPIPE_RUN_STEPS_TABLE_H

#include "run/steps/package_run.h"

/* Appends a pointer to `programs` for each program that takes part for `package`: first those that
 * the user names, then the package's own, and last the submissions.  Returns false if there is
 * nothing to do for the package. */
bool steps_choose_programs(const struct plan *plan, const struct package *package,
                           struct vector *programs);

/* Fills the package's batch with the work of every step that is to run. */
void steps_make_batch(struct package_run *package);

/* Once that batch is done: fills the results of the package, its tests and its solutions. */
void steps_conclude(struct package_run *package, struct error *error);

#endif
