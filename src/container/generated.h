/* Made-up tests as a container, so that generate is solve with the inputs copied alongside. */
#ifndef LUCKYPIPE_CONTAINER_GENERATED_H
#define LUCKYPIPE_CONTAINER_GENERATED_H

#include "container/catalog.h"
#include "problem/generator.h"

struct container *generated_open(struct container_scope *scope, const struct recipe *recipe,
                                 struct error *error);

#endif
