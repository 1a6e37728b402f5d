/* The edits that treat tokens as strings of characters. */
#ifndef LUCKYPIPE_RUN_SEARCH_WORD_EDITS_H
#define LUCKYPIPE_RUN_SEARCH_WORD_EDITS_H

#include "run/search/editing.h"

/* Writes a copy of the input in which the same kind of change is made to each of the tokens. */
void edit_words(const struct editing *self, struct selected tokens);

#endif
