/* Finds where an archived answer first departs from the right one. */
#ifndef LUCKYPIPE_CHECK_DIFFERENCE_H
#define LUCKYPIPE_CHECK_DIFFERENCE_H

#include "check/normal.h"
#include "text/escape.h"

/* The next `left` bytes of a file. */
struct passage {
    FILE *file;
    uint64_t left;
    char first_letter; /* if set, respells the word that opens a line of a right answer */
};

struct difference {
    uint64_t line;                /* in the archived answer */
    uint64_t query;               /* the line of the right answer; 0 where that means nothing */
    bool has_archived, has_right; /* false for the one that has ended */
    struct excerpt archived, right;
};

/* Returns false if the comparison accepts the archived answer. */
bool difference_find(struct passage right, struct passage archived, enum compare_mode mode,
                     struct difference *difference);

#endif
