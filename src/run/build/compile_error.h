/* The part of a compiler's messages that says why a program does not build. */
#ifndef LUCKYPIPE_RUN_BUILD_COMPILE_ERROR_H
#define LUCKYPIPE_RUN_BUILD_COMPILE_ERROR_H

#include "pipeline/read/stream/blob.h"
#include "run/sandbox/messages.h"

/* How a compiler is given the folder of the sources.  It is easy to tell in its messages. */
#define BUILD_FOLDER "../" SUPERVISOR_WORK

/* Returns a few lines from the first error on, after the reason, which may be empty.  The caller
 * frees them.  NULL after an error. */
char *compile_error_choose(struct blob messages, const char *reason, struct error *error);

/* Returns a copy that names the sources as the user does: in the folder that a path begins with. */
char *compile_error_show(const char *compile_error, const char *folder, size_t length);

#endif
