/* How good a dataset is: what its valid tests cover. */
#ifndef LUCKYPIPE_CHECK_SURVEY_H
#define LUCKYPIPE_CHECK_SURVEY_H

#include "container/catalog.h"
#include "problem/problem.h"

struct coverage {
    uint64_t tests;
    unsigned verdicts;
    struct range seen[MAX_VARIABLES]; /* meaningless while there are no tests */
    uint64_t subtasks[MAX_SUBTASKS];
};

/* All zeros is an empty survey. */
struct survey {
    struct coverage problems[PROBLEM_COUNT];
};

/* Adds the values of a valid test, and notes its subtask in the member. */
void survey_add(struct survey *survey, struct member *member, const struct tally *tally);
void survey_merge(struct survey *survey, const struct survey *other);

/* Counts the subtasks, links included, and makes the partner of each repeated input its first
 * occurrence.  The members' digests must be those of their content. */
bool survey_finish(struct survey *survey, struct catalog *catalog, struct error *error);

/* Puts the survey into words, a line at a time. */
void survey_describe(const struct survey *survey, const struct catalog *catalog,
                     void (*say)(void *context, const char *line), void *context);

#endif
