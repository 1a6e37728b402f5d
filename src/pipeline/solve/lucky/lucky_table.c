#include "pipeline/solve/lucky/lucky_table.h"

#include "base/memory.h"
#include "pipeline/solve/kernels/kernel.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    FAN = 16,
    LEVELS = 5,
    SPAN = 1 << 20, /* FAN to the power LEVELS */
};

/* Level 0 holds, for each x, the largest r whose square divides it.  An entry of each further
 * level is the largest of FAN entries below: gaps between lucky numbers reach 999,999, so a
 * search must stride. */
static _Alignas(64) uint16_t storage[SPAN + SPAN / (FAN - 1)];
static uint16_t *levels[LEVELS];

struct lucky_map {
    uint64_t lucky[LUCKY_TABLE_WORDS];  /* a bit per number */
    uint32_t beyond[LUCKY_TABLE_WORDS]; /* the first lucky number in any later word */
};

static void build_table(void)
{
    levels[0] = storage;
    for (size_t root = 1; root <= LUCKY_TABLE_ROOT; root++)
        for (size_t x = root * root; x <= LUCKY_TABLE_TOP; x += root * root)
            storage[x] = (uint16_t)root;

    for (size_t level = 1, below = SPAN; level < LEVELS; level++, below /= FAN) {
        levels[level] = levels[level - 1] + below;
        for (size_t i = 0; i < below / FAN; i++) {
            const uint16_t *group = levels[level - 1] + i * FAN;
            uint16_t most = 0;
            for (size_t j = 0; j < FAN; j++)
                most = group[j] > most ? group[j] : most;
            levels[level][i] = most;
        }
    }
}

static void need_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_table);
}

/* Climbs until an entry at or after x is large enough, then descends into it.  The table's top is
 * lucky for every root, which ends the climb. */
static uint64_t next_in_table(uint64_t min_root, size_t x)
{
    size_t level = 0, i = x;
    while (levels[level][i] < min_root) {
        if (++i % FAN == 0) {
            i /= FAN;
            level++;
        }
    }
    while (level-- > 0)
        for (i *= FAN; levels[level][i] < min_root;)
            i++;
    return i;
}

uint64_t lucky_root(uint64_t value)
{
    uint64_t root = (uint64_t)(int64_t)sqrt((double)(int64_t)value);
    return root + (root * root < value);
}

uint64_t lucky_largest_root(uint64_t value)
{
    if (value <= LUCKY_TABLE_TOP) {
        need_table();
        return storage[value];
    }
    /* Once the factors up to its cube root are gone, at most two primes are left. */
    uint64_t root = 1;
    for (uint64_t factor = 2; factor * factor * factor <= value; factor += 1 + factor % 2) {
        for (bool is_second = false; value % factor == 0; is_second = !is_second) {
            value /= factor;
            root *= is_second ? factor : 1;
        }
    }
    uint64_t rest = lucky_root(value);
    return rest * rest == value ? root * rest : root;
}

static uint32_t counts[LUCKY_TABLE_ROOT + 1];

static void count_lucky(void)
{
    need_table();
    for (size_t x = 1; x <= LUCKY_TABLE_TOP; x++)
        counts[storage[x]]++;
    for (size_t root = LUCKY_TABLE_ROOT; root > 0; root--)
        counts[root - 1] += counts[root];
}

uint64_t lucky_count(uint64_t min_root)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_lucky);
    return min_root <= LUCKY_TABLE_ROOT ? counts[min_root] : 0;
}

void lucky_ranks_fill(struct lucky_ranks *ranks, uint64_t min_root)
{
    need_table();
    kernel->at_least(levels[0], LUCKY_TABLE_WORDS, (uint16_t)min_root, ranks->lucky);
    for (uint32_t word = 0, count = 0; word < LUCKY_TABLE_WORDS; word++) {
        ranks->before[word] = count;
        count += (uint32_t)__builtin_popcountll(ranks->lucky[word]);
    }
}

struct lucky_map *lucky_map_new(uint64_t min_root)
{
    struct lucky_map *map = xmalloc(sizeof *map);
    need_table();
    kernel->at_least(levels[0], LUCKY_TABLE_WORDS, (uint16_t)min_root, map->lucky);
    uint32_t next = 0;
    for (uint32_t word = LUCKY_TABLE_WORDS; word-- > 0;) {
        map->beyond[word] = next;
        if (map->lucky[word])
            next = 64 * word + (uint32_t)__builtin_ctzll(map->lucky[word]);
    }
    return map;
}

size_t lucky_map_apply(const struct lucky_map *map, uint32_t *values, size_t count)
{
    return kernel->next_set_bits(map->lucky, map->beyond, values, count);
}

enum {
    /* The cube root of the largest x, and what rounding up to the kernels' stride adds. */
    TABLE_LENGTH = 10000 + 4 * KERNEL_STRIDE,
    /* With a small a, most queries are settled by the first few roots. */
    FIRST_ROOTS = 2 * KERNEL_STRIDE,
};

static double inverse_squares[TABLE_LENGTH], inverse_roots[TABLE_LENGTH];

static void build_tables(void)
{
    for (int i = 1; i < TABLE_LENGTH; i++) {
        inverse_squares[i] = 1 / ((double)i * i);
        inverse_roots[i] = 1 / sqrt(i);
    }
}

/* A further root or k only adds true candidates, so counts are simply rounded up. */
static size_t in_strides(uint64_t count)
{
    return (size_t)(count + KERNEL_STRIDE - 1) / KERNEL_STRIDE * KERNEL_STRIDE;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Past the table, the answer is the least k * r * r, and either k or r is at most its cube root. */
static uint64_t lucky_next_far(uint64_t min_root, uint64_t x)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
    uint64_t best = UINT64_MAX, root = min_root, cube_root = (uint64_t)cbrt((double)x) + 1;
    for (size_t count = FIRST_ROOTS; root < cube_root && best > x; root += count) {
        count = root == min_root ? count : in_strides(cube_root - root);
        assert(root + count <= TABLE_LENGTH);
        best = least(best, kernel->least_multiple(inverse_squares, root, count, x));
    }
    if (best == x)
        return x;
    size_t count = in_strides((x - 1) / (root * root) + 1);
    assert(1 + count <= TABLE_LENGTH);
    return least(best, kernel->least_square(inverse_roots, count, root, x));
}

uint64_t lucky_next(uint64_t min_root, uint64_t x)
{
    if (x > LUCKY_TABLE_TOP || min_root > LUCKY_TABLE_ROOT)
        return lucky_next_far(min_root, x);
    need_table();
    return next_in_table(min_root, (size_t)x);
}
