/* Makes a destination appear whole or not at all.  The result is assembled in a work folder beside
 * it, whose name follows from the destination's:
 *
 *     lock      held for the whole run; see lock.h
 *     new/      the result being made; after the exchange, the one being removed
 *     archive   new/, packed, if the destination is an archive
 *     old/      without an atomic exchange: the earlier result, between two renames
 *
 * Whoever next takes the lock puts old/ back if need be, and removes the rest.  What will replace
 * something is private until it is given that thing's mode. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_STAGING_H
#define LUCKYPIPE_PIPELINE_WRITE_STAGING_H

#include "pipeline/write/lock.h"

#include <limits.h>

enum { STAGING_NAME_BYTES = 32 };

struct staging {
    char folder[PATH_MAX]; /* that holds the destination */
    char name[PATH_MAX];   /* of the destination within it */
    char work_name[STAGING_NAME_BYTES];
    int parent, tree;             /* `folder`, and new/ */
    struct lock lock;             /* its folder is the work folder */
    struct staging *next_claimed; /* in the list for staging_abandon_all */
};

/* The name of the work folder for a destination of this name. */
void staging_work_name(const char *name, char work_name[STAGING_NAME_BYTES]);

/* Fails at once if another run holds the destination.  Call staging_release in any case. */
bool staging_claim(struct staging *staging, const char *destination, struct error *error);

/* Creates new/ and opens it as `tree`. */
bool staging_begin(struct staging *staging, struct error *error);

/* Returns the archive file, opened for writing, or -1. */
int staging_create_archive(const struct staging *staging, struct error *error);

/* The path of that file, or of new/. */
void staging_path(const struct staging *staging, bool is_archive, char path[2 * PATH_MAX]);

/* Gives what new/ holds the modes and owners of the destination's files. */
bool staging_copy_access(const struct staging *staging, struct error *error);

/* Each flushes to disk and then replaces the destination. */
bool staging_publish_tree(const struct staging *staging, struct error *error);
bool staging_publish_archive(const struct staging *staging, int archive, struct error *error);

/* Removes the work folder, with whatever was not published. */
void staging_release(struct staging *staging);

/* The name under which luckypipe starts itself to run staging_clean_up. */
#define STAGING_CLEANER_NAME "luckypipe-cleanup"

/* For a process that has run out of memory.  If it holds any work folder, it is replaced by a new
 * one that runs staging_clean_up.  That ends the other threads, which may still be writing, and
 * frees all memory, while the locks stay held.  Returns if there is nothing to remove, or on
 * failure. */
void staging_abandon_all(void);

/* Releases the work folders that staging_abandon_all has described in `arguments`. */
void staging_clean_up(char *const *arguments);

#endif
