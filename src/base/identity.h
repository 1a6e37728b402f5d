/* Sets of files, identified by device and inode, whatever path leads to them. */
#ifndef LUCKYPIPE_BASE_IDENTITY_H
#define LUCKYPIPE_BASE_IDENTITY_H

#include "base/sha256.h"
#include "base/table.h"

#include <sys/stat.h>

/* All zeros is an empty set. */
struct identities {
    struct vector files;
    struct table table;
};

#define IDENTITY_ABSENT TABLE_ABSENT

/* Adds a file.  Files are numbered from 0 in the order of adding. */
void identities_add(struct identities *set, const struct stat *status);

/* Returns the file's number, or IDENTITY_ABSENT. */
uint32_t identities_find(const struct identities *set, const struct stat *status);

/* Frees the set, and leaves it empty. */
void identities_free(struct identities *set);

/* Returns a digest of a file's metadata, from which a later change can be detected.  Call it before
 * the file is read: it waits until the clock has moved past the file's last change, so that any
 * further write gives a new time. */
struct digest file_state(const struct stat *status);

/* Whether the file is still as it was when `state` was taken. */
bool file_state_holds(const struct digest *state, const struct stat *status);

#endif
