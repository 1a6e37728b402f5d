/* Tells whether a file has changed, from its metadata alone. */
#ifndef LUCKYPIPE_CONTAINER_FILE_STATE_H
#define LUCKYPIPE_CONTAINER_FILE_STATE_H

#include "base/sha256.h"

#include <sys/stat.h>

/* Call it before the file is read: it returns only once a further write would show. */
struct digest file_state(const struct stat *status);

/* Whether the file is still as it was when `state` was taken. */
bool file_state_holds(const struct digest *state, const struct stat *status);

#endif
