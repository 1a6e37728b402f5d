/* Calls a grader of Kattis's legacy format.  It reads a line "VERDICT SCORE" for each test or
 * subgroup of a group, and prints one such line for the group. */
#ifndef LUCKYPIPE_RUN_EVALUATE_GRADER_H
#define LUCKYPIPE_RUN_EVALUATE_GRADER_H

#include "run/evaluate/testcase.h"

struct grader_request {
    const char *arguments; /* or NULL */
    const struct grade *children;
    size_t count;
    struct bounds bounds;
};

/* Sets `grade`, or else returns why the grader has failed.  The caller frees that text. */
char *call_grader(struct runner *runner, const struct built_program *grader,
                  const struct grader_request *request, struct grade *grade, struct error *error);

#endif
