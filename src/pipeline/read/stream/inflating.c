#include "pipeline/read/stream/inflating.h"

#include "pipeline/read/stream/inflater.h"

/* Returns false for anything but another member, or zeros to the end. */
static bool pass_between_members(struct inflating *inflating)
{
    struct inflate_window *window = &inflating->window;
    if (inflating->phase == AFTER_MEMBER && *window->in == 0x1f) {
        inflater_restart(inflating->inflater);
        inflating->phase = IN_MEMBER;
        return true;
    }
    inflating->phase = IN_PADDING;
    for (; window->in_length > 0; window->in_length--)
        if (*window->in++ != 0)
            return false;
    return true;
}

enum inflating_stop inflating_advance(struct inflating *inflating)
{
    struct inflate_window *window = &inflating->window;
    while (window->out_length > 0) {
        if (inflating->phase == IN_MEMBER) {
            enum inflate_status status = inflater_step(inflating->inflater, window);
            if (status == INFLATE_NO_MEMORY)
                return INFLATING_NO_MEMORY;
            if (status == INFLATE_BAD)
                return INFLATING_CORRUPT;
            if (status == INFLATE_END)
                inflating->phase = AFTER_MEMBER;
            else if (window->in_length == 0 && window->out_length > 0)
                return INFLATING_USED_UP;
        } else if (inflating->format == INFLATE_RAW) {
            return INFLATING_END;
        } else if (window->in_length == 0) {
            return INFLATING_USED_UP;
        } else if (!pass_between_members(inflating)) {
            return INFLATING_GARBAGE;
        }
    }
    return INFLATING_FULL;
}
