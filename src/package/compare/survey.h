/* Summarizes what the valid tests of one problem cover: ranges, subtasks and kinds of answer. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_SURVEY_H
#define LUCKYPIPE_PACKAGE_COMPARE_SURVEY_H

#include "pipeline/solve/problem.h"

/* All zeros is an empty survey. */
struct survey {
    uint64_t tests;
    unsigned kinds;
    struct range seen[MAX_VARIABLES]; /* meaningless while there are no tests */
    uint64_t subtasks[MAX_SUBTASKS];
};

/* Adds one valid test. */
void survey_add(struct survey *survey, const struct problem *problem, const struct tally *tally);

/* Adds all the tests of another survey. */
void survey_merge(struct survey *survey, const struct survey *other);

/* Calls `say` with each line of a description of the survey. */
void survey_describe(const struct survey *survey, const struct problem *problem,
                     void (*say)(void *context, const char *line), void *context);

/* Like survey_describe, without the lines about variables. */
void survey_describe_kinds(const struct survey *survey, const struct problem *problem,
                           void (*say)(void *context, const char *line), void *context);

#endif
