/* Finds out what a package's checker can say about its stored answers. */
#ifndef LUCKYPIPE_RUN_STEPS_STORED_ANSWERS_H
#define LUCKYPIPE_RUN_STEPS_STORED_ANSWERS_H

#include "run/evaluate/call.h"
#include "run/steps/package_run.h"

/* For the package: gives each stored answer to the checker, as if a solution had written it. */
extern const struct work_type work_check_stored_answers;

/* For a stored answer that is not an output, but for example a bound on the best value.  The
 * checker has accepted `checked`.  Returns true if that proves nothing about the answer: the
 * verdict depends on the answer, and yet stays the same when the answer is slightly wrong. */
bool checker_misses_wrong_answer(struct worker *worker, struct package_run *package,
                                 const struct testcase *testcase, struct checked_output checked,
                                 struct error *error);

#endif
