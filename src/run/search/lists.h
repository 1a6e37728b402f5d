/* Guesses which number of an input is the length of which list, so that items can be deleted or
 * repeated and the number still fits.  A wrong guess costs only time, because a validator rejects
 * its result. */
#ifndef LUCKYPIPE_RUN_SEARCH_LISTS_H
#define LUCKYPIPE_RUN_SEARCH_LISTS_H

#include "run/search/tokens.h"

/* The items may be lines, the tokens or the characters of rows, or both at once, as in a square
 * matrix.  Lines and rows may each have one item fewer than the count, as the edges of a tree do.
 */
struct list {
    uint32_t count_token;
    uint32_t length;                 /* that token's value; at least 1 */
    uint32_t first_line, line_count; /* `line_count` is 0 if the items are not lines */
    uint32_t first_row, end_row;     /* of the lines among which the rows are found */
};

/* Returns the guesses, as a vector of struct list that the caller frees. */
struct vector lists_find(const struct tokens *input);

/* Appends a copy of the input to `out`, in which the list has `count` items: the i-th is the old
 * item picks[i].  With `renumbers`, the numbers in it that may be indexes, such as a graph's
 * vertices, are replaced by their ranks. */
void list_rewrite(const struct tokens *input, struct list list, const uint32_t *picks, size_t count,
                  bool renumbers, struct buffer *out);

#endif
