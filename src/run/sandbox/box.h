/* A warden, as luckypipe sees it: one place where one program's commands run.  The thread that
 * opens a cell must close it. */
#ifndef LUCKYPIPE_RUN_SANDBOX_BOX_H
#define LUCKYPIPE_RUN_SANDBOX_BOX_H

#include "pipeline/read/stream/blob.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/sandbox.h"

#include <sys/types.h>

/* What a cell is opened with. */
struct box_plan {
    const struct sandbox *sandbox; /* NULL to run unisolated */
    const struct strings *paths;   /* that a toolchain needs, beyond the system's folders */
    int image;                     /* a parcel for PROGRAM_FOLDER; or -1 */
    uint64_t folder_bytes;
};

/* All zeros is a closed one. */
struct box {
    struct box_plan plan;
    bool is_open;
    pid_t pid;
    int socket;
    double last_message_time;
    char base[PATH_MAX]; /* without a sandbox */
};

bool box_open(struct box *box, struct box_plan plan, struct error *error);

/* The first hands over an order.  The second is for when the socket has something, or the time has
 * come to look again; it returns true once the command has ended, and then closes the cell if that
 * is of no further use.  A command that fails is no error. */
void box_start(struct box *box, struct order *order, const int files[ORDER_FILES]);
bool box_has_ended(struct box *box, struct exit_info *exit_info, struct error *error);

/* Ends the command early, if it still runs. */
void box_stop(const struct box *box);

/* Waits for the end of the command. */
bool box_wait(struct box *box, struct exit_info *exit_info, struct error *error);

/* Returns once all its processes and files are gone.  Accepts a cell that is not open. */
void box_close(struct box *box);

#endif
