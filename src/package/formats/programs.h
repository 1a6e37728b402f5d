/* What a judge's reader uses to declare a package's programs.  A function that is given NULL for a
 * program or a list, as happens after a limit was passed, does nothing. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_PROGRAMS_H
#define LUCKYPIPE_PACKAGE_FORMATS_PROGRAMS_H

#include "package/formats/settings.h"

/* Whether the command needs programs at least to the extent of `use`. */
static inline bool programs_are_wanted(const struct builder *builder, enum program_use use)
{
    return builder->dataset->source->scope.programs >= use;
}

/* Notes how a stored test was generated, unless `generation` has no generator.  `input` is a path
 * in the package. */
void programs_add_origin(struct builder *builder, const char *input, struct generation generation);

/* Adds a copy of `program`, named by a path in the package.  It joins the package's list only if
 * the command needs its role, but its files count as declared in any case. */
struct program *programs_add(struct builder *builder, const char *name, struct program program);

/* Like programs_add, for a program that is one file in a folder of the package.  If the file is
 * absent, the program's `fault` is set. */
struct program *programs_add_file(struct builder *builder, const char *folder, const char *name,
                                  struct program program);

/* Like programs_add, for one file or, if `entry` ends in a slash, a folder.  A folder may have
 * build and run scripts, unless it is a solution. */
struct program *programs_add_entry(struct builder *builder, const char *entry,
                                   struct program program);

/* Like programs_add, for code inside the configuration.  `language` is the judge's name for it. */
struct program *programs_add_text(struct builder *builder, const char *code, const char *language,
                                  struct program program);

/* Appends a copy of a file, with its texts, to a list.  It replaces any file of the same name. */
void files_add(struct builder *builder, struct program_file **list, struct program_file file);

/* Appends all the files below a folder of the package, except hidden ones. */
void files_add_folder(struct builder *builder, struct program_file **list, const char *folder);

/* Adds a file of the package to a program, under its base name. */
void program_require(struct builder *builder, struct program *program, const char *folder,
                     const char *name, bool is_extra);

/* Adds a copy of an expectation to a solution. */
void program_expect(struct builder *builder, struct program *program,
                    struct expectation expectation);

/* Marks a program as one of the jury's accepted solutions. */
void program_mark_accepted(struct builder *builder, struct program *program);

/* For a judge that has no place for solutions: adds files such as std.cpp in a folder as the
 * jury's. */
void programs_add_usual_solutions(struct builder *builder, const char *folder);

/* Adds a copy of a self-test, and declares its files. */
void programs_add_self_test(struct builder *builder, struct self_test test);

/* Once all programs are added: adds a defect for each absent program that the command will not try
 * to build.  The tests of a generator that is not run get a warning anyway. */
void programs_check_unlisted(struct builder *builder);

/* Returns a line of arguments that lasts as long as the dataset, or NULL if there are none.  It
 * holds `earlier`, which may be NULL, and then `words`, which is a list or one text. */
const char *programs_arguments(struct builder *builder, const char *earlier, const json_t *words);

#endif
