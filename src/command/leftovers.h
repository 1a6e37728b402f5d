/* Warns of what a source holds that may be a test, but was not checked as one. */
#ifndef LUCKYPIPE_COMMAND_LEFTOVERS_H
#define LUCKYPIPE_COMMAND_LEFTOVERS_H

#include "dataset/dataset.h"
#include "pipeline/reading.h"

/* Call it once the packages are known to be foreign or not: a foreign one gets no warning. */
void leftovers_warn(struct dataset *dataset, const struct readings *readings);

/* Whether a member has no part, and is of a kind that could be a test. */
bool is_leftover(const struct dataset *dataset, const struct member *member);

#endif
