/* Who may read a result stays as the user set it: a new one takes the mode, the access control list
 * and, where the system allows, the owner and group of the one that it replaces. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_ACCESS_H
#define LUCKYPIPE_PIPELINE_WRITE_ACCESS_H

#include "base/error.h"

#include <sys/stat.h>

/* For one open file or folder.  `extra` is added to the mode.  On failure the cause is in errno. */
bool access_copy(int earlier, int to, mode_t extra);

/* For all below a folder.  What the earlier folder lacks keeps its mode, and takes the owner and
 * group of the earlier folder itself. */
bool access_copy_tree(int earlier, int to, struct error *error);

#endif
