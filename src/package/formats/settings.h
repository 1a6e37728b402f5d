/* How a reader accounts for a judge's settings.  Each key is applied, has no effect on verdicts, is
 * refused by name, or gets a warning for being unknown.  Messages name builder->list. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_SETTINGS_H
#define LUCKYPIPE_PACKAGE_FORMATS_SETTINGS_H

#include "package/formats/builder.h"

/* The known keys of one kind of mapping.  In each list, every key is followed by a space. */
struct keys {
    const char *applied, *harmless, *refused;
};

/* Refuses the refused keys of a mapping, and warns of unknown ones.  `mapping` may be NULL or of
 * any type. */
void settings_account(struct builder *builder, const json_t *mapping, const struct keys *keys);

/* Adds a setting that has no effect on judging to the package's `metadata`, unless it is NULL or
 * empty, or the key is there already.  settings_account does that for each harmless key. */
void settings_keep_metadata(struct builder *builder, const char *key, const json_t *value);

/* Does that for each key of a mapping but the `used` ones, which are each followed by a space. */
void settings_keep_all_but(struct builder *builder, const json_t *mapping, const char *used);

/* Records a setting that affects judging, and that luckypipe does not apply. */
void settings_refuse(struct builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Like settings_refuse, for a setting that affects only scores. */
void settings_refuse_scoring(struct builder *builder, const char *what);

/* Records something that solutions get besides their input, which another judge may not support. */
void settings_note_extras(struct builder *builder, const char *what);

/* Warns of a setting that the judge would accept, but that is surely a mistake. */
void settings_warn(struct builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the number under a key, or `usual` if it is absent.  Any other value gets a defect.
 * settings_choice does the same for one of `words`, each followed by a space, and returns its
 * index. */
double settings_real(struct builder *builder, const json_t *mapping, const char *key, double usual);
double settings_amount(struct builder *builder, const json_t *mapping, const char *key,
                       double usual); /* not negative */
size_t settings_choice(struct builder *builder, const json_t *mapping, const char *key,
                       const char *words, size_t usual);

/* Records that the package lists a test without a file, for the reason given. */
void settings_lack_file(struct builder *builder, const char *what);

/* Makes the place's group depend on another group; see groups_require. */
void settings_require(struct builder *builder, const struct place *place, uint32_t needed);

/* Makes solutions use files instead of the standard streams.  A name may be NULL, for the stream.
 */
void settings_use_files(struct builder *builder, const char *input, const char *output);

/* Returns the package's language rules, which are made on the first call.  A value that is not NULL
 * is kept in their `settings` under the key. */
struct language_rules *settings_language_rules(struct builder *builder, const char *key,
                                               const json_t *value);

/* Returns a language's id in the table of languages, given any judge's name for it.  An unknown
 * name is returned as it is. */
const char *settings_language(struct builder *builder, const char *name);

/* Returns the rule for a language, which is made on the first call.  NULL if a limit was passed. */
struct language_rule *settings_rule(struct builder *builder, const char *name);

/* Allows only the languages in the list under a key. */
void settings_take_languages(struct builder *builder, const json_t *mapping, const char *key);

#endif
