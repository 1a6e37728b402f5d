/* Lines of words, as commands and flags are written. */
#ifndef LUCKYPIPE_BASE_WORDS_H
#define LUCKYPIPE_BASE_WORDS_H

#include "base/buffer.h"

/* Adds the words of a line.  Blanks part them, except within single or double quotes, which are
 * dropped.  Returns false when memory runs out. */
void words_split(const char *line, struct strings *words);

/* Appends a space and a word, so that words_split gives it back as it is. */
void words_quote(struct buffer *line, const char *word);

/* Whether a word is in a list of words, each with a space after it. */
bool words_contain(const char *words, const char *word);

#endif
