/* Reduces each member, as it passes, to what is needed to check it later. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_REDUCE_H
#define LUCKYPIPE_ENGINE_ORACLE_REDUCE_H

#include "base/sha256.h"
#include "engine/readings.h"
#include "package/compare/comparison.h"
#include "package/compare/form.h"
#include "package/compare/shape.h"
#include "package/compare/spacing.h"
#include "package/compare/stripped_md5.h"

#include <string.h>

enum {
    USE_ARCHIVED = USE_OWN << 0, /* its own bytes are an archived answer */
    USE_SHA256 = USE_OWN << 1,
    USE_SIZE = USE_OWN << 2, /* these two are as in struct stripped */
    USE_MD5 = USE_OWN << 3,
    USE_COMMANDS = USE_OWN << 4, /* free for a command that adds to the record */

    AS_INPUT = USE_PARSE | USE_ANSWERS,
    AS_ANSWER = USE_ARCHIVED | USE_CONTENT,
};

/* A reading's record, or the start of one. */
struct reduced {
    struct form right, archived; /* of the answers to it, and of its own bytes */
    struct digest sha256;
    struct stripped stripped;
    struct shape right_shape, shape;
    /* Of an input. */
    uint8_t subtask;        /* the first that it fits, if its problem has any */
    struct spacing spacing; /* if the reducer notes it */
    uint32_t items, hits;   /* modulo 2^32 */
};

/* A lane's state, or the start of one. */
struct reducer {
    struct reading *reading;
    bool notes_spacing;
    struct form_builder right, archived;
    struct shape_builder right_shape, shape;
    struct sha256 sha256;
    struct stripper stripper;
};

extern const struct consumer reduce_consumer;

/* What to read a file for as it passes, if its archived answers are to be checked. */
unsigned reduce_uses(const struct task *task, const struct member *member);

/* The form of an archived answer, or NULL if there is none or it was not read as one. */
const struct form *archived_form(const struct task *task, const struct member *answer);

/* Whether a comparison accepts an archived answer to an input, spelt as a problem spells it. */
bool reduced_accepts(const struct comparison *comparison, const struct reading *input,
                     const struct form *archived, const struct problem *spelt_as);

/* A command that reduces only a few members saves memory by keeping those records apart.  Its own
 * then start with a pointer to one, which is NULL for any other member. */
static inline struct reduced *reduced_of(const struct reading *reading)
{
    struct reduced *reduced = (struct reduced *)reading->record;
    if (reading->is_reduced_apart)
        memcpy(&reduced, reading->record, sizeof(struct reduced *));
    return reduced;
}

/* Whether the answers to an input were worked out and reduced.  Accepts NULL. */
static inline bool has_right_form(const struct reading *input)
{
    return input && (input->uses & USE_ANSWERS) && reduced_of(input);
}

#endif
