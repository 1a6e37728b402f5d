/* Shared by lucky-draw and its generator. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_DRAW_DRAW_H
#define LUCKYPIPE_PIPELINE_SOLVE_DRAW_DRAW_H

#include "pipeline/solve/generator.h"
#include "pipeline/solve/mistake.h"
#include "pipeline/solve/problem.h"

enum { DRAW_B, DRAW_K, DRAW_T, DRAW_S };

/* The statement's bounds on |B| and |S|, and on K and T. */
enum { DRAW_MAX_LENGTH = 100000, DRAW_MAX_ROUNDS = 100 };

/* The problem lucky-draw. */
extern const struct problem problem_lucky_draw;

/* Its statement, for convert. */
extern const struct statement draw_statement;

/* Its generator for generate --strong. */
extern const struct strong_generator draw_strong;

/* Its catalog of mistakes, for audit. */
extern const struct mistakes draw_mistakes;

struct draw_generator {
    uint64_t wins, losses; /* still to come */
    size_t length;
    char base[DRAW_MAX_LENGTH + 1];
    /* The rest are for strong tests. */
    unsigned order;
    uint64_t first_kind;
};

/* Writes the header of a generated test, and returns its end. */
char *draw_generate_header(struct generator *generator, char *out);

/* Writes the next round of a generated test, and returns its end. */
char *draw_generate_item(struct generator *generator, char *out);

/* Writes an S that wins, for a strong test, and returns its length.  `kind` may be any number. */
size_t draw_put_win(struct generator *generator, uint64_t kind, char *out);

#endif
