/* How a command ended, in words. */
#ifndef LUCKYPIPE_RUN_SANDBOX_EXIT_INFO_H
#define LUCKYPIPE_RUN_SANDBOX_EXIT_INFO_H

#include "run/sandbox/messages.h"

enum { ENDING_TEXT_BYTES = 400 };

static inline bool ending_is_clean(const struct ending *ending)
{
    return ending->cause == CAUSE_EXIT && ending->number == 0;
}

static inline bool ending_is_timeout(const struct ending *ending)
{
    return ending->cause == CAUSE_TIME || ending->cause == CAUSE_IDLE;
}

/* Whether it may have crashed only because its stack was smaller than its memory limit. */
bool ending_may_be_for_stack(const struct ending *ending);

/* Whether it would end so again, under any load: it kept to half of its time, and nothing outside
 * it had a hand in its end. */
bool ending_is_repeatable(const struct ending *ending, const struct bounds *bounds);

/* Why a command did not end well.  Returns `text`. */
const char *ending_text(const struct ending *ending, const struct bounds *bounds,
                        char text[ENDING_TEXT_BYTES]);

#endif
