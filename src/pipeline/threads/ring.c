#include "pipeline/threads/ring.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/thread_group.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    /* An open lane may hold a few descriptors, and 1,024 of them is a common limit. */
    MAX_LANES = 64,
    /* Slots that only the oldest lane may take, so that it can always finish. */
    RESERVED_SLOTS = 2,
    GATHERED_SLOTS = 3,
};

enum slot_state { SLOT_FILLED, SLOT_WORKING, SLOT_WORKED };

struct slot {
    struct slot *next; /* in its lane, or in the free list */
    enum slot_state state;
    void *payload;
};

struct ring_lane {
    void *payload;
    struct slot *oldest, *newest;
    size_t held; /* slots, counting those being filled and drained */
    bool filling, draining, ended;
};

/* The lock guards every field that changes, here and in the slots and lanes. */
struct ring {
    const struct ring_steps *steps;
    size_t threads, slot_count, window;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    size_t sleepers;
    struct slot *free;
    size_t free_count;
    struct ring_lane lanes[MAX_LANES]; /* circular */
    size_t first, count;
    bool opening, closing, exhausted;
};

enum step_kind { STEP_NONE, STEP_CLOSE, STEP_FILL, STEP_DRAIN, STEP_WORK, STEP_OPEN };

struct step {
    enum step_kind kind;
    struct ring_lane *lane;
    struct slot *slot;
};

/* The whole memory budget. */
static size_t slots_for(size_t threads)
{
    return 4 * threads + 4;
}

static struct ring_lane *lane_at(struct ring *ring, size_t age)
{
    return &ring->lanes[(ring->first + age) % MAX_LANES];
}

static struct step choose(struct ring *ring)
{
    struct ring_lane *head = lane_at(ring, 0);
    if (ring->count > 0 && head->ended && head->held == 0 && !ring->closing)
        return (struct step){STEP_CLOSE, head, NULL};

    size_t unfinished = 0;
    for (size_t age = 0; age < ring->count; age++)
        unfinished += !lane_at(ring, age)->ended;
    /* A lane that drains slowly must leave slots for the others, and for a new one.  So the pool is
     * divided by the unfinished lanes plus a half: a lone lane may take two thirds of it. */
    size_t share = 2 * ring->slot_count / (2 * unfinished + 1);
    for (size_t age = 0; age < ring->count; age++) {
        struct ring_lane *lane = lane_at(ring, age);
        if (!lane->ended && !lane->filling && lane->held < share &&
            ring->free_count > (age > 0 ? RESERVED_SLOTS : 0))
            return (struct step){STEP_FILL, lane, ring->free};
    }
    for (size_t age = 0; age < size_min(ring->count, ring->steps->ordered ? 1 : MAX_LANES); age++) {
        struct ring_lane *lane = lane_at(ring, age);
        if (!lane->draining && lane->oldest && lane->oldest->state == SLOT_WORKED)
            return (struct step){STEP_DRAIN, lane, lane->oldest};
    }
    for (size_t age = 0; age < ring->count; age++)
        for (struct slot *slot = lane_at(ring, age)->oldest; slot; slot = slot->next)
            if (slot->state == SLOT_FILLED)
                return (struct step){STEP_WORK, lane_at(ring, age), slot};

    bool may_open = !ring->exhausted && !ring->opening && ring->count < ring->window &&
                    unfinished < ring->threads && ring->free_count > RESERVED_SLOTS;
    return (struct step){may_open ? STEP_OPEN : STEP_NONE, NULL, NULL};
}

/* Waking a thread costs the waker time.  The filling thread limits the speed, so it lets a few
 * slots gather first.  It comes back here after each slot, and the last of a lane always wakes a
 * thread. */
static bool is_worth_waking_for(struct step step)
{
    if (step.kind == STEP_WORK && step.lane->filling)
        return step.lane->held > GATHERED_SLOTS;
    return step.kind != STEP_NONE;
}

/* Releases the lock for the length of a step.  Sleeping threads are woken one at a time, each by
 * the one before, and only when there is something for them to do. */
static void release(struct ring *ring)
{
    bool wake = ring->sleepers > 0 && is_worth_waking_for(choose(ring));
    pthread_mutex_unlock(&ring->lock);
    if (wake)
        pthread_cond_signal(&ring->wake);
}

static void open_lane(struct ring *ring)
{
    ring->opening = true;
    release(ring);
    void *payload = ring->steps->open(ring->steps->context);
    pthread_mutex_lock(&ring->lock);
    ring->opening = false;
    ring->exhausted = !payload;
    if (payload)
        *lane_at(ring, ring->count++) = (struct ring_lane){.payload = payload};
}

