/* Finds where an archived answer first departs from the right one. */
#ifndef LUCKYPIPE_CHECK_DIFFERENCE_H
#define LUCKYPIPE_CHECK_DIFFERENCE_H

#include "check/comparison.h"
#include "text/escape.h"

/* The next `left` bytes of a file. */
struct passage {
    FILE *file;
    uint64_t left;
};

/* Where a line of the right answer is `from`, it is taken to be `to`, which is as long. */
struct respelling {
    const char *from, *to; /* NULL for none */
};

struct difference {
    uint64_t line;                /* in the archived answer */
    uint64_t right_line;          /* in the right one */
    bool has_archived, has_right; /* false for the one that has ended */
    struct excerpt archived, right;
};

/* Returns false if there is no difference in the tokens or the lines; a judge's comparison may yet
 * mind some oddity.  The passages are left where the search stopped. */
bool difference_find(struct passage *right, struct passage *archived, struct respelling respelling,
                     const struct comparison *comparison, struct difference *difference);

/* Of a right answer's tokens, how many an archived one has in the same place, in any letter case.
 */
struct agreement {
    uint64_t words, numbers;
};
struct agreement difference_count(struct passage *right, struct passage *archived);

/* The query that differs; 0 unless there is a problem, and it answers each on a line of its own. */
uint64_t difference_query(const struct difference *difference, const struct problem *problem);

enum { DIFFERENCE_TEXT_BYTES = 2 * EXCERPT_TEXT_BYTES + 256 };

/* "wrong answer to query 3: expected ...".  The problem may be NULL.  Returns `text`. */
const char *difference_text(const struct difference *difference, const struct problem *problem,
                            char text[DIFFERENCE_TEXT_BYTES]);

#endif
