#include "pipeline/solve/draw/subsequence.h"

#include "base/array.h"

#include <limits.h>
#include <stdlib.h>

/* The base is cut into blocks of 64 characters.  Each block has a row with a column per symbol;
 * column 0 stands for every symbol that the base lacks.  One empty row follows the last. */
struct subsequence_index {
    uint8_t column[UCHAR_MAX + 1];
    size_t width, blocks;
    uint32_t *next;   /* the first later block that holds the symbol, or 0 */
    uint64_t masks[]; /* where in the block the symbol stands */
};

struct subsequence_index *subsequence_index_new(const char *base, size_t length)
{
    const unsigned char *symbols = (const unsigned char *)base;
    struct subsequence_index shape = {.width = 1, .blocks = (length + 63) / 64};
    for (size_t i = 0; i < length; i++)
        shape.column[symbols[i]] = 1;
    for (size_t symbol = 0; symbol <= UCHAR_MAX; symbol++)
        if (shape.column[symbol])
            shape.column[symbol] = (uint8_t)shape.width++;

    size_t width = shape.width, cells = (shape.blocks + 1) * width;
    struct subsequence_index *index =
        calloc(1, sizeof *index + cells * (sizeof *index->masks + sizeof *index->next));
    if (!index)
        return NULL;
    *index = shape;
    index->next = (uint32_t *)(index->masks + cells);

    for (size_t block = shape.blocks; block-- > 0;) {
        uint64_t *row = index->masks + block * width, bit = 1;
        for (size_t i = 64 * block, end = size_min(length, i + 64); i < end; i++, bit <<= 1)
            row[shape.column[symbols[i]]] |= bit;
        if (block == 0)
            break;
        uint32_t *later = index->next + block * width, *here = later - width;
        for (size_t column = 0; column < width; column++) {
            uint32_t beyond = later[column]; /* loaded in any case, so that there is no branch */
            here[column] = row[column] ? (uint32_t)block : beyond;
        }
    }
    return index;
}

size_t subsequence_find(const struct subsequence_index *index, size_t from, char symbol)
{
    size_t column = index->column[(unsigned char)symbol], cell = from / 64 * index->width + column;
    uint64_t places = index->masks[cell] >> from % 64;
    if (places)
        return from + (size_t)__builtin_ctzll(places);
    size_t block = index->next[cell];
    if (block == 0)
        return SUBSEQUENCE_ABSENT;
    return 64 * block + (size_t)__builtin_ctzll(index->masks[block * index->width + column]);
}

/* Returns how many match.  Without `found`, which is constant in each caller, it notes no places.
 */
static inline __attribute__((always_inline)) size_t follow(const struct subsequence_index *index,
                                                           struct cursor *cursor, const char *text,
                                                           size_t length, uint32_t *found)
{
    const size_t width = index->width;
    size_t block = cursor->block;
    const uint64_t *row = index->masks + block * width;
    uint64_t unused = ~cursor->used;
    for (size_t i = 0; i < length; i++) {
        size_t column = index->column[(unsigned char)text[i]];
        uint64_t places = row[column] & unused;
        if (!places) {
            /* Nearly always the next block will do, which keeps the skip table out of the cache. */
            if (row[width + column]) {
                row += width;
                block++;
            } else {
                block = index->next[(size_t)(row - index->masks) + column];
                if (block == 0)
                    return i;
                row = index->masks + block * width;
            }
            places = row[column];
        }
        if (found)
            found[i] = (uint32_t)(64 * block + (size_t)__builtin_ctzll(places));
        /* The first place is taken; x ^ -x has the bits above the lowest one of x. */
        unused = places ^ (0 - places);
    }
    cursor->block = block;
    cursor->used = ~unused;
    return length;
}

void subsequence_match(const struct subsequence_index *index, struct cursor *cursor,
                       const char *text, size_t length)
{
    cursor->lost = cursor->lost || follow(index, cursor, text, length, NULL) < length;
}

size_t subsequence_trace(const struct subsequence_index *index, const char *text, size_t length,
                         uint32_t *places)
{
    return follow(index, &(struct cursor){0}, text, length, places);
}
