/* Lines of words, as commands and flags are written. */
#ifndef LUCKYPIPE_BASE_WORDS_H
#define LUCKYPIPE_BASE_WORDS_H

#include "base/buffer.h"

/* Splits a line at whitespace, and adds the words.  Whitespace within single or double quotes does
 * not split, and the quotes are dropped. */
void words_split(const char *line, struct strings *words);

/* Like words_split, but a backslash escapes the next character, as in a POSIX shell. */
void words_split_escaped(const char *line, struct strings *words);

/* Appends a space and a word, quoted so that words_split gives it back unchanged. */
void words_quote(struct buffer *line, const char *word);

/* Whether `word` is in `words`, a list in which each word is followed by a space. */
bool words_contain(const char *words, const char *word);

#endif
