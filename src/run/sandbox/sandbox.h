/* What the programs of a run may see of the machine: the system's folders, without any of the
 * user's files that lie in them.  Both kinds of isolation enforce this. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SANDBOX_H
#define LUCKYPIPE_RUN_SANDBOX_SANDBOX_H

#include "base/buffer.h"
#include "run/sandbox/isolation.h"

#include <limits.h>

#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

/* The folders that programs can read.  The list ends with NULL. */
extern const char *const sandbox_system_folders[];

/* What all the boxes of a run share.  All zeros is the start. */
struct sandbox {
    enum isolation isolation;      /* set by box_choose_isolation */
    struct strings users;          /* the user's files and folders, resolved */
    struct strings hidden_folders; /* within the system's folders, resolved */
    struct strings hidden_files;   /* likewise */
};

/* Records one of the user's files or folders, and hides it if it lies where programs could see it.
 */
void sandbox_hide(struct sandbox *sandbox, const char *path);

/* Whether a file, named by any path, lies in the system's folders. */
bool sandbox_shows(const char *path);

/* Whether a resolved path lies in a folder that sandbox_hide has hidden. */
bool sandbox_hides(const struct sandbox *sandbox, const char *path);

/* Whether a resolved folder is, or holds, something that was hidden. */
bool sandbox_would_expose(const struct sandbox *sandbox, const char *folder);

/* Adds to `paths` the files and folders that together are the system's folders without what is
 * hidden. */
void sandbox_list_visible(const struct sandbox *sandbox, struct strings *paths);

/* Frees the sandbox's lists. */
void sandbox_free(struct sandbox *sandbox);

/* Looks for a program in a list of folders, as in $PATH, and sets `path`.  Returns false if it is
 * absent. */
bool program_search(const char *name, const char *folders, char path[PATH_MAX]);

#endif
