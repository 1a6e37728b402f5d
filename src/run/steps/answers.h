/* The steps that run the accepted solutions, to check stored answers and to make new ones.
 *
 * This is the one rule by which every command makes an answer:
 *
 * 1. Every validator accepts the input.
 * 2. The answer is the output of the first accepted solution that passes all the stored tests, and
 *    the checker accepts it.
 * 3. Every other accepted solution agrees with it.  One that times out or cannot be built does not
 *    vote.
 * 4. Every answer validator accepts it.
 *
 * A command that writes no answer, and only needs one to go on with, applies just the second. */
#ifndef LUCKYPIPE_RUN_STEPS_ANSWERS_H
#define LUCKYPIPE_RUN_STEPS_ANSWERS_H

#include "run/steps/package_run.h"

/* Once the tests are prepared: notes whether any awaits an answer that a solution can make. */
void answers_start(struct package_run *package);

/* For the package: refuses to answer the inputs that are not known to be valid. */
extern const struct work_type work_refuse_invalid_inputs;

/* For the first accepted solution: runs it on every test. */
extern const struct work_type work_ask_first_solution;

/* For each further one: runs it on the tests that the earlier ones have not settled.  If there is
 * none, it is not even built. */
extern const struct work_type work_ask_further_solution;

/* For the package: makes the chosen outputs the tests' answers. */
extern const struct work_type work_adopt_answers;

/* For one accepted solution: runs it on the answers that others have made. */
extern const struct work_type work_vote;

/* For the package: refuses the answers that an accepted solution disagrees with. */
extern const struct work_type work_count_votes;

#endif
