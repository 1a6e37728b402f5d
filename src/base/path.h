/* Paths of the file system. */
#ifndef LUCKYPIPE_BASE_PATH_H
#define LUCKYPIPE_BASE_PATH_H

#include <limits.h>
#include <stdbool.h>

/* Returns what follows the last slash. */
const char *path_base(const char *path);

/* Whether the path ends in the suffix, ignoring letter case. */
bool path_has_suffix(const char *path, const char *suffix);

/* Sets `resolved` to the absolute path, without links and dots, that `path` would have once its
 * missing folders were made.  A dangling link is not followed.  On failure the cause is in errno.
 */
bool path_resolve(const char *path, char resolved[PATH_MAX]);

/* Cuts the last component off an absolute path.  Returns false at the root. */
bool path_go_up(char *path);

/* Whether a path is `folder` or lies below it, comparing text only.  Every path lies in "". */
bool path_lies_in(const char *path, const char *folder);

/* Whether a path, once resolved, is `folder` or lies below it.  `folder` must be resolved. */
bool path_leads_into(const char *path, const char *folder);

#endif
