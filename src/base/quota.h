/* The CPU quota of a container, or of any other Linux control group. */
#ifndef LUCKYPIPE_BASE_QUOTA_H
#define LUCKYPIPE_BASE_QUOTA_H

#include <stddef.h>

/* Returns the process's CPU quota in processors, rounded up, or SIZE_MAX if it has none.  `root` is
 * put before /proc and /sys, for tests. */
size_t quota_processors(const char *root);

#endif
