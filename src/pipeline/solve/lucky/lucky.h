/* Shared by the two lucky-number problems and their generator. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_LUCKY_LUCKY_H
#define LUCKYPIPE_PIPELINE_SOLVE_LUCKY_LUCKY_H

#include "pipeline/solve/generator.h"
#include "pipeline/solve/mistake.h"
#include "pipeline/solve/problem.h"

enum { LUCKY_A, LUCKY_N, LUCKY_X };

/* The first subtask bounds a, N and x; the second bounds a and x. */
enum { LUCKY_SMALL = 100, LUCKY_MEDIUM = 1000000 };

/* The most queries that lucky-number's statement allows. */
enum { LUCKY_MOST_QUERIES = 200000 };

#define LUCKY_TRANSFORM_NAME "lucky-transform"

/* The problems lucky-number and lucky-transform. */
extern const struct problem problem_lucky_number, problem_lucky_transform;

/* Their statements, for convert. */
extern const struct statement lucky_number_statement, lucky_transform_statement;

/* Their generators for generate --strong. */
extern const struct strong_generator lucky_number_strong, lucky_transform_strong;

/* Their catalog of mistakes, for audit. */
extern const struct mistakes lucky_mistakes;

enum { LUCKY_LINE_BYTES = 64 };

struct lucky_generator {
    uint64_t a, top; /* `top` bounds x */
    /* The rest are for strong tests. */
    unsigned style;
    uint64_t top_at; /* the query that is to be `top`, if any */
    uint64_t last;
};

/* Writes the header of a generated test, and returns its end. */
char *lucky_generate_header(struct generator *generator, char *out);

/* Writes the next query of a generated test, and returns its end. */
char *lucky_generate_item(struct generator *generator, char *out);

#endif
