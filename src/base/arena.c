#include "base/arena.h"

#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Blocks double, so that a small arena stays small. */
enum { FIRST_BLOCK_BYTES = 256, LARGEST_BLOCK_BYTES = 64 << 10 };

struct arena_block {
    struct arena_block *older;
    size_t size;
    uint64_t words[];
};

void *arena_take(struct arena *arena, size_t size)
{
    size = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    struct arena_block *block = arena->newest;
    if (!block || size > block->size - arena->used) {
        size_t room = block ? size_min(2 * block->size, LARGEST_BLOCK_BYTES) : FIRST_BLOCK_BYTES;
        room = room > size ? room : size;
        block = calloc(1, sizeof *block + room);
        if (!block)
            return NULL;
        block->older = arena->newest;
        block->size = room;
        *arena = (struct arena){.newest = block};
    }
    arena->used += size;
    return (char *)block->words + arena->used - size;
}

char *arena_copy(struct arena *arena, const char *text)
{
    char *copy = arena_take(arena, strlen(text) + 1);
    if (copy)
        stpcpy(copy, text);
    return copy;
}

void arena_free(struct arena *arena)
{
    for (struct arena_block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
