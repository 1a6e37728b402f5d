/* A warden, as luckypipe sees it: one place where one solution's commands run.  The thread that
 * opens a cell must close it. */
#ifndef LUCKYPIPE_EXEC_CELL_H
#define LUCKYPIPE_EXEC_CELL_H

#include "base/error.h"
#include "exec/protocol.h"
#include "exec/sandbox.h"

#include <limits.h>
#include <stddef.h>
#include <sys/types.h>

/* What a cell's commands find in PROGRAM_FOLDER. */
struct cell_file {
    const char *name;
    int fd; /* at its start; the cell closes it */
};

struct cell {
    const struct sandbox *sandbox; /* NULL to run unisolated; set by the caller */
    unsigned folder_mib;           /* likewise */
    bool is_open;
    pid_t pid;
    int socket;
    char base[PATH_MAX]; /* without a sandbox */
};

enum { CELL_FILE_LIMIT = 2 };

/* A descriptor may be -1 after an error. */
bool cell_open(struct cell *cell, struct cell_file *files, size_t count, struct error *error);

/* The cell is closed afterwards if it is of no further use.  A command that fails is no error. */
bool cell_run(struct cell *cell, const struct order *order, const int *files, size_t count,
              struct ending *ending, struct error *error);

/* Returns once all its processes and files are gone.  Accepts a cell that is not open. */
void cell_close(struct cell *cell);

#endif
