/* The start and the end of the process: standard descriptors, signals and the exit status. */
#ifndef LUCKYPIPE_REPORT_TERMINAL_PROCESS_H
#define LUCKYPIPE_REPORT_TERMINAL_PROCESS_H

enum status { STATUS_OK, STATUS_BAD_DATA, STATUS_FAILED };

/* Returns the worse of two statuses. */
static inline enum status status_worse(enum status a, enum status b)
{
    return a > b ? a : b;
}

/* Sets up the process.  Call it first in main. */
void process_start(void);

/* Turns SIGINT, SIGTERM and SIGHUP into a request to cancel.  Only a run with something to clean up
 * calls this; any other is best killed at once, even while blocked on its output. */
void process_catch_signals(void);

/* Flushes standard output and returns the exit status.  If a signal was caught, dies of it instead.
 */
int process_end(enum status status);

#endif
