/* Learns what a package's checker can say about its stored answers. */
#ifndef LUCKYPIPE_ENGINE_JURY_ANSWER_CHECKS_H
#define LUCKYPIPE_ENGINE_JURY_ANSWER_CHECKS_H

#include "engine/jury/calling.h"

/* For a stored answer that is no output, such as a bound on the best value.  The checker has
 * accepted the question's output.  Returns true if that says nothing about the answer: the verdict
 * depends on the answer, and yet stays the same when the answer is slightly wrong. */
bool answer_stays_unchecked(struct worker *worker, const struct actor *checker,
                            const struct question *question, struct error *error);

#endif
