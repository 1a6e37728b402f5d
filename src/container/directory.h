/* A directory as a source. */
#ifndef LUCKYPIPE_CONTAINER_DIRECTORY_H
#define LUCKYPIPE_CONTAINER_DIRECTORY_H

#include "dataset/source.h"

/* Fills the catalog in natural order, and takes the fingerprint. */
bool directory_list(struct source *source, struct error *error);

#endif
