/* Detects what kind of container some bytes are, and opens it. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_OPEN_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_OPEN_H

#include "pipeline/read/container/container.h"

/* Opens a container, and takes ownership of `stream`, even on failure.  `file` is where the same
 * bytes can be read again, if it is seekable; the caller keeps its descriptor.  `outer` is the
 * member that holds the bytes, or NULL for a whole source.  A listed container is listed at once.
 */
struct container *container_open(struct container_scope *scope, const struct member *outer,
                                 struct stream *stream, struct extent file, struct error *error);

/* Gives an inner container its bytes again, for another pass.  Takes ownership of `stream`. */
bool container_reopen(struct container *container, struct stream *stream, struct extent file,
                      struct error *error);

#endif
