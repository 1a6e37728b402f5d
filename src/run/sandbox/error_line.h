/* Picks the line of a program's standard error that best says why it has crashed.  That is usually
 * the last one, but not a line of a stack trace or a runtime's closing remark. */
#ifndef LUCKYPIPE_RUN_SANDBOX_ERROR_LINE_H
#define LUCKYPIPE_RUN_SANDBOX_ERROR_LINE_H

#include "run/sandbox/messages.h"

/* All zeros is the start.  Only the beginning of a long line is kept. */
struct error_line {
    char best[ERROR_LINE_BYTES];
    char current[ERROR_LINE_BYTES];
    size_t length; /* of `current` */
};

/* Reads the next bytes of standard error. */
void error_line_feed(struct error_line *self, const char *bytes, size_t length);

/* Returns the line, once all has been read.  It is empty if there was none. */
const char *error_line_finish(struct error_line *self);

#endif
