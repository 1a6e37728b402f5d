/* What draw/audit.c works out from a test, for draw/mistakes.c to go by. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_DRAW_AUDIT_H
#define LUCKYPIPE_PIPELINE_SOLVE_DRAW_AUDIT_H

#include "pipeline/solve/draw/draw.h"

#include <limits.h>

struct draw_round {
    const char *text; /* S, with a NUL after it */
    size_t length;
    /* Matching as early as possible: how many match, and the place after the last. */
    size_t matched, end;
    const uint32_t *places; /* of those */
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

    /* Of B and the rounds so far. */
    uint64_t played, wins;
    bool won[DRAW_MAX_ROUNDS];
    unsigned kinds;
    size_t longest;  /* S */
    size_t furthest; /* that a round has read B */
    bool repeats_a_win;

    char base[DRAW_MAX_LENGTH + 1]; /* with a NUL after it */
};

enum draw_slow { SLOW_TABLE = 1, SLOW_STRLEN, SLOW_CUT, SLOW_PLACES };

struct draw_mistake {
    struct mistake mistake;
    /* Whether it takes a round for won.  Each such mistake errs in one direction only, so one wrong
     * round fails the test, and it is then asked no more.  *kept is its own from round to round,
     * and starts at 0. */
    bool (*wins)(const struct draw_test *test, const struct draw_round *round, size_t *kept);
    /* Or whether it fails on the test, asked at the end. */
    bool (*fails)(const struct draw_test *test);
};

/* Ends with a row that has no name. */
extern const struct draw_mistake draw_catalog[];

#endif
