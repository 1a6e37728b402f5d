/* Starts the process that becomes a supervisor: luckypipe itself, or bwrap. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SPAWN_H
#define LUCKYPIPE_RUN_SANDBOX_SPAWN_H

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <sys/types.h>

/* The most descriptors that the process can start with. */
enum { SPAWN_FILES = 128 };

/* All that the child of fork needs.  It is made beforehand, because another thread may hold the
 * allocator's locks.  All zeros is the start. */
struct spawn {
    char program[PATH_MAX];
    struct strings line, environment;
    int files[SPAWN_FILES]; /* which become its descriptors 0, 1 and so on */
    int file_count;
    bool drops_root;              /* it runs as nobody */
    struct strings private_paths; /* see system_expose */
};

/* Takes over a descriptor, and gives it the next number in the new process.  A negative one means
 * that `what` could not be opened. */
bool spawn_add_file(struct spawn *spawn, int fd, const char *what, struct error *error);

/* Adds a variable to the environment, unless the value is NULL. */
void spawn_set_variable(struct spawn *spawn, const char *name, const char *value);

/* Starts the process in a session of its own, and returns its pid, or -1.  If it cannot execute its
 * program, it writes why to its standard error, and exits. */
pid_t spawn_start(struct spawn *spawn, struct error *error);

/* Closes the descriptors, and frees the lists. */
void spawn_free(struct spawn *spawn);

#endif
