#ifndef LUCKYPIPE_BASE_ARRAY_H
#define LUCKYPIPE_BASE_ARRAY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns the smaller of two sizes. */
static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
