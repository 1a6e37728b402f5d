/* Reads the words of a source whose comments and literals are written as in C or Java. */
#ifndef LUCKYPIPE_RUN_BUILD_SOURCE_WORDS_H
#define LUCKYPIPE_RUN_BUILD_SOURCE_WORDS_H

#include <limits.h>

/* Returns the first byte from `at` on that is neither whitespace nor part of a comment. */
const char *source_skip_comments(const char *at);

/* Sets `word` to the next name, with any dots in it, or to the next other byte.  It is empty at the
 * end of the text.  Comments and literals are skipped.  Returns the end of the word. */
const char *source_next_word(const char *at, char word[NAME_MAX]);

#endif
