/* The one comparator.  It reads two texts side by side under a comparison, in constant memory, and
 * gives their first difference.  Forms are only a fast way to learn that it would find none. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_COMPARATOR_H
#define LUCKYPIPE_PACKAGE_COMPARE_COMPARATOR_H

#include "base/escape.h"
#include "package/compare/comparison.h"

#include <sys/types.h>

/* Some bytes or, without them, part of a file, which other threads may read meanwhile. */
struct text_range {
    const char *bytes;
    int fd;
    uint64_t start, length;
    /* If set, each byte of `from` is read as the one in the same place in `to`. */
    const char *from, *to;

    /* The comparator sets the rest, which start as zeros. */
    uint64_t read;
    bool has_failed; /* to read the file; the cause is in errno */
    uint64_t window_start, window_length;
    char window[4096];
};

struct difference {
    uint64_t line, right_line;    /* in the text that was found, and in the right one */
    bool has_archived, has_right; /* false for the one that has ended */
    struct excerpt archived, right;
};

/* Returns false if the comparison accepts `found`.  The difference holds the two tokens, or else
 * the two runs of blanks.  With `by_line`, which suits a right text with a line for each query, it
 * holds that line and what stands in its place. */
bool comparator_differs(struct text_range *right, struct text_range *found,
                        const struct comparison *comparison, bool by_line,
                        struct difference *difference);

/* Of the right tokens, how many are found in the same place, in any letter case. */
struct agreement {
    uint64_t words, numbers;
};
struct agreement comparator_count(struct text_range *right, struct text_range *found);

/* Of the right lines that are not empty, the share that is found in the same place; 0 if more lines
 * are found. */
double comparator_share_of_lines(struct text_range *right, struct text_range *found);

/* The query that differs; 0 unless there is a problem, and it answers each on a line of its own. */
uint64_t difference_query(const struct difference *difference, const struct problem *problem);

enum { DIFFERENCE_TEXT_BYTES = 2 * EXCERPT_TEXT_BYTES + 256 };

/* "wrong answer to query 3: expected ...".  The problem may be NULL.  Returns `text`. */
const char *difference_text(const struct difference *difference, const struct problem *problem,
                            char text[DIFFERENCE_TEXT_BYTES]);

#endif
