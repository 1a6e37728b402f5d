/* A warden, as luckypipe sees it: one place where one program's commands run.  The thread that
 * opens a cell must close it. */
#ifndef LUCKYPIPE_RUN_SANDBOX_BOX_H
#define LUCKYPIPE_RUN_SANDBOX_BOX_H

#include "pipeline/read/stream/blob.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/sandbox.h"

#include <sys/types.h>

/* What a cell is opened with. */
struct cell_plan {
    const struct sandbox *sandbox; /* NULL to run unisolated */
    const struct strings *paths;   /* that a toolchain needs, beyond the system's folders */
    int image;                     /* a parcel for PROGRAM_FOLDER; or -1 */
    uint64_t folder_bytes;
};

/* All zeros is a closed one. */
struct cell {
    struct cell_plan plan;
    bool is_open;
    pid_t pid;
    int socket;
    double last_heard;
    char base[PATH_MAX]; /* without a sandbox */
};

bool cell_open(struct cell *cell, struct cell_plan plan, struct error *error);

/* The first hands over an order.  The second is for when the socket has something, or the time has
 * come to look again; it returns true once the command has ended, and then closes the cell if that
 * is of no further use.  A command that fails is no error. */
void cell_start(struct cell *cell, struct order *order, const int files[ORDER_FILES]);
bool cell_has_ended(struct cell *cell, struct ending *ending, struct error *error);

/* Ends the command early, if it still runs. */
void cell_stop(const struct cell *cell);

/* Waits for the end of the command. */
bool cell_wait(struct cell *cell, struct ending *ending, struct error *error);

/* Returns once all its processes and files are gone.  Accepts a cell that is not open. */
void cell_close(struct cell *cell);

#endif
