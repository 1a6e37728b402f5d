/* Many small allocations that never move and are freed together.  All zeros is an empty arena. */
#ifndef LUCKYPIPE_BASE_ARENA_H
#define LUCKYPIPE_BASE_ARENA_H

#include <stddef.h>

struct arena {
    struct arena_block *newest;
    size_t used; /* of the newest block */
};

/* Returns zeroed memory, aligned for pointers and 64-bit numbers; NULL when memory runs out. */
void *arena_take(struct arena *arena, size_t size);
char *arena_copy(struct arena *arena, const char *text);
void arena_free(struct arena *arena);

#endif
