/* The kinds of program that can be judged, and how each is compiled and run. */
#ifndef LUCKYPIPE_EXEC_LANGUAGE_H
#define LUCKYPIPE_EXEC_LANGUAGE_H

#include "base/error.h"
#include "exec/protocol.h"

#include <stddef.h>

struct language {
    const char *suffixes[5];
    const char *variable, *tool; /* that names its compiler or interpreter, and the usual one */
    /* The words after the tool's, each followed by a space; % stands for the source.  Without
     * `to_run`, the compiler's product is run. */
    const char *to_compile, *to_run;
    const char *trivial; /* a program that any working tool accepts */
    const char *name;
};

enum { LANGUAGE_LIMIT = 32 };

/* Below the limit, for a language that is compiled. */
size_t language_index(const struct language *language);

/* By the suffix, or else the first bytes of the file.  An executable has no tool.  NULL if it is no
 * program. */
const struct language *language_of(const char *name, const char *head, size_t length);

/* The user's compiler or interpreter, which may have options after it. */
const char *language_tool(const struct language *language);

/* Writes an order's command.  A tool that is given as `tool_file` is taken from PROGRAM_FOLDER. */
bool language_command(const struct language *language, const char *words, const char *source,
                      const char *tool_file, char command[COMMAND_BYTES], struct error *error);

#endif
