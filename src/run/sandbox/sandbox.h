/* bubblewrap's command line: what a program may see. */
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
    struct strings options;   /* for it */
    struct strings libraries; /* that luckypipe needs from outside the system's folders */
    struct strings users;     /* the user's files and folders, resolved */
};

/* Finds bwrap.  The message of a failure names --no-sandbox. */
bool sandbox_prepare(struct sandbox *sandbox, struct error *error);

/* Notes one of the user's files or folders, and covers it if it lies where programs can see. */
void sandbox_hide(struct sandbox *sandbox, const char *path);

/* Whether a program in a sandbox can see the file, which is named by any path. */
bool sandbox_shows(const char *path);

/* Whether a resolved path lies in a folder that sandbox_hide has covered. */
bool sandbox_hides(const struct sandbox *sandbox, const char *path);

/* Whether a resolved folder is, or holds, something that was hidden. */
bool sandbox_would_expose(const struct sandbox *sandbox, const char *folder);

/* These make a command line, in this order, and return false when memory runs out.  The first adds
 * the options that all sandboxes share, and the folders that can be written.  The next two show a
 * path under a name, read-only, and a copy of what a descriptor will hold. */
void sandbox_begin_line(const struct sandbox *sandbox, uint64_t folder_bytes,
                        uint64_t program_bytes, struct strings *line);
void sandbox_add_path(struct strings *line, const char *path, const char *name);
void sandbox_add_file(struct strings *line, int fd, const char *folder, const char *name);
void sandbox_end_line(struct strings *line);

void sandbox_free(struct sandbox *sandbox);

/* Looks for a program in a list of folders, as in $PATH. */
bool program_search(const char *name, const char *folders, char path[PATH_MAX]);

#define SANDBOX_SUPERVISOR_FOLDER "supervisor"

#endif
