/* A program that is compiled once, by whichever thread needs it first. */
#ifndef LUCKYPIPE_RUN_BUILD_BUILT_PROGRAM_H
#define LUCKYPIPE_RUN_BUILD_BUILT_PROGRAM_H

#include "run/build/resolve.h"

#include <stdatomic.h>

enum program_state {
    PROGRAM_NOT_BUILT,
    PROGRAM_BUILDING,
    PROGRAM_READY,
    PROGRAM_BROKEN,      /* by its own fault: a compile error, or a missing source */
    PROGRAM_UNAVAILABLE, /* on this machine: there is no compiler, for example */
};

struct built_program {
    struct resolved_program resolved; /* its `problem` says why it is broken or unavailable */
    _Atomic enum program_state state;
    const struct build *build; /* NULL unless it was given to a compiler */
    struct run_counts *counts; /* where its build and its runs are counted */
    bool lacks_pypy;           /* its judge would run it with PyPy, and it is run with CPython */
    bool makes_answers;        /* that will be written; see built_program_load */
    bool traps_undefined;      /* it is in C or C++, and is built to crash at undefined behaviour */
    struct strings drafts;     /* the sources that were left out; see struct source_file */
    char *first_error;         /* the compiler's message before that; or NULL */
};

/* Starts `self` and finds its language.  The caller has set `resolved.program`, `counts` and
 * `makes_answers`, and left the rest zero. */
void built_program_start(struct built_program *self, const struct package_files *files,
                         const struct program_builder *builder, struct error *error);

/* Collects its sources, unless that has been done.  Returns false if it cannot be built. */
bool built_program_load(struct built_program *self, const struct package_files *files,
                        struct error *error);

/* Builds it, unless that has been done, and returns its state.  PROGRAM_NOT_BUILT and
 * PROGRAM_BUILDING mean that another thread is building the same sources, so call it again later.
 */
enum program_state built_program_build(struct built_program *self,
                                       const struct package_files *files,
                                       struct program_builder *builder, struct error *error);

/* Frees all but its build. */
void built_program_free(struct built_program *self);

/* Gives its build back to `builder`.  It cannot be run afterwards. */
void built_program_release(struct built_program *self, struct program_builder *builder);

#endif
