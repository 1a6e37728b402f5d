/* The comparator.  It reads two texts in step under a comparison, in constant memory, and gives
 * their first difference.  Forms (form.h) are only a fast way to learn that it would find none. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_COMPARATOR_H
#define LUCKYPIPE_PACKAGE_COMPARE_COMPARATOR_H

#include "base/escape.h"
#include "package/compare/comparison.h"

#include <sys/types.h>

/* A text to compare: `bytes` or, if that is NULL, part of a file, which other threads may also
 * read. */
struct text_range {
    const char *bytes;
    int fd;
    uint64_t start, length;
    /* If set, each byte in `from` is read as the byte at the same index in `to`. */
    const char *from, *to;

    /* The comparator sets the rest, which start as zeros. */
    uint64_t read;
    bool has_failed; /* the file could not be read; the cause is in errno */
    uint64_t window_start, window_length;
    char window[4096];
};

struct difference {
    uint64_t line, right_line;    /* in the text that was found, and in the right one */
    bool has_archived, has_right; /* false for a text that has ended */
    struct excerpt archived, right;
};

/* Returns false if the comparison accepts `found`.  Otherwise *difference holds the two tokens or
 * the two runs of whitespace.  With `by_line`, which suits a right text with a line for each query,
 * it holds the two lines instead. */
bool comparator_differs(struct text_range *right, struct text_range *found,
                        const struct comparison *comparison, bool by_line,
                        struct difference *difference);

/* How many of the right tokens are found at the same position, ignoring letter case. */
struct agreement {
    uint64_t words, numbers;
};

/* Counts the tokens in which two texts agree. */
struct agreement comparator_count(struct text_range *right, struct text_range *found);

/* Returns the share of the right text's non-empty lines that are found at the same position, or 0
 * if `found` has more lines. */
double comparator_share_of_lines(struct text_range *right, struct text_range *found);

/* Returns the number of the query that differs.  Returns 0 if the problem is NULL, or does not
 * answer each query on a line of its own. */
uint64_t difference_query(const struct difference *difference, const struct problem *problem);

enum { DIFFERENCE_TEXT_BYTES = 2 * EXCERPT_TEXT_BYTES + 256 };

/* Writes a message such as "wrong answer to query 3: expected ..." into `text`, and returns it. The
 * problem may be NULL. */
const char *difference_text(const struct difference *difference, const struct problem *problem,
                            char text[DIFFERENCE_TEXT_BYTES]);

#endif
