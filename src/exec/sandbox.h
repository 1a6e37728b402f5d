/* bubblewrap's command line: what a program may see. */
#ifndef LUCKYPIPE_EXEC_SANDBOX_H
#define LUCKYPIPE_EXEC_SANDBOX_H

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>

#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

/* What all the sandboxes of a run share.  All zeros is the start. */
struct sandbox {
    char program[PATH_MAX];   /* bwrap itself */
    struct strings options;   /* for it */
    struct strings libraries; /* that luckypipe needs from outside the system's folders */
};

/* Finds bwrap.  The message of a failure names --no-sandbox. */
bool sandbox_prepare(struct sandbox *sandbox, struct error *error);

/* Covers one of the user's files or folders, if it lies in a folder that programs can see. */
bool sandbox_hide(struct sandbox *sandbox, const char *path, struct error *error);

/* Whether a program in a sandbox can see the file, which is named by any path. */
bool sandbox_shows(const char *path);

/* The first adds the options that all sandboxes share, and its folders; the second gives the
 * sandbox a read-only copy of what the descriptor will hold; the third ends the line.  They return
 * false when memory runs out. */
bool sandbox_begin_line(const struct sandbox *sandbox, unsigned folder_mib, struct strings *line);
bool sandbox_add_file(struct strings *line, int fd, const char *folder, const char *name);
bool sandbox_end_line(struct strings *line);

void sandbox_free(struct sandbox *sandbox);

#define SANDBOX_WARDEN_FOLDER "warden"

#endif
