/* The scheduler keeps its order and finishes, however its threads interleave. */
#include "pipeline/threads/ring.h"

#include "../support/tap.h"

#include <sched.h>
#include <stdatomic.h>

enum { LANES = 300 };

static struct test_lane {
    int slots, filled, drained;
} lanes[LANES];

struct test_slot {
    int number;
    bool worked;
};

static bool ordered;
static int opened;
static atomic_int closed, violations;

static void *open_lane(void *context)
{
    (void)context;
    return opened < LANES ? &lanes[opened++] : NULL;
}

static bool fill(void *payload, void *slot)
{
    struct test_lane *lane = payload;
    *(struct test_slot *)slot = (struct test_slot){lane->filled++, false};
    return lane->filled < lane->slots;
}

static void work(void *payload, void *content)
{
    (void)payload;
    struct test_slot *slot = content;
    if (slot->number % 3 == 0)
        sched_yield();
    violations += slot->worked;
    slot->worked = true;
}

static void drain(void *payload, void *content)
{
    struct test_lane *lane = payload;
    struct test_slot *slot = content;
    violations +=
        !slot->worked || slot->number != lane->drained++ || (ordered && lane != &lanes[closed]);
}

static void close_lane(void *payload)
{
    struct test_lane *lane = payload;
    violations += lane != &lanes[closed] || lane->drained != lane->slots;
    closed++;
}

static bool assist(void *context)
{
    static atomic_uint calls;
    (void)context;
    sched_yield();
    return calls++ % 3 == 0;
}

static void every_slot_once_and_in_order(void)
{
    static const unsigned threads[] = {1, 2, 3, 7, 80};
    for (int round = 0; round < 10; round++) {
        for (int i = 0; i < LANES; i++)
            lanes[i] = (struct test_lane){.slots = 1 + (int)random_below(i % 10 ? 3 : 200)};
        ordered = round % 2;
        opened = 0;
        closed = 0;
        violations = 0;
        struct ring_steps steps = {
            NULL,       sizeof(struct test_slot), ordered, open_lane, fill, work, drain,
            close_lane, round < 6 ? NULL : assist};
        ring_run(&steps, threads[round / 2]);
        REQUIRE(closed == LANES && violations == 0, "round %d", round);
    }
}

int main(void)
{
    RUN(every_slot_once_and_in_order);
    return tap_done();
}
