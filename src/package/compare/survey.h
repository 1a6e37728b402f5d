/* How good a dataset is: what the valid tests of one problem cover. */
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

void survey_add(struct survey *survey, const struct problem *problem, const struct tally *tally);
void survey_merge(struct survey *survey, const struct survey *other);

/* Puts the survey into words, a line at a time. */
void survey_describe(const struct survey *survey, const struct problem *problem,
                     void (*say)(void *context, const char *line), void *context);

/* The same, without the lines on variables. */
void survey_describe_kinds(const struct survey *survey, const struct problem *problem,
                           void (*say)(void *context, const char *line), void *context);

#endif
