/* What mend writes in place of a source's own files. */
#ifndef LUCKYPIPE_COMMAND_MEND_CHANGES_H
#define LUCKYPIPE_COMMAND_MEND_CHANGES_H

#include "command/command.h"
#include "engine/fetch.h"
#include "package/builder.h"

enum change_kind {
    CHANGE_ANSWER,
    CHANGE_NEW_ANSWER,
    CHANGE_INPUT,
    CHANGE_DIGESTS,
    CHANGE_ARCHIVE, /* that holds other changes */
};

struct change {
    const char *name;
    enum change_kind kind;
    const struct container *container;
    const struct member *input;    /* of the test, if it is part of one */
    const struct problem *problem; /* that answers or lays out that input */
    /* Set once it is made. */
    struct spooled text;
    struct file_facts facts;
};

struct mending {
    struct job *job;
    struct vector changes; /* of pointers */
    struct table by_name;
    struct vector new_answers; /* of pointers, by container */
    bool *is_restated;         /* by member id: a stale digest of it is refreshed */
    bool *holds_change;        /* by member id: for an inner archive */
};

/* Returns NULL when memory runs out.  The name is copied. */
struct change *changes_add(struct mending *mending, struct change change);

/* NULL if the file stays as it is. */
struct change *changes_find(const struct mending *mending, const char *name);

/* The change that replaces the member, or NULL: an earlier member of the same name has none. */
const struct change *changes_of(const struct mending *mending, const struct member *member);

/* Notes that the archives which hold a container have to be written anew. */
void changes_touch(struct mending *mending, const struct container *container);

/* Once all new answers have been added: sorts them.  Afterwards, gives a container's as a part of
 * `new_answers`, in the order of their inputs. */
void changes_sort_new(struct mending *mending);
struct span changes_new_in(const struct mending *mending, const struct container *container);

/* Whether two names end up with the same bytes, as they have now.  Either may be NULL. */
bool changes_agree(const struct change *a, const struct change *b);

/* Writes it as a file with the name and mode of `original`.  It gets a later time, by which tools
 * that compare times and sizes can tell it, and one that is the same on every run. */
bool changes_write(struct mending *mending, const struct change *change, struct item original,
                   struct writer *writer);

/* A change's bytes on their way into the spool. */
struct making {
    struct spooling spooling;
    struct sha256 sha256;
    struct stripper stripper;
};

struct sink making_start(struct making *making, struct mending *mending, bool is_test);
void making_finish(struct making *making, struct change *change);

static inline struct change *change_at(const struct vector *changes, size_t index)
{
    return ((struct change *const *)changes->items)[index];
}

#endif
