/* Reduces each member, as it passes, to what verify needs to know of it. */
#ifndef LUCKYPIPE_COMMAND_VERIFY_REDUCE_H
#define LUCKYPIPE_COMMAND_VERIFY_REDUCE_H

#include "check/form.h"
#include "pipeline/pipeline.h"

/* The member's own bytes are an archived answer. */
enum { USE_ARCHIVED = USE_OWN };

struct reduced {
    struct form right; /* of the answers to it, with USE_PARSE */
    uint64_t hits;
    struct form archived;
};

extern const struct consumer reduce_consumer;

static inline const struct reduced *reduced_of(const struct reading *reading)
{
    return (const struct reduced *)reading->record;
}

#endif
