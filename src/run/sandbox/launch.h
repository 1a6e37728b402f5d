/* Starts one command, in a supervisor, with its limits and with nothing inherited. */
#ifndef LUCKYPIPE_RUN_SANDBOX_LAUNCH_H
#define LUCKYPIPE_RUN_SANDBOX_LAUNCH_H

#include "base/sha256.h"
#include "run/sandbox/messages.h"

#include <stdbool.h>
#include <sys/types.h>

/* Starts the command, and returns its pid, which is also that of its process group; or -1, with the
 * cause in errno.  `streams` become its standard input, output and error. */
pid_t launch(const struct order *order, const int streams[3], bool is_isolated);

/* Returns the stack limit, in KiB, that luckypipe has inherited, if that is less than the order's
 * memory; otherwise 0. */
uint64_t launch_short_stack(const struct order *order);

/* For a child of fork: every signal gets its default action, and none is blocked. */
void launch_reset_signals(void);

/* Adds to a cache key the resource limits of this process that can change how a command ends. */
void launch_hash_inherited_limits(struct sha256 *hash);

#endif
