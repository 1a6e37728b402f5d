/* Generates one test, a line at a time.  Its bytes depend only on the recipe and the test's number:
 * all arithmetic is on 64-bit integers, and no expression draws two random numbers, whose order C
 * would leave to the compiler. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_GENERATOR_H
#define LUCKYPIPE_PIPELINE_SOLVE_GENERATOR_H

#include "pipeline/solve/problem.h"

struct recipe {
    const struct problem *problem;
    uint64_t seed;
    uint64_t tests;
    uint64_t queries; /* in every test; 0 lets each test choose */
    bool is_strong;
};

struct generator {
    const struct recipe *recipe;
    uint64_t test; /* from 0 */
    uint64_t random;
    bool started;
    uint64_t item, items; /* generate_header sets `items` */
    void *state;          /* the problem's: generator_state_bytes of it, not cleared */
    char *line; /* one call of generate_header or generate_item writes up to generator_line_bytes */
    size_t taken, length;
    max_align_t storage[];
};

/* Returns a generator for one test of the recipe.  The caller frees it with free(). */
struct generator *generator_new(const struct recipe *recipe, uint64_t test);

/* Reads the next bytes of the test.  Returns less than `length` only at its end. */
size_t generator_read(struct generator *generator, char *out, size_t length);

/* For problems: returns a random number from least to most, both included. */
uint64_t generator_between(struct generator *generator, uint64_t least, uint64_t most);

/* For problems: returns a random number from 1 to most, with each order of magnitude equally
 * likely. */
uint64_t generator_any_magnitude(struct generator *generator, uint64_t most);

/* For problems: sets the number of items, unless the recipe fixes it. */
void generator_plan_items(struct generator *generator, uint64_t items);

/* For problems: writes a number and the separator after it, and returns the end. */
char *generator_put(char *out, uint64_t value, char separator);

#endif
