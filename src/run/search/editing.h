/* What an edit of an input works with. */
#ifndef LUCKYPIPE_RUN_SEARCH_EDITING_H
#define LUCKYPIPE_RUN_SEARCH_EDITING_H

#include "run/search/tokens.h"

struct editing {
    const struct tokens *input; /* it has a token */
    const struct tokens
        *other;       /* another input of the problem, to take values from; it has a token too */
    uint64_t *random; /* see base/mix.h */
    /* Asks the validators.  Only the edits that look for a bound call it. */
    bool (*is_valid)(void *context, const struct buffer *input);
    void *context;
    struct buffer *out; /* empty at first */
};

#endif
