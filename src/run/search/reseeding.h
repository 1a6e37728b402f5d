/* Runs a package's generators with new seeds. */
#ifndef LUCKYPIPE_RUN_SEARCH_RESEEDING_H
#define LUCKYPIPE_RUN_SEARCH_RESEEDING_H

#include "run/search/finding.h"

/* Fills an empty candidate by a variation of the call.  Returns false if the generator fails. */
bool reseeding_generate(struct trial *trial, const struct generator_call *call, uint64_t *random,
                        struct candidate *candidate);

#endif
