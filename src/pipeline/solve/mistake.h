/* A problem's catalog of typical mistakes. audit reports which of them the tests catch.
 *
 * A mistake stands for a program that is right except for that one thing.  The catalog does not run
 * the program, but works out whether it would fail. tests/support has the programs themselves, and
 * audit.test checks that they agree with the catalog. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_MISTAKE_H
#define LUCKYPIPE_PIPELINE_SOLVE_MISTAKE_H

#include "pipeline/solve/problem.h"

enum { MISTAKE_LIMIT = 64, SLOW_LIMIT = 5 };

/* A step is one turn of a slow method's inner loop, or 16 bytes copied or scanned.  A test's budget
 * of steps follows its time limit, between these bounds.  For every slow method, some valid test
 * needs more than MOST_BUDGET. */
#define STEPS_PER_SECOND 1e9
#define LEAST_BUDGET 2e7
#define MOST_BUDGET 1e10

struct mistake {
    const char *name;
    const char *description; /* one line */
    /* A valid test that catches it.  "[3 ab]" stands for "ababab", and may be nested. */
    const char *counterexample;
    /* For a method that is right but too slow: its index in catches.steps, plus one. */
    unsigned slow;
    const char *only_for; /* the name of one of the problems that share the catalog; NULL for all */
};

/* Which mistakes one test catches.  It is meaningless for a test that breaks the statement's
 * bounds. */
struct catches {
    uint64_t wrong; /* bit i: mistake i gives a wrong answer, or overruns an array */
    double steps[SLOW_LIMIT];
};

/* A parser with the option `audits` calls these in place of the problem's own. */
struct mistakes {
    /* Returns the mistake at an index, or NULL after the last. */
    const struct mistake *(*at)(size_t index);

    /* Gets a prepared header that still has its string.  Returns the state, which free() releases.
     */
    void *(*begin)(const struct setup *setup);
    /* For items that are numbers. */
    void (*number)(void *state, uint64_t value);
    void (*batch)(void *state, const struct batch *batch);
    /* For items that are strings: the pieces of one, and then its end. */
    void (*piece)(void *state, const char *text, size_t length);
    void (*end_string)(void *state);
    struct catches (*end)(void *state);
};

/* Returns the problem's mistakes, as bits. */
uint64_t mistakes_of(const struct problem *problem);

/* Returns the mistakes that a test catches under its time limit, as bits. */
uint64_t mistakes_caught(const struct problem *problem, const struct catches *catches,
                         double seconds);

/* Appends the text of the test that catches a mistake. */
void mistake_write_counterexample(const struct mistake *mistake, struct buffer *text);

/* Returns the bit of the mistake at an index. */
static inline uint64_t mistake_bit(size_t index)
{
    return UINT64_C(1) << index;
}

#endif
