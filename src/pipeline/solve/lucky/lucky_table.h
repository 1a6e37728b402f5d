/* Lucky numbers for every a.  A number is lucky when the square of some root >= min_root divides
 * it, where min_root is the square root of a, rounded up.  Safe to call from any thread. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_LUCKY_LUCKY_TABLE_H
#define LUCKYPIPE_PIPELINE_SOLVE_LUCKY_LUCKY_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* The table ends at the first square past the statement's largest x, so for roots up to
 * LUCKY_TABLE_ROOT it holds the answer to every x in it. */
enum {
    LUCKY_TABLE_ROOT = 1001,
    LUCKY_TABLE_TOP = LUCKY_TABLE_ROOT * LUCKY_TABLE_ROOT,
    LUCKY_TABLE_WORDS = LUCKY_TABLE_TOP / 64 + 1
};

/* Returns the least r with r * r >= value, for values below 2^52. */
uint64_t lucky_root(uint64_t value);

/* Returns the least lucky number >= x.  Exact for x from 1 to 10^12 and roots up to 10^6. */
uint64_t lucky_next(uint64_t min_root, uint64_t x);

/* Returns the largest r whose square divides a value from 1 to 2^52. */
uint64_t lucky_largest_root(uint64_t value);

/* Returns how many lucky numbers the table holds. */
uint64_t lucky_count(uint64_t min_root);

struct lucky_ranks {
    uint64_t lucky[LUCKY_TABLE_WORDS];  /* a bit per number */
    uint32_t before[LUCKY_TABLE_WORDS]; /* how many the earlier words hold */
};

/* Fills `ranks` for a min_root of at most LUCKY_TABLE_ROOT. */
void lucky_ranks_fill(struct lucky_ranks *ranks, uint64_t min_root);

/* Returns how many lucky numbers lie below an x in the table. */
static inline uint32_t lucky_rank(const struct lucky_ranks *ranks, uint32_t x)
{
    uint64_t below = ranks->lucky[x / 64] & ((UINT64_C(1) << x % 64) - 1);
    return ranks->before[x / 64] + (uint32_t)__builtin_popcountll(below);
}

/* The table reduced to one min_root.  Making it costs more than a few lookups, and far less than
 * many. */
struct lucky_map;

/* Returns the map for a min_root of at most LUCKY_TABLE_ROOT.  The caller frees it with free(). */
struct lucky_map *lucky_map_new(uint64_t min_root);

/* Replaces each value, from 1 to LUCKY_TABLE_TOP, by 0 if it is lucky and by the next lucky
 * number if not.  Returns how many were lucky. */
size_t lucky_map_apply(const struct lucky_map *map, uint32_t *values, size_t count);

#endif
