/* Finds the content of a link in a tar, which a stream has passed or not yet reached, by reading
 * the source a second time alongside. */
#ifndef LUCKYPIPE_CONTAINER_TAR_LINKS_H
#define LUCKYPIPE_CONTAINER_TAR_LINKS_H

#include "container/tar.h"
#include "dataset/source.h"

/* Moves `lookup`, which may be closed, to the file that a name leads to.  Its kind is other than
 * TAR_FILE if there is none.  The source must be seekable. */
bool tar_seek_content(struct tar *lookup, const struct source *source, const char *name,
                      struct error *error);

#endif
