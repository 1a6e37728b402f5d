/* A single test as a source.  Its catalog has the test, under a name that is an input's, and then
 * the answer beside it if one is wanted and there. */
#ifndef LUCKYPIPE_CONTAINER_SINGLE_H
#define LUCKYPIPE_CONTAINER_SINGLE_H

#include "dataset/source.h"

bool single_list(struct source *source, struct error *error);

#endif
