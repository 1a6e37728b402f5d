/* Containers that grow as needed.  All zeros is an empty one. */
#ifndef LUCKYPIPE_BASE_BUFFER_H
#define LUCKYPIPE_BASE_BUFFER_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *bytes;
    size_t length, capacity;
};

/* Appends `length` bytes, which may move the buffer's contents. */
void buffer_append(struct buffer *buffer, const char *bytes, size_t length);

/* Frees the bytes, and leaves the buffer empty. */
void buffer_free(struct buffer *buffer);

/* Items of one size, which move when it grows. */
struct vector {
    void *items;
    size_t count, capacity;
};

/* Appends a copy of the item, which has `size` bytes. */
void vector_add(struct vector *vector, const void *item, size_t size);

/* Sorts the items, each of `size` bytes, with qsort. */
void vector_sort(struct vector *vector, size_t size,
                 int (*compare)(const void *left, const void *right));

/* Frees the items, and leaves the vector empty. */
void vector_free(struct vector *vector);

struct strings {
    char **items;
    size_t count, capacity;
};

/* Adds a copy of the text. */
void strings_add(struct strings *strings, const char *text);

/* Adds a copy of each text in `others`. */
void strings_add_all(struct strings *strings, const struct strings *others);

/* Sorts the texts with strcmp. */
void strings_sort(struct strings *strings);

/* Whether the list holds the text.  The list must be sorted. */
bool strings_contain(const struct strings *strings, const char *text);

/* Frees the texts, and leaves the list empty. */
void strings_free(struct strings *strings);

/* Many small allocations that never move and are freed together.  All zeros is an empty arena. */

struct arena {
    struct arena_block *newest;
    size_t used; /* of the newest block */
};

/* Returns `size` zeroed bytes, aligned for pointers and 64-bit numbers. */
void *arena_take(struct arena *arena, size_t size) __attribute__((returns_nonnull));

/* Returns a copy of `size` bytes. */
void *arena_copy_bytes(struct arena *arena, const void *bytes, size_t size);

/* Returns a copy of the text. */
char *arena_copy(struct arena *arena, const char *text);

/* Returns the formatted text, cut to ERROR_BYTES. */
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Frees everything that was taken from the arena, and leaves it empty. */
void arena_free(struct arena *arena);

#endif
