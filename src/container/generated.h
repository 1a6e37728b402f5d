/* Made-up tests as a source, so that generate is solve with the inputs copied alongside. */
#ifndef LUCKYPIPE_CONTAINER_GENERATED_H
#define LUCKYPIPE_CONTAINER_GENERATED_H

#include "dataset/source.h"

bool generated_list(struct source *source, struct error *error);
struct stream *generated_open(const struct source *source, const struct member *member,
                              struct error *error);

#endif
