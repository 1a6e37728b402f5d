/* How a command ended, in words. */
#ifndef LUCKYPIPE_RUN_SANDBOX_EXIT_INFO_H
#define LUCKYPIPE_RUN_SANDBOX_EXIT_INFO_H

#include "run/sandbox/messages.h"

enum { EXIT_TEXT_BYTES = 400 };

static inline bool exit_is_clean(const struct exit_info *exit_info)
{
    return exit_info->cause == CAUSE_EXIT && exit_info->number == 0;
}

static inline bool exit_is_timeout(const struct exit_info *exit_info)
{
    return exit_info->cause == CAUSE_TIME || exit_info->cause == CAUSE_IDLE;
}

/* Whether it may have crashed only because its stack was smaller than its memory limit. */
bool exit_may_be_stack_overflow(const struct exit_info *exit_info);

/* Whether it would end so again, under any load: it kept to half of its time, and nothing outside
 * it had a hand in its end. */
bool exit_is_repeatable(const struct exit_info *exit_info, const struct bounds *bounds);

/* Why a command did not end well.  Returns `text`. */
const char *exit_text(const struct exit_info *exit_info, const struct bounds *bounds,
                      char text[EXIT_TEXT_BYTES]);

#endif
