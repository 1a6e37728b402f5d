/* Opens bytes as whichever container they are. */
#ifndef LUCKYPIPE_CONTAINER_OPEN_H
#define LUCKYPIPE_CONTAINER_OPEN_H

#include "container/container.h"

/* Takes over `stream`, even on failure.  `file` is where the same bytes can be had again, if it is
 * seekable; its descriptor stays the caller's.  A listed container is listed. */
struct container *container_open(struct container_scope *scope, struct stream *stream,
                                 struct extent file, struct error *error);

#endif
