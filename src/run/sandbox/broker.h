/* The broker is a thread of a supervisor that decides the system calls which Landlock does not
 * cover, and which a seccomp filter cannot decide from their arguments alone:
 *
 * - Changing a file's mode or times.  The broker does it for the command, if the file is in the
 *   command's folder.  Linkers and build scripts need that.
 * - Starting a session.  A command does that once, before it is executed.  All its processes thus
 *   stay in one process group, which one signal kills.
 * - Sending a signal, where Landlock is too old to limit that.  The target must be in that group.
 *
 * The filter is on the supervisor's main thread, so that every command inherits it at no cost.  The
 * calls of that thread itself are let through. */
#ifndef LUCKYPIPE_RUN_SANDBOX_BROKER_H
#define LUCKYPIPE_RUN_SANDBOX_BROKER_H

#include <stdbool.h>

/* Starts the broker, and puts the calling thread under the filter of syscall_filter.h.  The current
 * folder is that of the commands.  On failure the cause is in errno. */
bool broker_start(bool filters_signals);

/* Call this before the fork that starts a command, when no earlier one is left.  The child's calls
 * are let through up to and including its setsid. */
void broker_expect_command(void);

#endif
