/* Keeps the permissions that the user gave a result.  A new result takes the mode, the access
 * control list and, where the system allows, the owner and group of the one that it replaces. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_ACCESS_H
#define LUCKYPIPE_PIPELINE_WRITE_ACCESS_H

#include "base/error.h"

#include <sys/stat.h>

/* Copies the permissions of one open file or folder, and adds `extra` to the mode.  On failure the
 * cause is in errno. */
bool access_copy(int earlier, int to, mode_t extra);

/* Copies the permissions of everything below a folder.  A file that the earlier folder lacks keeps
 * its mode, and takes the owner and group of the earlier folder itself. */
bool access_copy_tree(int earlier, int to, struct error *error);

#endif
