/* Reduces each member, as it is read, to what is needed to check it later. */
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

/* The record of a reading, or the first member of a command's larger record. */
struct reduced {
    struct form right, archived; /* of the answers to it, and of its own bytes */
    struct digest sha256;
    struct stripped stripped;
    struct shape right_shape, shape;
    /* These are for an input. */
    uint8_t subtask;        /* the first that it fits, if its problem has any */
    struct spacing spacing; /* if the reducer's notes_spacing is set */
    uint32_t items, hits;   /* modulo 2^32 */
};

/* The state of a lane, or the first member of a command's larger state. */
struct reducer {
    struct reading *reading;
    bool notes_spacing;
    struct form_builder right, archived;
    struct shape_builder right_shape, shape;
    struct file_hash sha256;
    struct stripper stripper;
};

/* The consumer that fills in a struct reduced for each member. */
extern const struct consumer reduce_consumer;

/* Returns what to read a file for on the first pass, if archived answers are to be checked. */
unsigned reduce_uses(const struct task *task, const struct member *member);

/* Returns the form of an archived answer, or NULL if there is none or it was not read as one. */
const struct form *archived_form(const struct task *task, const struct member *answer);

/* Whether a comparison accepts an archived answer to an input, in the spelling of `spelt_as`. */
bool reduced_accepts(const struct comparison *comparison, const struct reading *input,
                     const struct form *archived, const struct problem *spelt_as);

/* Returns the reduced record of a reading.  A command that reduces only a few members saves memory
 * by keeping those records elsewhere.  Its own records then start with a pointer to one, which is
 * NULL for any other member. */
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
