/* Relates the times of a package's solutions to its time limit: derives a limit where none is
 * stated, checks the margins that its format demands, and recommends a limit. */
#ifndef LUCKYPIPE_RUN_STEPS_TIME_LIMITS_H
#define LUCKYPIPE_RUN_STEPS_TIME_LIMITS_H

#include "run/steps/package_run.h"

/* Whether `solution` must pass in time, so that its times are a lower bound for the limit. */
bool solution_sets_limit(const struct program *solution);

/* For the package: finds the least limit that the times of those solutions allow. */
extern const struct work_type work_derive_time_limit;

/* Returns how many times its time limit any other solution may run on test `index`.  That is long
 * enough to tell whether it keeps the margin above the stated or the recommended limit. */
double time_limits_kill_factor(const struct program_run *solution, size_t index);

/* Fills the package's separation record and warns of margins, once all its work is done. */
void time_limits_conclude(struct package_run *package, struct error *error);

#endif
