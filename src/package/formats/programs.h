/* What a judge's reader uses to declare a package's programs.  A function that is given a NULL for
 * a program or a list, as after a limit was passed, does nothing. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_PROGRAMS_H
#define LUCKYPIPE_PACKAGE_FORMATS_PROGRAMS_H

#include "package/formats/settings.h"

/* Whether the command needs them, as far as that. */
static inline bool programs_are_wanted(const struct builder *builder, enum program_use use)
{
    return builder->dataset->source->scope.programs >= use;
}

/* Adds a copy, which is named by a path in the package.  It joins the package's list only
 * if the command has a use for its role, but its files count as declared in any case. */
struct program *programs_add(struct builder *builder, const char *name, struct program program);

/* The same for one that is the file of that name, in a folder of the package; it is at fault if
 * that is absent. */
struct program *programs_add_file(struct builder *builder, const char *folder, const char *name,
                                  struct program program);

/* The same for code in the configuration, in a language by the judge's name for it. */
struct program *programs_add_text(struct builder *builder, const char *code, const char *language,
                                  struct program program);

/* Adds a copy to the end of a list, in place of any of the same name.  Its texts are copied too. */
void files_add(struct builder *builder, struct program_file **list, struct program_file file);

/* Adds all that lies below a folder of the package, but what is hidden. */
void files_add_folder(struct builder *builder, struct program_file **list, const char *folder);

/* Gives a program one more file of the package, under its last name. */
void program_require(struct builder *builder, struct program *program, const char *folder,
                     const char *name, bool is_extra);

/* Adds a copy to what a solution is meant to do. */
void program_expect(struct builder *builder, struct program *program,
                    struct expectation expectation);

/* Makes it one of the jury's right solutions. */
void program_mark_accepted(struct builder *builder, struct program *program);

/* For a judge that has no place for solutions: takes files such as std.cpp in a folder for the
 * jury's. */
void programs_add_usual_solutions(struct builder *builder, const char *folder);

/* Adds a copy, and declares its files. */
void programs_add_self_test(struct builder *builder, struct self_test test);

/* Once all are added: complains of each absent program that the command will not try to build.  The
 * tests of a generator that is not run get a warning anyway. */
void programs_check_unlisted(struct builder *builder);

/* Returns a line of arguments that lasts: the earlier ones, which may be NULL, and then those of a
 * list, or of one text with blanks between them.  NULL if there are none. */
const char *programs_arguments(struct builder *builder, const char *earlier, const json_t *words);

#endif
