/* Starts one command, in a supervisor, with its limits and with nothing inherited. */
#ifndef LUCKYPIPE_RUN_SANDBOX_LAUNCH_H
#define LUCKYPIPE_RUN_SANDBOX_LAUNCH_H

#include "base/sha256.h"
#include "run/sandbox/confinement.h"
#include "run/sandbox/messages.h"

#include <stdbool.h>
#include <sys/types.h>

/* How a supervisor starts its commands. */
struct launcher {
    enum isolation isolation;
    struct confinement confinement; /* under Landlock */
};

/* A command that has been started. */
struct launched_process {
    pid_t pid; /* also that of its process group */
    /* A pipe of the supervisor's.  When either end is closed, the kernel kills that group.  So the
     * command dies even if its supervisor is killed. */
    int kill_pipe[2];
};

/* Starts a command, with `streams` as its standard input, output and error.  If that fails, it sets
 * *failure and returns false. */
bool launch(const struct launcher *launcher, const struct order *order, const int streams[3],
            struct launched_process *command, struct exit_info *failure);

/* Kills what is left of the command's process group. */
void launch_kill_group(struct launched_process *command);

/* Returns the stack limit, in KiB, that luckypipe has inherited, if that is less than the order's
 * memory; otherwise 0. */
uint64_t launch_short_stack(const struct order *order);

/* For a child of fork: every signal gets its default action, and none is blocked. */
void launch_reset_signals(void);

/* Adds to a cache key the resource limits of this process that can change how a command ends. */
void launch_hash_inherited_limits(struct sha256 *hash);

#endif
