/* How a reader accounts for a judge's settings: each key that it meets is applied, bears on no
 * verdict, is refused by name, or gets a warning for being unknown.  Messages name builder->list.
 */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_SETTINGS_H
#define LUCKYPIPE_PACKAGE_FORMATS_SETTINGS_H

#include "package/formats/builder.h"

/* Those of one kind of mapping, each with a space after it. */
struct keys {
    const char *applied, *harmless, *refused;
};

/* The mapping may be NULL or anything else. */
void settings_account(struct builder *builder, const json_t *mapping, const struct keys *keys);

/* Notes something that bears on judging, and that luckypipe does not apply. */
void settings_refuse(struct builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, if it bears only on scores. */
void settings_refuse_scoring(struct builder *builder, const char *what);

/* Notes something that solutions are given beside their input, which no other judge may hold. */
void settings_note_extras(struct builder *builder, const char *what);

/* The judge would take the package, but it cannot be meant like this. */
void settings_warn(struct builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* These give `usual` for a key that is absent or, with a complaint, has no such value.  A choice is
 * the index of one of the words, each of which has a space after it. */
double settings_real(struct builder *builder, const json_t *mapping, const char *key, double usual);
double settings_amount(struct builder *builder, const json_t *mapping, const char *key,
                       double usual); /* not negative */
size_t settings_choice(struct builder *builder, const json_t *mapping, const char *key,
                       const char *words, size_t usual);

/* Notes a test that the package lists without a file, for the reason given. */
void settings_lack_file(struct builder *builder, const char *what);

/* See groups_require. */
void settings_require(struct builder *builder, const struct place *place, uint32_t needed);

/* Has solutions use files in place of the standard streams, but where a name is NULL. */
void settings_use_files(struct builder *builder, const char *input, const char *output);

/* Gives the package's, which is made on the first call.  A value that is not NULL is kept in its
 * settings under the key. */
struct language_rules *settings_language_rules(struct builder *builder, const char *key,
                                               const json_t *value);

/* Its id in the table of languages, by any judge's name for it; the name itself if it is not known.
 */
const char *settings_language(struct builder *builder, const char *name);

/* The admission's rule for such a language, which is made on the first call.  NULL if it was
 * dropped. */
struct language_rule *settings_rule(struct builder *builder, const char *name);

/* Bars the languages that a list does not name. */
void settings_take_languages(struct builder *builder, const json_t *mapping, const char *key);

#endif
