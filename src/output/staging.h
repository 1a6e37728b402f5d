/* Makes a destination appear whole or not at all.  The result is assembled in a work folder beside
 * it, whose name follows from the destination's:
 *
 *     lock      held with flock() for the whole run, and so freed by any kind of death
 *     new/      the result being made; after the exchange, the one being removed
 *     archive   new/, packed, if the destination is an archive
 *     old/      without an atomic exchange: the earlier result, between two renames
 *
 * Whoever next takes the lock puts old/ back if need be, and removes the rest. */
#ifndef LUCKYPIPE_OUTPUT_STAGING_H
#define LUCKYPIPE_OUTPUT_STAGING_H

#include "base/error.h"

struct staging {
    char *path;       /* of the destination, cut after its folder */
    const char *name; /* of the destination within `parent` */
    char work_name[32];
    int parent, work, lock, tree;
};

/* Fails at once if another run holds the destination.  Call staging_release in any case. */
bool staging_claim(struct staging *staging, const char *destination, struct error *error);

/* Creates new/ and opens it as `tree`. */
bool staging_begin(struct staging *staging, struct error *error);

/* Returns the archive file, opened for writing, or -1. */
int staging_create_archive(const struct staging *staging, struct error *error);

/* Each flushes to disk and then replaces the destination. */
bool staging_publish_tree(const struct staging *staging, struct error *error);
bool staging_publish_archive(const struct staging *staging, int archive, struct error *error);

/* Removes the work folder, with whatever was not published. */
void staging_release(struct staging *staging);

#endif
