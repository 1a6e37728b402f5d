/* The tests of one problem as a command scores them: the package's tree of groups, or one made for
 * loose tests, and the distinct cases that its leaves stand for. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_SCHEME_H
#define LUCKYPIPE_PACKAGE_MODEL_SCHEME_H

#include "package/model/dataset.h"
#include "pipeline/solve/problem.h"

/* A test under one set of rules.  A test that is listed twice with the same rules is one case. */
struct test_case {
    uint32_t test; /* in the dataset */
    const struct rules *rules;
    bool is_sample; /* wherever it is listed */
    double points;  /* where it is first listed */
    /* If a failure in its group makes the group's later tests irrelevant, and it is listed nowhere
     * else: the index of that group, plus one.  Otherwise 0. */
    uint32_t stopping_group;
};

/* All zeros is an empty scheme. */
struct scheme {
    struct groups groups; /* the root is the first node */
    struct vector cases;  /* in the order of their first leaves */
    bool is_scored;       /* any points are stated */
    double most;          /* NAN if a program decides the score, and nothing limits it */
    double scale;
};

/* Chooses among a dataset's tests, by index.  All zeros takes every one. */
struct test_filter {
    bool (*takes)(const void *context, size_t test);
    const void *context;
};

/* Makes the scheme of the tests that have an input and pass the filter.  A package's tests keep its
 * order; loose ones are in natural order. */
void scheme_of_package(struct scheme *scheme, const struct dataset *dataset,
                       const struct package *package, struct test_filter filter);

/* For a caller that runs no program: scores each group as if it had no grader, and as if its
 * checker gave no more than each test's points. */
void scheme_ignore_programs(struct scheme *scheme, const struct package *package);

/* Puts each case but the samples into the first subtask of the problem that it fits; `subtasks`
 * gives that for each case.  The points of a subtask with no test go to the next that has one. */
void scheme_use_subtasks(struct scheme *scheme, const struct problem *problem,
                         const uint8_t *subtasks);

/* Returns the total score, given the score of each case.  If no points are stated, the cases share
 * 100 equally. */
double scheme_score(struct scheme *scheme, const struct score *earned);

/* The same, given also the `total` that groups_score or groups_grade has returned. */
double scheme_scale(const struct scheme *scheme, double total, const struct score *earned);

/* The number of made-up results of each kind that scheme_probe gives. */
enum { PROBES = 256 };

/* Fills in the scores of a made-up solution, to test whether two trees score alike.  The first
 * PROBES fail one of `count` cases, the next PROBES pass one, and the last PROBES fail some.
 * Returns a case that this one fails. */
size_t scheme_probe(size_t probe, struct score *earned, size_t count);

/* Frees a scheme. */
void scheme_free(struct scheme *scheme);

/* Returns the case at an index. */
static inline struct test_case *scheme_case(const struct scheme *scheme, size_t index)
{
    return (struct test_case *)scheme->cases.items + index;
}

#endif
