/* Landlock, with which a process limits the files that it and its descendants can open.  It also
 * keeps them from tracing any other process.  Functions that fail leave the cause in errno. */
#ifndef LUCKYPIPE_RUN_SANDBOX_LANDLOCK_H
#define LUCKYPIPE_RUN_SANDBOX_LANDLOCK_H

#include <stdbool.h>

/* From this version on (Linux 6.12), Landlock also keeps signals within the confined processes. */
enum { LANDLOCK_VERSION_WITH_SIGNALS = 6 };

/* Returns the version of the kernel's Landlock, from 1; or -1 if it has none. */
int landlock_version(void);

/* What may be done with a file, or with all that is below a folder. */
enum landlock_access {
    LANDLOCK_READ,  /* and execute */
    LANDLOCK_WRITE, /* and also read, create and remove */
};

/* A set of rules that is being put together.  What it does not allow will be denied. */
struct landlock {
    int version;
    int fd;
};

/* Starts an empty set of rules, which uses the features of this version. */
bool landlock_start(struct landlock *rules, int version);

/* Allows access to an open file or folder.  A pipe needs no rule, and gets none. */
bool landlock_allow_file(const struct landlock *rules, int fd, enum landlock_access access);

/* Allows access to a path.  One that is absent or out of reach is skipped. */
bool landlock_allow_path(const struct landlock *rules, const char *path,
                         enum landlock_access access);

/* Confines the calling thread for good, and closes the rules. */
bool landlock_enforce(struct landlock *rules);

#endif
