/* Checks a test's queries against the catalog of mistakes, and counts the slow methods' steps. */
#include "pipeline/solve/lucky/audit.h"

#include "base/memory.h"
#include "pipeline/solve/lucky/lucky.h"
#include "pipeline/solve/lucky/lucky_table.h"

#include <stdlib.h>
#include <string.h>

enum { GATHERED = 256 };

struct audit {
    struct lucky_test test;
    const struct lucky_map *map; /* the header's, or NULL */
    uint64_t open;               /* mistakes that a query may yet catch */
    struct catches catches;

    /* Queries gather here, so that their look-ups in the table overlap. */
    size_t gathered;
    struct lucky_query queries[GATHERED];

    uint64_t asked[LUCKY_TABLE_WORDS]; /* a bit for each value */
    bool has_ranks;
    struct lucky_ranks ranks;
};

static const struct mistake *at(size_t index)
{
    return lucky_catalog[index].mistake.name ? &lucky_catalog[index].mistake : NULL;
}

static void *begin(const struct setup *setup)
{
    struct audit *audit = xmalloc(sizeof *audit);
    memset(audit, 0, offsetof(struct audit, ranks));
    struct lucky_test *test = &audit->test;
    test->a = setup->values[LUCKY_A];
    test->count = setup->values[LUCKY_N];
    test->min_root = setup->derived;
    test->listed = lucky_count(test->min_root);
    audit->map = setup->index;
    for (size_t i = 0; at(i); i++) {
        const struct lucky_mistake *row = &lucky_catalog[i];
        if (row->on_query && (!row->on_test || row->on_test(test)))
            audit->open |= mistake_bit(i);
    }
    /* Ranks are costly, and of no use where scanning the whole list is within any budget. */
    audit->has_ranks = (double)test->count * (double)test->listed > LEAST_BUDGET;
    if (audit->has_ranks)
        lucky_ranks_fill(&audit->ranks, test->min_root);
    return audit;
}

/* How many pairs (y, r) there are with r >= min_root and r * r <= y < end.  Each r up to `top`, the
 * largest with r * r < end, pairs with end - r * r values.  The result is below 2^63. */
static uint64_t divisions_below(uint64_t min_root, uint64_t end, uint64_t top)
{
    if (top < min_root)
        return 0;
    uint64_t low = min_root - 1;
    uint64_t squares = (top * (top + 1) * (2 * top + 1) - low * (low + 1) * (2 * low + 1)) / 6;
    return (top - low) * end - squares;
}

static void count_steps(struct audit *audit, const struct lucky_query *query)
{
    double *steps = audit->catches.steps;
    uint64_t min_root = audit->test.min_root, x = query->x, next = query->next;
    uint64_t root = lucky_root(x);
    double gap = (double)(int64_t)(next - x);
    steps[SLOW_WALK - 1] += gap;
    steps[SLOW_SIEVE - 1] += LUCKY_TABLE_TOP;
    steps[SLOW_ROOTS - 1] += (double)(int64_t)(root > min_root ? root - min_root : 0);
    if (audit->has_ranks && x <= LUCKY_TABLE_TOP)
        steps[SLOW_LIST - 1] += lucky_rank(&audit->ranks, (uint32_t)x);
    if (steps[SLOW_TRIAL - 1] > MOST_BUDGET)
        return;
    uint64_t divisions = divisions_below(min_root, next + 1, lucky_root(next + 1) - 1) -
                         divisions_below(min_root, x, root - 1);
    steps[SLOW_TRIAL - 1] += gap + (double)(int64_t)divisions;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static void note(struct audit *audit, const struct lucky_query *query)
{
    struct lucky_test *test = &audit->test;
    uint64_t x = query->x, next = query->next;
    test->steps_back |= next < test->most_next;
    test->has_lucky |= next == x;
    test->most_x = larger(test->most_x, x);
    test->most_next = larger(test->most_next, next);
    test->widest_gap = larger(test->widest_gap, next - x);
    test->most_printed = larger(test->most_printed, next * (next != x));
    if (x <= LUCKY_TABLE_TOP && !test->has_repeat) {
        test->has_repeat = audit->asked[x / 64] >> x % 64 & 1;
        audit->asked[x / 64] |= UINT64_C(1) << x % 64;
    }
}

static void take_gathered(struct audit *audit)
{
    struct lucky_query *queries = audit->queries, *end = queries + audit->gathered;
    audit->gathered = 0;
    for (struct lucky_query *query = queries; query < end; query++)
        query->root = lucky_largest_root(query->next);
    for (const struct lucky_query *query = queries; query < end; query++) {
        note(audit, query);
        count_steps(audit, query);
    }
    for (uint64_t left = audit->open; left; left &= left - 1) {
        size_t index = (size_t)__builtin_ctzll(left);
        const struct lucky_query *query = queries;
        while (query < end && !lucky_catalog[index].on_query(&audit->test, query))
            query++;
        if (query < end)
            audit->catches.wrong |= mistake_bit(index);
    }
    audit->open &= ~audit->catches.wrong;
}

static void gather(struct audit *audit, uint64_t x, uint64_t next)
{
    audit->queries[audit->gathered++] = (struct lucky_query){.x = x, .next = next};
    if (audit->gathered == GATHERED)
        take_gathered(audit);
}

static void take_number(void *state, uint64_t x)
{
    struct audit *audit = state;
    gather(audit, x, lucky_next(audit->test.min_root, x));
}

static void take_batch(void *state, const struct batch *batch)
{
    struct audit *audit = state;
    if (!audit->map || batch->most > LUCKY_TABLE_TOP) {
        for (size_t i = 0; i < batch->count; i++)
            take_number(audit, batch->values[i]);
        return;
    }
    uint32_t answers[BATCH_CAPACITY];
    memcpy(answers, batch->values, batch->count * sizeof *answers);
    lucky_map_apply(audit->map, answers, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        gather(audit, batch->values[i], larger(answers[i], batch->values[i]));
}

static struct catches end(void *state)
{
    struct audit *audit = state;
    take_gathered(audit);
    for (size_t i = 0; at(i); i++) {
        const struct lucky_mistake *row = &lucky_catalog[i];
        if (row->on_test && !row->on_query && row->on_test(&audit->test))
            audit->catches.wrong |= mistake_bit(i);
    }
    return audit->catches;
}

const struct mistakes lucky_mistakes = {
    .at = at, .begin = begin, .number = take_number, .batch = take_batch, .end = end};
