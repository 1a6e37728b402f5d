#include "run/search/bisection.h"

#include <stdlib.h>

/* Round numbers are 1, 2, 3 and 5 times a power of ten, their negatives, and 0. */
enum { ROUND_ABOVE_ZERO = 4 * 18 + 3, ROUND_NUMBERS = 2 * ROUND_ABOVE_ZERO + 1 };

/* Returns the round number of this rank, where 0 has the rank 0. */
static int64_t round_number(int rank)
{
    if (rank == 0)
        return 0;
    int64_t value = (const int64_t[]){1, 2, 3, 5}[(abs(rank) - 1) % 4];
    for (int tens = (abs(rank) - 1) / 4; tens > 0; tens--)
        value *= 10;
    return rank < 0 ? -value : value;
}

/* Lists the round numbers that lie between two values, from `from` on, and returns their count. */
static size_t list_round_numbers(int64_t from, int64_t to, int64_t list[ROUND_NUMBERS])
{
    int sign = to < from ? -1 : 1;
    size_t count = 0;
    for (int rank = -ROUND_ABOVE_ZERO; rank <= ROUND_ABOVE_ZERO; rank++)
        if (round_number(rank) > sign * from && round_number(rank) < sign * to)
            list[count++] = sign * round_number(rank);
    return count;
}

int64_t bisect_bound(int64_t valid, int64_t invalid, bool (*holds)(void *context, int64_t value),
                     void *context)
{
    int64_t numbers[ROUND_NUMBERS], step = invalid < valid ? -1 : 1;
    for (size_t first = 0, end = list_round_numbers(valid, invalid, numbers); first < end;) {
        size_t middle = first + (end - first) / 2;
        if (holds(context, numbers[middle])) {
            valid = numbers[middle];
            first = middle + 1;
        } else {
            invalid = numbers[middle];
            end = middle;
        }
    }

    /* The bound is most likely the last valid round number, or one short of the next. */
    if (valid + step == invalid || valid == invalid || !holds(context, valid + step))
        return valid;
    valid += step;
    if (valid + step != invalid && holds(context, invalid - step))
        return invalid - step;

    for (int64_t middle; (middle = valid + (invalid - valid) / 2) != valid;) {
        if (holds(context, middle))
            valid = middle;
        else
            invalid = middle;
    }
    return valid;
}
