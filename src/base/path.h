/* Paths of the file system. */
#ifndef LUCKYPIPE_BASE_PATH_H
#define LUCKYPIPE_BASE_PATH_H

#include <limits.h>
#include <stdbool.h>

/* Returns what follows the last slash. */
const char *path_base(const char *path);

/* Compares in any letter case. */
bool path_has_suffix(const char *path, const char *suffix);

/* Gives the absolute path, free of links and dots, that a path would have once its missing folders
 * were made.  A link that dangles stands for itself.  On failure the cause is in errno. */
bool path_resolve(const char *path, char resolved[PATH_MAX]);

/* Cuts the last component off an absolute path.  Returns false at the root. */
bool path_go_up(char *path);

/* Whether a path is `folder` or lies below it, going by their text alone.  "" holds every path. */
bool path_lies_in(const char *path, const char *folder);

/* Whether a path leads to something at or below a folder, whose path is resolved. */
bool path_leads_into(const char *path, const char *folder);

#endif
