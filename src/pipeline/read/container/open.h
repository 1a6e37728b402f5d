/* Opens bytes as whichever container they are. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_OPEN_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_OPEN_H

#include "pipeline/read/container/container.h"

/* Takes over `stream`, even on failure.  `file` is where the same bytes can be had again, if it is
 * seekable; its descriptor stays the caller's.  `outer` is the member that they are, or NULL for a
 * whole source.  A listed container is listed. */
struct container *container_open(struct container_scope *scope, const struct member *outer,
                                 struct stream *stream, struct extent file, struct error *error);

/* Gives an inner container its bytes again, for a further pass.  Takes over `stream` likewise. */
bool container_reopen(struct container *container, struct stream *stream, struct extent file,
                      struct error *error);

#endif
