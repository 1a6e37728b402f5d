/* One person's solution: found, compiled and run. */
#ifndef LUCKYPIPE_EXEC_PROGRAM_H
#define LUCKYPIPE_EXEC_PROGRAM_H

#include "dataset/warnings.h"
#include "exec/cell.h"
#include "exec/language.h"
#include "stream/spool.h"

struct program {
    const char *path; /* as it is shown */
    const struct language *language;
    /* The package may set these. */
    const char *prepended, *appended;    /* code, or NULL */
    double compile_seconds, compile_mib; /* 0 for the usual */

    struct spooled image; /* what is run: the compiler's product, or else its own bytes */
    char *complaint;      /* why it cannot be run, such as the compiler's first error; or NULL */
};

/* What the threads that build programs share. */
struct builds {
    struct spool images;
    atomic_bool has_sound_tool[LANGUAGE_LIMIT];
};

/* Adds the programs that -s names: a file, or those at any depth in a folder, in natural order. The
 * arena keeps their paths.  Any other file in a folder gets a warning.  One that cannot be read
 * gets a warning and a complaint. */
bool programs_find(const char *path, struct vector *programs, struct arena *paths,
                   struct warnings *warnings, struct error *error);

/* Sets `image` or `complaint`.  The cell is not open. */
bool program_build(struct program *program, struct cell *cell, struct builds *builds,
                   struct error *error);

/* Opens a cell for a program that has been built, and writes the command that runs it. */
bool program_open(const struct program *program, struct cell *cell, const struct builds *builds,
                  unsigned folder_mib, char command[COMMAND_BYTES], struct error *error);

/* Whether it may have crashed only because its stack was smaller than its memory limit. */
bool ending_may_be_for_stack(const struct ending *ending);

/* Why a command did not end well. */
void ending_text(const struct ending *ending, const struct order *order, char *text, size_t size);

#endif
