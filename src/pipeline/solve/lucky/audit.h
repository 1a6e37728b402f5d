/* The facts that lucky/audit.c works out from a test, and that lucky/mistakes.c reads. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_LUCKY_AUDIT_H
#define LUCKYPIPE_PIPELINE_SOLVE_LUCKY_AUDIT_H

#include "pipeline/solve/mistake.h"

#include <stdbool.h>
#include <stdint.h>

struct lucky_query {
    uint64_t x;
    uint64_t next; /* the least lucky number >= x */
    uint64_t root; /* the largest root whose square divides `next`; all others divide this one */
};

struct lucky_test {
    /* Known from the header. */
    uint64_t a, count, min_root;
    uint64_t listed; /* lucky numbers in the table */

    /* These cover the queries so far. */
    uint64_t most_x, most_next, widest_gap, most_printed;
    bool has_lucky, has_repeat; /* has_repeat counts only values in the table */
    bool steps_back;            /* a query's `next` is below an earlier one's */
};

enum lucky_slow { SLOW_WALK = 1, SLOW_TRIAL, SLOW_LIST, SLOW_SIEVE, SLOW_ROOTS };

struct lucky_mistake {
    struct mistake mistake;
    /* Whether a program with the mistake fails on the test.  Called at the end.  If `on_query` is
     * set too, it is called at the start instead, and says whether any query could fail. */
    bool (*on_test)(const struct lucky_test *test);
    bool (*on_query)(const struct lucky_test *test, const struct lucky_query *query);
};

/* The mistakes.  The last row has no name. */
extern const struct lucky_mistake lucky_catalog[];

#endif
