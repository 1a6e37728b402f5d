/* A problem's catalog of typical mistakes, which audit holds tests against.
 *
 * A mistake stands for a program that is right but for that one thing.  The catalog does not run
 * it, but works out whether it would fail.  tests/support has the programs themselves, and
 * audit.test holds the two together. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_MISTAKE_H
#define LUCKYPIPE_PIPELINE_SOLVE_MISTAKE_H

#include "pipeline/solve/problem.h"

enum { MISTAKE_LIMIT = 64, SLOW_LIMIT = 5 };

/* A step is one turn of a slow method's inner loop, or 16 bytes copied or scanned.  A test's budget
 * follows its time limit, between these bounds.  Every slow method can be driven past the most. */
#define STEPS_PER_SECOND 1e9
#define LEAST_BUDGET 2e7
#define MOST_BUDGET 1e10

struct mistake {
    const char *name;
    const char *description; /* one line */
    /* A valid test that catches it.  "[3 ab]" stands for "ababab", and may be nested. */
    const char *witness;
    /* For a method that is right but too slow: its place in catches.steps, plus one. */
    unsigned slow;
    const char *only_for; /* the name of one of the problems that share the catalog; NULL for all */
};

/* What one test does to a catalog's mistakes.  It means nothing for a test that breaks the
 * statement's bounds. */
struct catches {
    uint64_t wrong; /* bit i: mistake i gives a wrong answer, or overruns an array */
    double steps[SLOW_LIMIT];
};

/* A parser with the option `audits` calls these in place of the problem's own. */
struct mistakes {
    /* NULL after the last. */
    const struct mistake *(*at)(size_t index);

    /* Gets a prepared header that still has its string.  Returns one allocation, or NULL. */
    void *(*begin)(const struct setup *setup);
    /* For items that are numbers. */
    void (*number)(void *state, uint64_t value);
    void (*batch)(void *state, const struct batch *batch);
    /* For items that are strings: the pieces of one, and then its end. */
    void (*piece)(void *state, const char *text, size_t length);
    void (*end_string)(void *state);
    struct catches (*end)(void *state);
};

/* The problem's mistakes, as bits. */
uint64_t mistakes_of(const struct problem *problem);

/* Those of them that a test catches, given its time limit. */
uint64_t mistakes_caught(const struct problem *problem, const struct catches *catches,
                         double seconds);

/* Appends the witness's text.  Returns false when memory runs out. */
void mistake_write_witness(const struct mistake *mistake, struct buffer *text);

static inline uint64_t mistake_bit(size_t index)
{
    return UINT64_C(1) << index;
}

#endif
