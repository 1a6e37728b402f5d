/* The scheduler, which knows nothing of what it schedules and holds the pipeline's only lock.
 *
 * Work comes in lanes.  A lane is filled into slots, one after another; the slots are worked on in
 * any order; and they are drained in the order of filling.  Lanes are opened one at a time, run in
 * parallel, and are closed in the order of opening.
 *
 * No thread has a fixed role.  Each takes whichever step is ready, preferring to close, then to
 * fill, then to drain, then to work, and last to open a lane.  Filling means inflating, which is
 * hard to parallelize within one bundle, so it never waits while there is a free slot.  A second
 * lane is opened only by a thread that the first cannot keep busy.  A thread that finds no step may
 * assist before it sleeps.  With one thread the same code simply runs the steps in turn.
 *
 * One pool of slots bounds the memory.  Steps run unlocked, and everything that one step wrote is
 * visible to those that follow it in this order. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_RING_H
#define LUCKYPIPE_PIPELINE_THREADS_RING_H

#include "base/error.h"

#include <stddef.h>

struct ring_steps {
    void *context;
    size_t slot_bytes; /* of a slot, which starts out as zeros */
    /* Drain only the oldest lane, because all lanes write to one place. */
    bool ordered;

    /* Returns the next lane, or NULL when there are no more. */
    void *(*open)(void *context);
    /* Fills a slot.  Returns false if it is the lane's last. */
    bool (*fill)(void *lane, void *slot);
    void (*work)(void *lane, void *slot);
    void (*drain)(void *lane, void *slot);
    void (*close)(void *lane);
    /* For a thread with no step to take: does something brief, or returns false.  May be NULL. */
    bool (*assist)(void *context);
};

/* Runs until every lane is closed, on `threads` threads of which the caller's is one. */
void ring_run(const struct ring_steps *steps, unsigned threads);

#endif
