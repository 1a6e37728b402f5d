/* The table, the map and the search past the table, against the definition. */
#include "pipeline/solve/lucky/lucky_table.h"

#include "../support/tap.h"
#include "base/array.h"
#include "pipeline/solve/kernels/kernel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next[LUCKY_TABLE_TOP + 2], mapped[LUCKY_TABLE_TOP + 1];

static void sieve(uint64_t a)
{
    memset(next, 0, sizeof next);
    for (uint32_t r = 1; r * r <= LUCKY_TABLE_TOP; r++)
        for (uint32_t multiple = r * r; (uint64_t)r * r >= a && multiple <= LUCKY_TABLE_TOP;
             multiple += r * r)
            next[multiple] = multiple;
    for (uint32_t x = LUCKY_TABLE_TOP; x > 0; x--)
        next[x] = next[x] ? x : next[x + 1];
}

static void every_x_at_a_spread_of_a(void)
{
    static const uint64_t spread[] = {1,    2,     4,      5,      10,     99,      100,    101,
                                      4097, 65536, 250001, 998001, 998002, 1000000, 1002001};
    for (size_t i = 0; i < COUNT_OF(spread); i++) {
        uint64_t a = spread[i], root = lucky_root(a);
        sieve(a);
        for (uint32_t x = 1; x <= LUCKY_TABLE_TOP; x++)
            mapped[x] = x;
        struct lucky_map *map = lucky_map_new(root);
        size_t lucky = lucky_map_apply(map, mapped + 1, LUCKY_TABLE_TOP);
        free(map);
        for (uint32_t x = 1; x <= LUCKY_TABLE_TOP; x++) {
            REQUIRE(lucky_next(root, x) == next[x], "a=%" PRIu64 " x=%u", a, x);
            REQUIRE(mapped[x] == (next[x] == x ? 0 : next[x]), "a=%" PRIu64 " x=%u", a, x);
            lucky -= next[x] == x;
        }
        REQUIRE(lucky == 0, "a=%" PRIu64 ": the count is off", a);
    }
}

static uint64_t by_every_square(uint64_t a, uint64_t x)
{
    uint64_t best = UINT64_MAX;
    for (uint64_t r = 1; r * r < best; r++) {
        uint64_t multiple = r * r < a ? best : (x + r * r - 1) / (r * r) * r * r;
        best = multiple < best ? multiple : best;
    }
    return best;
}

static void past_the_table(void)
{
    const uint64_t top = UINT64_C(1000000000000);
    for (int i = 0; i < 2000; i++) {
        uint64_t most = i < 40 ? top : top / 1000;
        uint64_t a = 1 + (random_below(most) >> random_below(32)),
                 x = 1 + (random_below(most) >> random_below(12));
        REQUIRE(lucky_next(lucky_root(a), x) == by_every_square(a, x), "a=%" PRIu64 " x=%" PRIu64,
                a, x);
    }
    const uint64_t edges[] = {1,       2,  LUCKY_TABLE_TOP, LUCKY_TABLE_TOP + 1, 999998000002,
                              top - 1, top};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (size_t j = 0; j < COUNT_OF(edges); j++)
            REQUIRE(lucky_next(lucky_root(edges[i]), edges[j]) ==
                        by_every_square(edges[i], edges[j]),
                    "%zu %zu", i, j);
}

/* Where a quotient or a root that is rounded wrongly would show. */
static void beside_large_lucky_numbers(void)
{
    for (int i = 0; i < 100; i++) {
        uint64_t r = 2 + (random_below(999999) >> random_below(12));
        uint64_t lucky = (UINT64_C(999999999999) / r / r) * r * r,
                 a = i % 2 ? r * r : 1 + random_below(r * r);
        REQUIRE(lucky_largest_root(lucky) % r == 0, "%" PRIu64, lucky);
        REQUIRE(lucky_next(lucky_root(a), lucky) == lucky, "a=%" PRIu64 " x=%" PRIu64, a, lucky);
        REQUIRE(lucky_next(lucky_root(a), lucky + 1) == by_every_square(a, lucky + 1),
                "a=%" PRIu64 " x=%" PRIu64, a, lucky + 1);
    }
}

static void roots_round_up(void)
{
    for (uint64_t r = 2; r <= 1000000; r++)
        REQUIRE(lucky_root(r * r - 1) == r && lucky_root(r * r) == r &&
                    lucky_root(r * r + 1) == r + 1,
                "%" PRIu64, r);
}

int main(void)
{
    kernel_select(NULL, &(struct error){0});
    RUN(every_x_at_a_spread_of_a);
    for (size_t i = 0; kernels[i]; i++) {
        if (!kernels[i]->usable())
            continue;
        kernel = kernels[i];
        tap_run(past_the_table, "past_the_table", kernel->name);
        tap_run(beside_large_lucky_numbers, "beside_large_lucky_numbers", kernel->name);
    }
    RUN(roots_round_up);
    return tap_done();
}
