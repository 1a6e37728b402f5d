/* Builds bubblewrap's command line, which decides what a program may see. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SANDBOX_H
#define LUCKYPIPE_RUN_SANDBOX_SANDBOX_H

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <stdint.h>

#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

/* What all the sandboxes of a run share.  All zeros is the start. */
struct sandbox {
    char program[PATH_MAX];   /* bwrap itself */
    struct strings options;   /* the options that all sandboxes get */
    struct strings libraries; /* that luckypipe needs from outside the system's folders */
    struct strings users;     /* the user's files and folders, resolved */
};

/* Finds bwrap.  The message of a failure names --no-sandbox. */
bool sandbox_prepare(struct sandbox *sandbox, struct error *error);

/* Records one of the user's files or folders, and hides it if it lies where programs could see it.
 */
void sandbox_hide(struct sandbox *sandbox, const char *path);

/* Whether a program in a sandbox can see the file, which is named by any path. */
bool sandbox_shows(const char *path);

/* Whether a resolved path lies in a folder that sandbox_hide has hidden. */
bool sandbox_hides(const struct sandbox *sandbox, const char *path);

/* Whether a resolved folder is, or holds, something that was hidden. */
bool sandbox_would_expose(const struct sandbox *sandbox, const char *folder);

/* Starts a command line with the options that all sandboxes share, and the writable folders. */
void sandbox_begin_line(const struct sandbox *sandbox, uint64_t folder_bytes,
                        uint64_t program_bytes, struct strings *line);

/* Adds options that show a path under a name, read-only. */
void sandbox_add_path(struct strings *line, const char *path, const char *name);

/* Adds options that show a copy of what a descriptor will hold, under a name in a folder. */
void sandbox_add_file(struct strings *line, int fd, const char *folder, const char *name);

/* Adds the last options.  The command to run follows them. */
void sandbox_end_line(struct strings *line);

/* Frees the sandbox's lists. */
void sandbox_free(struct sandbox *sandbox);

/* Looks for a program in a list of folders, as in $PATH, and sets `path`.  Returns false if it is
 * absent. */
bool program_search(const char *name, const char *folders, char path[PATH_MAX]);

#define SANDBOX_SUPERVISOR_FOLDER "supervisor"

#endif
