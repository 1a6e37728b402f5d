/* Shared by the two lucky-number problems and their generator. */
#ifndef LUCKYPIPE_PROBLEM_LUCKY_LUCKY_H
#define LUCKYPIPE_PROBLEM_LUCKY_LUCKY_H

#include "problem/problem.h"

enum { LUCKY_A, LUCKY_N, LUCKY_X };

/* The first subtask bounds a, N and x; the second bounds a and x. */
enum { LUCKY_SMALL = 100, LUCKY_MEDIUM = 1000000 };

char *lucky_generate_header(struct generator *generator, char *out);
char *lucky_generate_item(struct generator *generator, char *out);

#endif
