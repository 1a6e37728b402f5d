/* Which kind of change it is when a key of a judge's configuration has another value. */
#ifndef LUCKYPIPE_CLI_DIFF_KEYS_H
#define LUCKYPIPE_CLI_DIFF_KEYS_H

#include "report/record.h"

/* One more bit after those of enum diff_kind: some test's bytes differ, though perhaps harmlessly.
 */
#define DIFF_TEST_BYTES (1U << DIFF_KINDS)
#define DIFF_TEST_LIST (1U << DIFF_ADDED | 1U << DIFF_REMOVED | 1U << DIFF_RENAMED)

/* A set of configuration keys whose changes diff reports in the same way. */
struct key_category {
    enum diff_kind kind;
    /* If the package already has a change of one of these kinds, that explains the key's change,
     * which is not reported again. 0 for keys whose meaning diff does not compare. */
    unsigned explained_by;
    /* Every key within such a key's value is of this category too. */
    bool includes_inner_keys;
    /* Each key is followed by a space.  "a/b" is key b within key a, and "/b" is b at the top
     * level. */
    const char *keys;
};

/* Returns the category of those keys in a file that have none of their own. */
const struct key_category *key_category_of_file(const char *file_name);

/* Returns the category of a key.  `outer` is that of the key that holds it, and `outer_key` is ""
 * at the top level. */
const struct key_category *key_category_of(const struct key_category *outer, const char *outer_key,
                                           const char *key);

/* Whether settings.c compares all that a key does.  If it finds no change, then adding or removing
 * the key has only stated a default, or moved a setting between a test and its group. */
bool key_is_compared_in_full(const char *outer_key, const char *key);

#endif
