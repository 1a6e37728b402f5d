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
    const struct reading *reading = reading_of(&lane->task->readings, member);
    return reading->wanted & ~reading->uses ? reading->wanted | reading->uses : 0;
}
