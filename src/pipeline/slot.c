#include "pipeline/slot.h"

#include "base/cancel.h"

bool lane_is_stopped(struct lane *lane)
{
    return lane->collect_failed || lane->task->failed || cancel_requested();
}

unsigned lane_uses(const struct lane *lane, const struct member *member)
{
    if (!lane->is_further_pass)
        return lane->pipeline->uses(lane->task, member);
    return reading_of(&lane->task->readings, member)->wanted;
}
