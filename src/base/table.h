/* A hash table of numbers, which stand for items that the caller keeps and compares.
 *
 * The hash is salted afresh in each process, so no input can be made of keys that collide.  Which
 * candidates a search meets, and in what order, thus differs between runs: results must not
 * depend on it. */
#ifndef LUCKYPIPE_BASE_TABLE_H
#define LUCKYPIPE_BASE_TABLE_H

#include "base/buffer.h"

#include <stdint.h>

#define TABLE_ABSENT UINT32_MAX

/* All zeros is an empty table. */
struct table {
    struct table_cell *cells;
    size_t count, capacity; /* the latter is 0 or a power of two */
};

struct table_search {
    const struct table *table;
    uint32_t hash;
    size_t at;
};

uint32_t table_hash(const void *key, size_t length);

/* Returns false when memory runs out. */
void table_add(struct table *table, uint32_t hash, uint32_t number);

/* table_next gives each number that was added with the hash, and then TABLE_ABSENT. */
struct table_search table_search(const struct table *table, uint32_t hash);
uint32_t table_next(struct table_search *search);

void table_free(struct table *table);

#endif
