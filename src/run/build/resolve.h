/* Turns a program's declaration into its language and all the files that it is built from.  Both
 * running a program and converting its package start from that. */
#ifndef LUCKYPIPE_RUN_BUILD_RESOLVE_H
#define LUCKYPIPE_RUN_BUILD_RESOLVE_H

#include "run/build/builder.h"
#include "run/build/package_files.h"

/* To begin, set `program` and leave the rest zero. */
struct resolved_program {
    const struct program *program;
    const struct language *language; /* NULL if it is not in the table */

    char *problem;    /* why the program cannot be built; NULL if nothing is known against it */
    bool is_at_fault; /* that is the program's or its package's fault, and not this machine's */

    bool has_sources;   /* resolve_sources has been called */
    bool lacks_testlib; /* it includes testlib.h, and no copy was found */
    struct sources sources;
    struct blob code; /* its first source as it was written, for checkers that read it */
};

/* Sets the program's language, or else its problem. */
void resolve_language(struct resolved_program *self, const struct package_files *files,
                      const struct program_builder *builder, struct error *error);

/* For a program that has a language: sets its sources, or else its problem. */
void resolve_sources(struct resolved_program *self, const struct package_files *files,
                     struct error *error);

/* Returns the package's rule for the program's language.  That is all zeros if there is none, and
 * for any program but a solution. */
const struct language_rule *resolved_language_rule(const struct resolved_program *self,
                                                   const struct package *package);

/* Frees its sources and its problem. */
void resolved_program_free(struct resolved_program *self);

#endif
