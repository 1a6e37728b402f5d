/* Finds the bound of a range, by asking about single values. */
#ifndef LUCKYPIPE_RUN_SEARCH_BISECTION_H
#define LUCKYPIPE_RUN_SEARCH_BISECTION_H

#include <stdbool.h>
#include <stdint.h>

/* Returns the last value from `valid` towards `invalid` for which `holds` is true, if that changes
 * only once between them.  Round numbers are tried first, since most bounds are round. */
int64_t bisect_bound(int64_t valid, int64_t invalid, bool (*holds)(void *context, int64_t value),
                     void *context);

#endif
