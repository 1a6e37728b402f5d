/* Makes up one test, a line at a time.  Its bytes depend only on the recipe and the test's number:
 * all arithmetic is on 64-bit integers, and no expression draws two random numbers, whose order C
 * would leave to the compiler. */
#ifndef LUCKYPIPE_PROBLEM_GENERATOR_H
#define LUCKYPIPE_PROBLEM_GENERATOR_H

#include "problem/draw/draw.h"

struct recipe {
    const struct problem *problem;
    uint64_t seed;
    uint64_t tests;
    uint64_t queries; /* in every test; 0 lets each test choose */
};

/* The most that one call of a problem's generate_header or generate_item writes. */
enum { GENERATOR_LINE_BYTES = DRAW_MAX_LENGTH + 64 };

struct generator {
    const struct recipe *recipe;
    uint64_t test; /* from 0 */
    uint64_t random;
    bool started;
    uint64_t item, items; /* generate_header sets the latter */
    union {
        struct {
            uint64_t a, top;
        } lucky;
        struct {
            uint64_t wins, losses; /* still to come */
            size_t length;
            char base[DRAW_MAX_LENGTH];
        } draw;
    };
    size_t taken, length;
    char line[GENERATOR_LINE_BYTES];
};

void generator_start(struct generator *generator, const struct recipe *recipe, uint64_t test);

/* Returns less than `length` only at the end of the test. */
size_t generator_read(struct generator *generator, char *out, size_t length);

/* For problems: a number from least to most, both included. */
uint64_t generator_between(struct generator *generator, uint64_t least, uint64_t most);

/* For problems: sets the number of items, which the recipe may overrule. */
void generator_plan_items(struct generator *generator, uint64_t items);

/* For problems: writes a number and the separator after it. */
char *generator_put(char *out, uint64_t value, char separator);

#endif
