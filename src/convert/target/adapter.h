/* Adapters let a judge call a program that was written for another.  The program's own text is
 * never changed. */
#ifndef LUCKYPIPE_CONVERT_TARGET_ADAPTER_H
#define LUCKYPIPE_CONVERT_TARGET_ADAPTER_H

#include "convert/target/exporter.h"

/* The languages in which judges keep a solution beside the tests. */
#define SOLUTION_LANGUAGES "cpp c python3 java pascal "

/* In adapter_within.c.  Most judges take one source, and some let it start no process.  So the
 * adapter is code before the program's, in C or Python, that gives it other arguments and rewords
 * its verdict. The first returns why that cannot be done, or NULL.  The second gives the
 * passenger's one source, with an adapter if it needs one. */
const char *adapter_within_lacks(const struct adapter_protocol *adapter_protocol,
                                 const struct exported_program *exported);
struct blob exported_program_source(struct exporter *exporter,
                                    const struct exported_program *exported);

/* Also there.  Writes that source as STEM with its language's suffix, and the headers that are not
 * in `headers` yet, whose names it adds there.  Returns the source's name. */
json_t *exported_program_write(struct exporter *exporter, const char *folder, const char *stem,
                               const struct exported_program *exported, json_t *headers);

/* In adapter_around.c.  Kattis's format takes a folder with the scripts `build` and `run`, around
 * programs in any language.  The folders end in a slash. */
const char *adapter_around_lacks(const struct draft_program *kit);
void adapter_write_judging(struct exporter *exporter, struct draft *draft, const char *folder);
void adapter_write_validator(struct exporter *exporter, struct draft *draft,
                             const struct draft_program *kit, const char *folder);

/* Also there: a kit's files as they are. */
void draft_program_write(struct exporter *exporter, const struct draft_program *kit,
                         const char *folder);

/* Returns the mode to write a program's file with: 0755 for a script, and otherwise 0. */
unsigned draft_file_mode(struct exporter *exporter, const struct source_file *file);

#endif
