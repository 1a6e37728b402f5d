/* Compares each of a package's solutions with what its folder, its tag or its text says it should
 * do. */
#ifndef LUCKYPIPE_RUN_STEPS_EXPECTATIONS_H
#define LUCKYPIPE_RUN_STEPS_EXPECTATIONS_H

#include "run/steps/scoring.h"

/* Returns how a solution that has been summed up differs from what is expected, or NULL. */
const char *expectations_check(struct program_run *solution, const struct groups *graded);

/* Whether the expectation is about test `index`. */
bool expectation_applies_to(const struct package_run *package, const struct expectation *expected,
                            size_t index);

/* Returns a solution's struct subtask_record for each of its expected grades, in their order.  The
 * caller frees the vector. */
struct vector expectations_graded_subtasks(const struct solution_result *result);

#endif
