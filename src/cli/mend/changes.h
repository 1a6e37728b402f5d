/* What mend writes in place of a source's own files. */
#ifndef LUCKYPIPE_CLI_MEND_CHANGES_H
#define LUCKYPIPE_CLI_MEND_CHANGES_H

#include "cli/command.h"
#include "package/formats/builder.h"
#include "package/model/fetch.h"

enum change_kind {
    CHANGE_ANSWER,
    CHANGE_NEW_ANSWER,
    CHANGE_INPUT,
    CHANGE_NEW_INPUT,
    CHANGE_DIGESTS,
    CHANGE_ARCHIVE, /* that holds other changes */
};

struct change {
    const char *name;
    enum change_kind kind;
    const struct container *container;
    const struct member *input;    /* of the test, if it is part of one */
    const struct problem *problem; /* that answers or lays out that input */
    const struct blob *made;       /* or else what the package's programs have made */
    /* Set once it is made. */
    struct blob text;
    struct file_facts facts;
};

struct mending {
    struct job *job;
    struct vector changes; /* of pointers */
    struct table by_name;
    struct vector new_files; /* of pointers, by container */
    struct vector sorted;    /* of pointers, by name */
    char root[PATH_MAX];     /* of a directory, resolved; otherwise "" */
    bool needs_check;        /* its files bear on each other, so the copy is to be verified */
    bool *is_suspect;        /* by member id, or NULL; see suspects.h */
    bool *is_restated; /* by member id: its digests are brought up to date, though mend leaves it as
                          it is */
    uint32_t *turns;   /* by member id: when a list of digests is refreshed */
    bool *holds_change; /* by member id: for an inner archive */
};

/* Returns NULL when memory runs out.  The name is copied.  One that leads through an archive's
 * link to a folder stands for the file's real name, here and in changes_find. */
struct change *changes_add(struct mending *mending, struct change change);

/* NULL if the file stays as it is. */
struct change *changes_find(const struct mending *mending, const char *name);

/* The change that replaces the member, or NULL: an earlier member of the same name has none. */
const struct change *changes_of(const struct mending *mending, const struct member *member);

/* Notes that the archives which hold a container have to be written anew. */
void changes_touch(struct mending *mending, const struct container *container);

/* Sorts the changes so far, for the next two.  One gives a container's new files as a part of
 * `new_files`, in the order of their inputs; the other those whose names start with a prefix, as
 * a part of `sorted`. */
void changes_sort(struct mending *mending);
struct span changes_below(const struct mending *mending, const char *prefix, size_t length);
struct span changes_new_in(const struct mending *mending, const struct container *container);

/* Whether two names end up with the same bytes, as they have now.  Either may be NULL. */
bool changes_agree(const struct change *a, const struct change *b);

/* Whether a link in a directory leads out of it, by this name or to this member. */
bool name_lies_outside(const struct mending *mending, const char *name);
bool member_lies_outside(const struct mending *mending, const struct member *member);

/* A change's bytes on their way into the store. */
struct making {
    struct blob_writer writer;
    struct sha256 sha256;
    struct stripper stripper;
};

struct sink making_start(struct making *making, struct mending *mending, bool is_test);
void making_finish(struct making *making, struct change *change);

static inline bool change_is_new(const struct change *change)
{
    return change->kind == CHANGE_NEW_ANSWER || change->kind == CHANGE_NEW_INPUT;
}

static inline struct change *change_at(const struct vector *changes, size_t index)
{
    return ((struct change *const *)changes->items)[index];
}

#endif
