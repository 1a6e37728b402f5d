/* The general rule for names that no layout knows: two files are a test if their paths differ only
 * in role words, such as "in" against "out".  Unlike a layout, it needs both names. */
#ifndef LUCKYPIPE_PIPELINE_READ_NAMING_ROLE_WORDS_H
#define LUCKYPIPE_PIPELINE_READ_NAMING_ROLE_WORDS_H

#include "pipeline/read/naming/layout.h"

/* Sets `key` to the name with a mark in place of each role word, and without a final ".txt".
 * Returns the roles of those words, as bits (1 << role). */
unsigned role_words_key(const char *name, char key[NAME_BYTES]);

/* For two names with one key: true if their words differ and, wherever they do, the first name has
 * an input's word and the second an answer's. */
bool role_words_pair(const char *input, const char *answer);

/* For NAME.a, X.out and X.ans: sets `input` to the name that the input would have, NAME or X.txt.
 */
bool role_words_plain_input(const char *answer, char input[NAME_BYTES]);

/* Returns the roles that a name could have by these rules, as bits (1 << role). */
unsigned role_words_hint(const char *name);

#endif
