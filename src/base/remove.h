#ifndef LUCKYPIPE_BASE_REMOVE_H
#define LUCKYPIPE_BASE_REMOVE_H

#include <stdbool.h>

/* Removes a file, or a folder and all below it, even if read-only.  True if nothing by that name
 * is left.  It allocates nothing, as it also cleans up after memory has run out. */
bool remove_tree(int parent, const char *name);

#endif
