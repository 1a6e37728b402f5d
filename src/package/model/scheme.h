/* What a command works through for one problem: its package's tree of groups, or one made for
 * loose tests, and each case that the leaves stand for. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_SCHEME_H
#define LUCKYPIPE_PACKAGE_MODEL_SCHEME_H

#include "package/model/dataset.h"
#include "pipeline/solve/problem.h"

/* A test under some rules.  It has one case however often it is listed with the same. */
struct test_case {
    uint32_t test; /* in the dataset */
    const struct rules *rules;
    bool is_sample; /* wherever it is listed */
    double points;  /* where it is first listed */
};

/* All zeros is an empty scheme. */
struct scheme {
    struct groups groups; /* the root is the first node */
    struct vector cases;  /* in the order of their first leaves */
    bool is_scored;       /* any points are stated */
    double most, scale;
};

/* Chooses among a dataset's tests, by index.  All zeros takes every one. */
struct test_filter {
    bool (*takes)(const void *context, size_t test);
    const void *context;
};

/* Takes the tests that have an input: a package's in its own order, loose ones in natural order.
 * This and the next return false when memory runs out. */
void scheme_of_package(struct scheme *scheme, const struct dataset *dataset,
                       const struct package *package, struct test_filter filter);

/* Puts each case but the samples into the first subtask of the problem that it fits, which
 * `subtasks` gives by case.  The points of a subtask with no test go to the next that has one. */
void scheme_use_subtasks(struct scheme *scheme, const struct problem *problem,
                         const uint8_t *subtasks);

/* Given what each case earned.  Where no points are stated, cases share 100 equally. */
double scheme_score(struct scheme *scheme, const struct score *earned);

/* Made-up solutions, to learn whether two trees score alike: PROBES that fail one of `count` cases,
 * as many that pass one, and as many that fail some.  Returns a case that this one fails. */
enum { PROBES = 256 };
size_t scheme_probe(size_t probe, struct score *earned, size_t count);

void scheme_free(struct scheme *scheme);

static inline struct test_case *scheme_case(const struct scheme *scheme, size_t index)
{
    return (struct test_case *)scheme->cases.items + index;
}

#endif
