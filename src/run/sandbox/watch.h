/* Runs one order to its end, in a supervisor. */
#ifndef LUCKYPIPE_RUN_SANDBOX_WATCH_H
#define LUCKYPIPE_RUN_SANDBOX_WATCH_H

#include "run/sandbox/launch.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/process_usage.h"

/* Sets up the notification of children that end.  Call it once. */
void watch_prepare(void);

/* Runs an order, and fills in *exit_info.  No process is left when it returns.  Returns false if
 * luckypipe has exited meanwhile. */
bool watch_order(const struct order *order, int files[ORDER_FILES], const struct launcher *launcher,
                 struct process_usage *process_usage, struct exit_info *exit_info);

#endif
