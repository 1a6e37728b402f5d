/* A box is one place where one program's commands run: a supervisor process, usually in a sandbox,
 * as luckypipe sees it.  The thread that opens a box must close it. */
#ifndef LUCKYPIPE_RUN_SANDBOX_BOX_H
#define LUCKYPIPE_RUN_SANDBOX_BOX_H

#include "base/error.h"
#include "pipeline/read/stream/blob.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/sandbox.h"

#include <sys/types.h>

/* What a box is opened with. */
struct box_plan {
    const struct sandbox *sandbox; /* NULL to run unisolated */
    const struct strings *paths;   /* that a toolchain needs, beyond the system's folders */
    int image;                     /* a file bundle for PROGRAM_FOLDER; or -1 */
    uint64_t folder_bytes;
    bool executes_own_files; /* its commands start a file of its own, and not only an interpreter */
};

/* All zeros is a closed box. */
struct box {
    struct box_plan plan;
    bool is_open;
    pid_t pid;
    int socket;
    double last_message_time;
    double deadline; /* on the clock of system_seconds, at which the command is stopped; or 0 */
    struct heartbeat heartbeat; /* the last of the current command, or of the one that has ended */
    char base[PATH_MAX];        /* its folder, unless bubblewrap gives it one */
};

/* Sets the sandbox's isolation to the first kind that works on this machine.  The message of a
 * failure names --no-sandbox. */
bool box_choose_isolation(struct sandbox *sandbox, struct error *error);

/* Starts a supervisor, and waits until it is ready. */
bool box_open(struct box *box, struct box_plan plan, struct error *error);

/* Sends an order to the supervisor, with the descriptors that it needs. */
void box_start(struct box *box, struct order *order, const int files[ORDER_FILES]);

/* Call this when the socket is readable, or a timeout has passed.  Returns true once the command
 * has ended, and then closes the box if it cannot be used again.  A command that fails is not an
 * error. */
bool box_has_ended(struct box *box, struct exit_info *exit_info, struct error *error);

/* Ends the command early, if it still runs. */
void box_stop(const struct box *box);

/* Waits for the end of the command. */
bool box_wait(struct box *box, struct exit_info *exit_info, struct error *error);

/* Closes a box, and returns once all its processes and files are gone.  Accepts a box that is not
 * open. */
void box_close(struct box *box);

#endif
