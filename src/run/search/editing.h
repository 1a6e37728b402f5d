/* What an edit of an input works with, and its random choices.
 *
 * C does not say in which order operands and arguments are evaluated.  So no expression may make
 * two independent random choices, or a seed would give other inputs under another compiler. */
#ifndef LUCKYPIPE_RUN_SEARCH_EDITING_H
#define LUCKYPIPE_RUN_SEARCH_EDITING_H

#include "run/search/tokens.h"

struct editing {
    const struct tokens *input; /* it has a token */
    /* Another input of the problem, to take values from.  It has a token too. */
    const struct tokens *other;
    uint64_t *random; /* see base/mix.h */
    /* Asks the validators.  Only the edits that look for a bound call it. */
    bool (*is_valid)(void *context, const struct buffer *input);
    void *context;
    struct buffer *out; /* empty at first */
};

/* Returns a random number below `limit`, which is above 0. */
uint64_t editing_below(const struct editing *self, uint64_t limit);

/* Returns true once in `times` calls, on average. */
bool editing_once_in(const struct editing *self, uint64_t times);

/* Returns the index of a random token of `input`, which is the edited input or the other one. */
size_t editing_choose_token(const struct editing *self, const struct tokens *input);

/* Returns one token of the edited input, or its row, column or block, or a part of those. */
struct selected editing_choose_tokens(const struct editing *self);

#endif
