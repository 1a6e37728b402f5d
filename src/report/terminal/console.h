/* Standard output and standard error: diagnostics, and a progress bar that does not mix with them.
 */
#ifndef LUCKYPIPE_REPORT_TERMINAL_CONSOLE_H
#define LUCKYPIPE_REPORT_TERMINAL_CONSOLE_H

#include "base/error.h"

#include <stdio.h>

#define CONSOLE_PREFIX "luckypipe: "

/* Use these instead of stdout and stderr, which fail on a non-blocking descriptor, and wait for a
 * stalled reader even after a signal.  Set by console_open. */
extern FILE *console_out, *console_err;

/* Opens console_out and console_err.  Call it once, before any other function here. */
void console_open(void);

/* Prints a diagnostic line, with any control bytes in it escaped. */
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Erases the bar and keeps it hidden until console_release, for output in several parts.  Calls may
 * nest. */
void console_hold(void);

/* Ends a console_hold. */
void console_release(void);

/* Returns false once a write to standard output has failed.  The first such call prints why, and
 * cancels the run, since nothing more could be delivered. */
bool console_check_output(void);

/* Flushes standard output, and then does what console_check_output does. */
bool console_flush_output(void);

/* Draws the bar; "" erases it. */
void console_show_bar(const char *bar);

/* True if the descriptor is a terminal that understands escape sequences. */
bool console_is_terminal(int fd);

/* True if standard output and standard error go to the same place. */
bool console_is_shared(void);

#endif
