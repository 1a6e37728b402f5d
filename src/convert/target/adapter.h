/* Adapters let a judge call a program that was written for another judge.  The program's own text
 * is never changed.
 *
 * Most judges take one source file, and some let it start no process.  For those, the adapter is
 * code in C or Python that is put before the program's, passes it other arguments and translates
 * its verdict (adapter_within.c).  Kattis's format takes a folder with the scripts `build` and
 * `run`, which can wrap programs in any language (adapter_around.c). */
#ifndef LUCKYPIPE_CONVERT_TARGET_ADAPTER_H
#define LUCKYPIPE_CONVERT_TARGET_ADAPTER_H

#include "base/array.h"
#include "convert/target/exporter.h"

/* The languages in which judges keep a solution beside the tests. */
#define SOLUTION_LANGUAGES "cpp c python3 java pascal "

/* Returns why an adapter cannot be put into the program's source, or NULL if it can. */
const char *why_adapter_cannot_be_inserted(const struct program_support *support,
                                           const struct exported_program *exported);

/* Whether the program may give a score as a number of points, and not as a share of its test. */
bool gives_absolute_points(const struct draft_program *resolved);

/* Returns the place at `index` where the program's protocol lets it give a score, if its text shows
 * that it may use that; otherwise NULL. */
const struct score_source *used_score_source(const struct draft_program *resolved, size_t index);
enum { SCORE_SOURCES = COUNT_OF(score_rules[0].sources) };

/* The position among an adapter's arguments of its test's worth, if it `is_told_worth`. */
enum { ADAPTER_WORTH_ARGUMENT = 4 };

/* Returns the program's single source, with an adapter if it needs one. */
struct blob exported_program_source(struct exporter *exporter,
                                    const struct exported_program *exported);

/* Writes that source as STEM with its language's suffix.  Also writes the headers that are not in
 * `headers` yet, and adds their names there.  Returns the source's name. */
json_t *exported_program_write(struct exporter *exporter, const char *folder, const char *stem,
                               const struct exported_program *exported, json_t *headers);

/* Returns why scripts cannot wrap the program, or NULL if they can. */
const char *why_scripts_cannot_wrap(const struct draft_program *resolved);

/* Writes the draft's checker or interactor, wrapped in scripts, into a folder that ends in a slash.
 */
void adapter_write_judging(struct exporter *exporter, struct draft *draft, const char *folder);

/* Writes a validator, wrapped in scripts, into a folder that ends in a slash. */
void adapter_write_validator(struct exporter *exporter, struct draft *draft,
                             const struct draft_program *resolved, const char *folder);

/* Writes a program's files, unchanged, into a folder that ends in a slash. */
void draft_program_write(struct exporter *exporter, const struct draft_program *resolved,
                         const char *folder);

/* Returns the mode to write a program's file with: 0755 for a script, and otherwise 0. */
unsigned draft_file_mode(struct exporter *exporter, const struct source_file *file);

#endif
