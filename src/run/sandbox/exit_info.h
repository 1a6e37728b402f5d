/* Interprets how a command ended. */
#ifndef LUCKYPIPE_RUN_SANDBOX_EXIT_INFO_H
#define LUCKYPIPE_RUN_SANDBOX_EXIT_INFO_H

#include "run/sandbox/messages.h"

enum { EXIT_TEXT_BYTES = 400 };

/* Whether the command exited with status 0, within its limits. */
static inline bool exit_is_clean(const struct exit_info *exit_info)
{
    return exit_info->cause == CAUSE_EXIT && exit_info->number == 0;
}

/* Whether the command was stopped for using too much time, or for sleeping too long. */
static inline bool exit_is_timeout(const struct exit_info *exit_info)
{
    return exit_info->cause == CAUSE_TIME || exit_info->cause == CAUSE_IDLE;
}

/* Whether it has crashed because its runtime's heap, which is set from the memory limit, was full.
 */
bool exit_is_out_of_memory(const struct exit_info *exit_info);

/* Whether it may have crashed only because its stack was smaller than its memory limit. */
bool exit_may_be_stack_overflow(const struct exit_info *exit_info);

/* Whether the command would end the same way again, under any load: it used at most half of its
 * time, and nothing outside it affected its end. */
bool exit_is_repeatable(const struct exit_info *exit_info, const struct bounds *bounds);

/* Writes why a command did not end well into `text`, and returns it. */
const char *exit_text(const struct exit_info *exit_info, const struct bounds *bounds,
                      char text[EXIT_TEXT_BYTES]);

#endif
