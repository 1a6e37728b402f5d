#include "base/table.h"

#include <assert.h>
#include <stdlib.h>

#include "base/fingerprint.h"
#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

struct table_cell {
    uint32_t hash;
    uint32_t number_plus_one; /* 0 in an empty cell */
};

uint32_t table_hash(const void *key, size_t length)
{
    return (uint32_t)fingerprint_of(key, length).low;
}

static void place(struct table_cell *cells, size_t capacity, struct table_cell cell)
{
    size_t at = cell.hash & (capacity - 1);
    while (cells[at].number_plus_one > 0)
        at = (at + 1) & (capacity - 1);
    cells[at] = cell;
}

static void grow(struct table *table)
{
    size_t capacity = table->capacity > 0 ? 2 * table->capacity : FIRST_CAPACITY;
    struct table_cell *cells = xcalloc(capacity, sizeof *cells);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->cells[i].number_plus_one > 0)
            place(cells, capacity, table->cells[i]);
    free(table->cells);
    table->cells = cells;
    table->capacity = capacity;
}

void table_add(struct table *table, uint32_t hash, uint32_t number)
{
    assert(number != TABLE_ABSENT);
    /* A search ends at an empty cell, so a quarter are kept empty. */
    if (4 * table->count >= 3 * table->capacity)
        grow(table);
    place(table->cells, table->capacity, (struct table_cell){hash, number + 1});
    table->count++;
}

struct table_search table_search(const struct table *table, uint32_t hash)
{
    return (struct table_search){table, hash, hash};
}

uint32_t table_next(struct table_search *search)
{
    const struct table *table = search->table;
    while (table->capacity > 0) {
        struct table_cell cell = table->cells[search->at++ & (table->capacity - 1)];
        if (cell.number_plus_one == 0)
            break;
        if (cell.hash == search->hash)
            return cell.number_plus_one - 1;
    }
    return TABLE_ABSENT;
}

void table_free(struct table *table)
{
    free(table->cells);
    *table = (struct table){0};
}
