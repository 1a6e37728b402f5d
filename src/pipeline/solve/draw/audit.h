/* The facts that draw/audit.c works out from a test, and that draw/mistakes.c reads. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_DRAW_AUDIT_H
#define LUCKYPIPE_PIPELINE_SOLVE_DRAW_AUDIT_H

#include "pipeline/solve/draw/draw.h"

#include <limits.h>

struct draw_round {
    const char *text; /* S, with a NUL after it */
    size_t length;
    /* With each character matched as early as possible: how many match, and the place after the
     * last. */
    size_t matched, end;
    const uint32_t *places; /* of the matched characters */
    bool is_won;
};

/* The kinds of character, as bits. */
enum { HAS_SMALL = 1, HAS_CAPITAL = 2, HAS_DIGIT = 4, HAS_SIGN = 8 };

struct draw_test {
    /* Known from the header. */
    uint64_t k, rounds;
    size_t length;
    uint32_t occurrences[UCHAR_MAX + 1];
    const struct subsequence_index *index;

    /* These cover B and the rounds so far. */
    uint64_t played, wins;
    bool won[DRAW_MAX_ROUNDS];
    unsigned kinds;
    size_t longest;  /* the length of the longest S */
    size_t furthest; /* the furthest place in B that a round has reached */
    bool repeats_a_win;

    char base[DRAW_MAX_LENGTH + 1]; /* with a NUL after it */
};

enum draw_slow { SLOW_TABLE = 1, SLOW_STRLEN, SLOW_CUT, SLOW_PLACES };

struct draw_mistake {
    struct mistake mistake;
    /* Whether a program with the mistake counts a round as won.  Each such mistake errs in one
     * direction only, so one wrong round fails the test, and the function is not called again.  It
     * may use *kept from round to round, which starts at 0. */
    bool (*wins)(const struct draw_test *test, const struct draw_round *round, size_t *kept);
    /* For the other mistakes: whether the program fails on the test.  Called at the end. */
    bool (*fails)(const struct draw_test *test);
};

/* The mistakes.  The last row has no name. */
extern const struct draw_mistake draw_catalog[];

#endif
