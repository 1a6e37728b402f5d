/* Reduces each member, as it passes, to what is needed to check it later. */
#ifndef LUCKYPIPE_COMMAND_REDUCE_H
#define LUCKYPIPE_COMMAND_REDUCE_H

#include "check/form.h"
#include "check/stripped_md5.h"
#include "pipeline/task.h"

enum {
    USE_ARCHIVED = USE_OWN << 0, /* its own bytes are an archived answer */
    USE_SHA256 = USE_OWN << 1,
    USE_SIZE = USE_OWN << 2, /* these two are as in struct stripped */
    USE_MD5 = USE_OWN << 3,

    AS_INPUT = USE_PARSE | USE_ANSWERS,
    AS_ANSWER = USE_ARCHIVED | USE_CONTENT,
};

struct reduced {
    struct form right; /* of the answers to it */
    uint64_t hits;
    struct form archived;
    struct digest sha256;
    struct stripped stripped;
};

/* A lane's state. */
struct reducer {
    unsigned uses;
    struct reduced *reduced;
    struct form_builder right, archived;
    struct sha256 sha256;
    bool shares_hash; /* with `archived`, so far */
    struct stripper stripper;
};

extern const struct consumer reduce_consumer;

static inline const struct reduced *reduced_of(const struct reading *reading)
{
    return (const struct reduced *)reading->record;
}

#endif
