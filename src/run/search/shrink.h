/* Makes an input smaller for as long as it keeps some property. */
#ifndef LUCKYPIPE_RUN_SEARCH_SHRINK_H
#define LUCKYPIPE_RUN_SEARCH_SHRINK_H

#include "base/buffer.h"

enum shrink_verdict {
    SHRINK_INVALID, /* a validator rejects it */
    SHRINK_LOSES,   /* it is valid, and lacks the property */
    SHRINK_KEEPS,
    SHRINK_STOP, /* no more inputs are to be tried */
};

/* Replaces `input` by the smallest that was found.  Of two, the shorter is smaller, or else the
 * first in the order of bytes.  */
void shrink(struct buffer *input,
            enum shrink_verdict (*judge)(void *context, const struct buffer *input), void *context);

#endif
