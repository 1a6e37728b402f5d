/* Tells whether a file has changed, from its metadata alone. */
#ifndef LUCKYPIPE_CONTAINER_FINGERPRINT_H
#define LUCKYPIPE_CONTAINER_FINGERPRINT_H

#include "base/sha256.h"

#include <sys/stat.h>

/* Adds a file's name and state to a hash.  Call it before the file is read. */
void fingerprint_add(struct sha256 *hash, const char *name, const struct stat *status);

#endif
