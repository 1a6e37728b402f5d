/* Sets of files, by device and inode: what a file is, whatever path leads to it. */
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

/* Files are numbered from 0 as they are added.  Returns false when memory runs out. */
void identities_add(struct identities *set, const struct stat *status);

/* Returns the file's number, or IDENTITY_ABSENT. */
uint32_t identities_find(const struct identities *set, const struct stat *status);
void identities_free(struct identities *set);

/* Tells whether a file has changed, from its metadata alone. */

/* Call it before the file is read: it returns only once a further write would show. */
struct digest file_state(const struct stat *status);

/* Whether the file is still as it was when `state` was taken. */
bool file_state_holds(const struct digest *state, const struct stat *status);

#endif