static void fill_slot(struct ring *ring, struct ring_lane *lane, struct slot *slot)
{
    assert(slot == ring->free && !lane->filling && !lane->ended);
    ring->free = slot->next;
    ring->free_count--;
    lane->held++;
    lane->filling = true;
    release(ring);
    bool more = ring->steps->fill(lane->payload, slot->payload);
    pthread_mutex_lock(&ring->lock);
    lane->filling = false;
    lane->ended = !more;
    slot->state = SLOT_FILLED;
    slot->next = NULL;
    *(lane->oldest ? &lane->newest->next : &lane->oldest) = slot;
    lane->newest = slot;
}

static void work_slot(struct ring *ring, struct ring_lane *lane, struct slot *slot)
{
    slot->state = SLOT_WORKING;
    release(ring);
    ring->steps->work(lane->payload, slot->payload);
    pthread_mutex_lock(&ring->lock);
    slot->state = SLOT_WORKED;
}

static void free_slot(struct ring *ring, struct slot *slot)
{
    slot->next = ring->free;
    ring->free = slot;
    ring->free_count++;
}

static void drain_slot(struct ring *ring, struct ring_lane *lane, struct slot *slot)
{
    assert(slot == lane->oldest && slot->state == SLOT_WORKED);
    lane->oldest = slot->next;
    lane->draining = true;
    release(ring);
    ring->steps->drain(lane->payload, slot->payload);
    pthread_mutex_lock(&ring->lock);
    lane->draining = false;
    lane->held--;
    free_slot(ring, slot);
}

static void close_lane(struct ring *ring, struct ring_lane *lane)
{
    assert(lane == lane_at(ring, 0) && !lane->oldest && !lane->draining);
    ring->closing = true;
    release(ring);
    ring->steps->close(lane->payload);
    pthread_mutex_lock(&ring->lock);
    ring->closing = false;
    ring->first++;
    ring->count--;
}

/* Returns false if there was nothing to do.  Otherwise there may be enough for another thread. */
static bool assist(struct ring *ring)
{
    pthread_mutex_unlock(&ring->lock);
    bool has_helped = ring->steps->assist(ring->steps->context);
    pthread_mutex_lock(&ring->lock);
    if (has_helped && ring->sleepers > 0)
        pthread_cond_signal(&ring->wake);
    return has_helped;
}

static void serve(void *context, const atomic_bool *has_failed, struct error *error)
{
    (void)has_failed, (void)error;
    struct ring *ring = context;
    bool may_assist = true;
    pthread_mutex_lock(&ring->lock);
    while (!ring->exhausted || ring->count > 0) {
        struct step step = choose(ring);
        if (step.kind == STEP_NONE && may_assist && ring->steps->assist) {
            /* It releases the lock, so the thread must look for a step again before it sleeps. */
            may_assist = assist(ring);
            continue;
        }
        may_assist = true;
        switch (step.kind) {
        case STEP_OPEN:
            open_lane(ring);
            break;
        case STEP_FILL:
            fill_slot(ring, step.lane, step.slot);
            break;
        case STEP_WORK:
            work_slot(ring, step.lane, step.slot);
            break;
        case STEP_DRAIN:
            drain_slot(ring, step.lane, step.slot);
            break;
        case STEP_CLOSE:
            close_lane(ring, step.lane);
            break;
        case STEP_NONE:
            ring->sleepers++;
            pthread_cond_wait(&ring->wake, &ring->lock);
            ring->sleepers--;
            break;
        }
    }
    pthread_cond_broadcast(&ring->wake);
    pthread_mutex_unlock(&ring->lock);
}

void ring_run(const struct ring_steps *steps, unsigned threads)
{
    struct ring ring = {.steps = steps,
                        .threads = threads,
                        .slot_count = slots_for(threads),
                        .window = size_min(4 * (size_t)threads, MAX_LANES),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .wake = PTHREAD_COND_INITIALIZER};
    struct slot *slots = xcalloc(ring.slot_count, sizeof *slots);
    for (size_t i = 0; i < ring.slot_count; i++) {
        slots[i].payload = xcalloc(1, steps->slot_bytes);
        free_slot(&ring, &slots[i]);
    }

    /* Results do not depend on the number of threads, so one that fails to start is no loss. */
    thread_group_run(threads, serve, &ring, &(struct error){0});
    for (size_t i = 0; i < ring.slot_count; i++)
        free(slots[i].payload);
    free(slots);
}
