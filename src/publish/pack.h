/* Packs a finished result into one archive.  A tar header needs its member's size first, so the
 * answers go through files; the same files then give the same bytes on every run. */
#ifndef LUCKYPIPE_PUBLISH_PACK_H
#define LUCKYPIPE_PUBLISH_PACK_H

#include "base/error.h"

struct pack_format;

/* Goes by the suffix; NULL means a directory. */
const struct pack_format *pack_format_of(const char *path);

/* Writes the files that the tree's manifest lists, and then the manifest. */
bool pack_tree(int tree, const struct pack_format *format, int out, struct error *error);

#endif
