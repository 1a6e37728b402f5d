/* Generated tests as a container, so that generate is solve with the inputs copied alongside. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_GENERATED_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_GENERATED_H

#include "pipeline/read/container/catalog.h"
#include "pipeline/solve/generator.h"

/* Returns a container that lists the recipe's tests, or NULL with the error set. */
struct container *generated_open(struct container_scope *scope, const struct recipe *recipe,
                                 struct error *error);

#endif
