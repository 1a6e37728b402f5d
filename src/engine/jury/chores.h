/* The kinds of work on a docket.  A chore's context is its actor or, if it has none, the docket. */
#ifndef LUCKYPIPE_ENGINE_JURY_CHORES_H
#define LUCKYPIPE_ENGINE_JURY_CHORES_H

#include "engine/jury/docket.h"

/* In agenda.c.  Lists the chores that the charge needs, in their order. */
bool agenda_draw_up(struct docket *docket, struct error *error);

/* Also there, for the chores of an actor.  The first builds it, and makes room for its attempts.
 * The second gives up on it once it has run away on `patience` trials, which is 1 or 2. */
enum readiness chore_prepare_actor(void *worker, struct chore *chore, struct error *error);
void chore_note_attempt(struct chore *chore, size_t index, size_t patience);

/* Also there.  Whether an earlier chore, or another thread, has given up on it before this trial.
 */
bool actor_is_given_up(struct actor *actor, size_t index);

/* In inputs.c: a generator's inputs; each trial's files as the judge has them; a validator. */
extern const struct chore_type chore_generating, chore_settling, chore_validating;

/* The same validator, where later chores wait for its verdicts. */
extern const struct chore_type chore_validating_first;

/* In answer_checks.c.  Gives each stored answer to the checker as an output. */
extern const struct chore_type chore_checking_answers;

/* In answers.c, in this order.  Refuses to answer the inputs that are not known to be valid. */
extern const struct chore_type chore_admitting_inputs;

/* Runs the first accepted solution, and each further one on what is still open. */
extern const struct chore_type chore_asking_first, chore_asking_further;

/* Makes the chosen outputs the tests' answers. */
extern const struct chore_type chore_adopting_answers;

/* Runs one accepted solution on the answers that others have made. */
extern const struct chore_type chore_voting;

/* Refuses the answers that an accepted solution disagrees with. */
extern const struct chore_type chore_counting_votes;

/* In solutions.c: a solution on every trial; and the time limit, where none is stated. */
extern const struct chore_type chore_performing, chore_deriving_limit;

/* Also there.  Whether a solution's times are a lower bound for the limit. */
bool solution_sets_limit(const struct actor *solution);

/* In probes.c: self-tests and junk.  The first lists them in the docket. */
bool probes_list(struct docket *docket, struct error *error);
extern const struct chore_type chore_probing;

/* Once all are done.  These are in findings.c, intents.c and probes.c. */
void findings_conclude(struct docket *docket, struct error *error);
void intents_conclude(struct docket *docket, struct error *error);
void probes_conclude(struct docket *docket, struct error *error);

/* In solutions.c.  Sums up a solution's attempts, which it leaves with the verdicts that count. */
void performance_sum_up(struct actor *solution, struct error *error);

/* In failure_hints.c.  For one that has been summed up; the caller frees the text.  NULL if it has
 * none. */
char *hint_at_failure(const struct actor *solution, struct error *error);

#endif
