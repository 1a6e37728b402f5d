/* The files that mend writes in place of a source's own. */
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
    CHANGE_ARCHIVE, /* an inner archive that holds other changes */
};

struct change {
    const char *name;
    enum change_kind kind;
    const struct container *container;
    const struct member *input;    /* of the test, if it is part of one */
    const struct problem *problem; /* the built-in problem that answers or reformats that input */
    const struct blob *made;       /* or else the file that the package's programs have made */
    /* These are set once the new content is made. */
    struct blob text;
    struct file_facts facts;
    bool is_refused; /* --in-place cannot make it */
};

struct mending {
    struct job *job;
    struct vector changes; /* of pointers */
    struct table by_name;
    struct vector new_files; /* of pointers, sorted by container */
    struct vector sorted;    /* of pointers, sorted by name */
    char root[PATH_MAX];     /* of a directory, resolved; otherwise "" */
    bool needs_check;        /* its files depend on each other, so the copy must be verified */
    bool *is_suspect;        /* by member id, or NULL; see suspects.h */
    bool *is_restated;  /* by member id: its digests are updated, though mend leaves the file as it
                           is */
    uint32_t *turns;    /* by member id: the order in which lists of digests are refreshed */
    bool *holds_change; /* by member id: for an inner archive */
};

/* Adds a change, and copies its name.  A name that leads through an archive's link to a folder
 * stands for the file's real name, here and in changes_find. */
struct change *changes_add(struct mending *mending, struct change change);

/* Returns the change to the file of this name, or NULL if the file stays as it is. */
struct change *changes_find(const struct mending *mending, const char *name);

/* Returns the change that replaces a member, or NULL.  Of members with one name, only the last has
 * one. */
const struct change *changes_of(const struct mending *mending, const struct member *member);

/* Records that the archives which hold a container must be rewritten. */
void changes_touch(struct mending *mending, const struct container *container);

/* Sorts the changes so far, which changes_below and changes_new_in need. */
void changes_sort(struct mending *mending);

/* Returns the changes whose names start with a prefix of `length` bytes, as a part of `sorted`. */
struct span changes_below(const struct mending *mending, const char *prefix, size_t length);

/* Returns a container's new files, in the order of their inputs, as a part of `new_files`. */
struct span changes_new_in(const struct mending *mending, const struct container *container);

/* Whether two names that have the same bytes now still do after their changes.  Either may be NULL.
 */
bool changes_agree(const struct change *a, const struct change *b);

/* Whether a name in a directory leads out of it through a link. */
bool name_lies_outside(const struct mending *mending, const char *name);

/* Whether a member of a directory is reached through a link that leads out of it. */
bool member_lies_outside(const struct mending *mending, const struct member *member);

/* The new content of a change, while it is being written into the store. */
struct making {
    struct blob_writer writer;
    struct sha256 sha256;
    struct stripper stripper;
};

/* Starts the new content, and returns the sink for its bytes. */
struct sink making_start(struct making *making, struct mending *mending, bool is_test);

/* Ends the new content, and gives it and its digests to the change. */
void making_finish(struct making *making, struct change *change);

/* Whether the change adds a file that the source does not have. */
static inline bool change_is_new(const struct change *change)
{
    return change->kind == CHANGE_NEW_ANSWER || change->kind == CHANGE_NEW_INPUT;
}

/* Returns the change at an index of a list. */
static inline struct change *change_at(const struct vector *changes, size_t index)
{
    return ((struct change *const *)changes->items)[index];
}

#endif
