/* Standard output and error: diagnostics, and a progress bar that keeps out of their way. */
#ifndef LUCKYPIPE_REPORT_TERMINAL_CONSOLE_H
#define LUCKYPIPE_REPORT_TERMINAL_CONSOLE_H

#include "base/error.h"

#include <stdio.h>

#define CONSOLE_PREFIX "luckypipe: "

/* In place of stdout and stderr, which fail on a non-blocking descriptor, and wait for a stalled
 * reader even after a signal.  Set by console_open. */
extern FILE *console_out, *console_err;

/* Opens console_out and console_err.  Call it once, before any other function here. */
void console_open(void);

/* Prints a diagnostic line, with any control bytes in it escaped. */
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Wipes the bar and keeps it away, for output of several parts.  Calls may nest. */
void console_hold(void);
void console_release(void);

/* Return false once a write to standard output has failed.  The first such call says why, and
 * cancels the run: nothing more could be delivered. */
bool console_check_output(void);
bool console_flush_output(void);

/* Draws the bar; "" wipes it. */
void console_show_bar(const char *bar);

/* True if the descriptor is a terminal that understands escape sequences. */
bool console_is_terminal(int fd);

/* True if standard output and error go to one place. */
bool console_is_shared(void);

#endif
