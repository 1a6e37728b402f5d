#ifndef LUCKYPIPE_BASE_REMOVE_H
#define LUCKYPIPE_BASE_REMOVE_H

#include <stdbool.h>

/* Removes a file, or a folder and all below it, even if read-only.  Returns true if nothing by that
 * name is left. */
bool remove_tree(int parent, const char *name);

#endif
