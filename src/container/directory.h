/* A directory as a container. */
#ifndef LUCKYPIPE_CONTAINER_DIRECTORY_H
#define LUCKYPIPE_CONTAINER_DIRECTORY_H

#include "base/sha256.h"
#include "container/catalog.h"

/* Lists the scope's path in natural order, without opening any file.  `excluded` is a path to leave
 * out, or NULL.  The fingerprint changes whenever a file that may be a test does. */
struct container *directory_open(struct container_scope *scope, const char *excluded,
                                 struct digest *fingerprint, struct error *error);

#endif
