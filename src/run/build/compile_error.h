/* The part of a compiler's messages that says why a program does not compile. */
#ifndef LUCKYPIPE_RUN_BUILD_COMPILE_ERROR_H
#define LUCKYPIPE_RUN_BUILD_COMPILE_ERROR_H

#include "pipeline/read/stream/blob.h"
#include "run/sandbox/messages.h"

/* The sources' folder as a compiler is given it.  The name is easy to recognize in its messages. */
#define BUILD_FOLDER "../" SUPERVISOR_WORK

/* Returns `reason`, which may be empty, followed by a few lines from the first error on.  The
 * caller frees the text.  Returns NULL after an error. */
char *compile_error_choose(struct blob messages, const char *reason, struct error *error);

/* Whether the compiler or the linker has named this source as the place of an error. */
bool compile_error_blames(const char *compile_error, const char *name);

/* Returns a copy of the message that names the sources as the user does: in the folder that is the
 * first `length` bytes of `folder`. */
char *compile_error_show(const char *compile_error, const char *folder, size_t length);

#endif
