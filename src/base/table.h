/* A hash table of numbers, each of which stands for an item that the caller keeps and compares.
 *
 * The hash has a new random seed in each process, so no input can be crafted with colliding keys.
 * The candidates that a search finds, and their order, thus differ between runs.  Results must not
 * depend on them. */
#ifndef LUCKYPIPE_BASE_TABLE_H
#define LUCKYPIPE_BASE_TABLE_H

#include "base/buffer.h"

#include <stdint.h>

#define TABLE_ABSENT UINT32_MAX

/* All zeros is an empty table. */
struct table {
    struct table_cell *cells;
    size_t count, capacity; /* capacity is 0 or a power of two */
};

struct table_search {
    const struct table *table;
    uint32_t hash;
    size_t at;
};

/* Returns the hash of a key. */
uint32_t table_hash(const void *key, size_t length);

/* Adds a number under a hash. */
void table_add(struct table *table, uint32_t hash, uint32_t number);

/* Starts a search for the numbers that were added under a hash. */
struct table_search table_search(const struct table *table, uint32_t hash);

/* Returns the next number of the search, or TABLE_ABSENT after the last. */
uint32_t table_next(struct table_search *search);

/* Frees the table, and leaves it empty. */
void table_free(struct table *table);

#endif
