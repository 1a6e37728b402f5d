#include "base/buffer.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void buffer_append(struct buffer *buffer, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    if (length > buffer->capacity - buffer->length) {
        size_t capacity = buffer->length + length + buffer->capacity / 2;
        buffer->bytes = xrealloc(buffer->bytes, capacity);
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void vector_add(struct vector *vector, const void *item, size_t size)
{
    if (vector->count == vector->capacity) {
        size_t capacity = 2 * vector->capacity + 4;
        vector->items = xrealloc(vector->items, capacity * size);
        vector->capacity = capacity;
    }
    memcpy((char *)vector->items + size * vector->count++, item, size);
}

void vector_sort(struct vector *vector, size_t size,
                 int (*compare)(const void *left, const void *right))
{
    if (vector->count > 0)
        qsort(vector->items, vector->count, size, compare);
}

void vector_free(struct vector *vector)
{
    free(vector->items);
    *vector = (struct vector){0};
}

void strings_add(struct strings *strings, const char *text)
{
    if (strings->count == strings->capacity) {
        size_t capacity = 2 * strings->capacity + 16;
        strings->items = xrealloc(strings->items, capacity * sizeof *strings->items);
        strings->capacity = capacity;
    }
    strings->items[strings->count++] = xstrdup(text);
}

static int compare(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_add_all(struct strings *strings, const struct strings *others)
{
    for (size_t i = 0; i < others->count; i++)
        strings_add(strings, others->items[i]);
}

void strings_sort(struct strings *strings)
{
    if (strings->count > 0)
        qsort(strings->items, strings->count, sizeof *strings->items, compare);
}

bool strings_contain(const struct strings *strings, const char *text)
{
    return strings->count > 0 &&
           bsearch(&text, strings->items, strings->count, sizeof *strings->items, compare);
}

void strings_free(struct strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){0};
}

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
        block = xcalloc(1, sizeof *block + room);
        block->older = arena->newest;
        block->size = room;
        *arena = (struct arena){.newest = block};
    }
    arena->used += size;
    return (char *)block->words + arena->used - size;
}

void *arena_copy_bytes(struct arena *arena, const void *bytes, size_t size)
{
    return memcpy(arena_take(arena, size), bytes, size);
}

char *arena_copy(struct arena *arena, const char *text)
{
    return arena_copy_bytes(arena, text, strlen(text) + 1);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    return arena_copy(arena, text);
}

void arena_free(struct arena *arena)
{
    for (struct arena_block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
