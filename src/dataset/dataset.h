/* What a source turns out to hold: packages, their groups, and the tests in those.  It is formed
 * once the source has been read, since what decides a file's part may come last in a stream.  It
 * says nothing of any file's content; each command keeps its own record of that. */
#ifndef LUCKYPIPE_DATASET_DATASET_H
#define LUCKYPIPE_DATASET_DATASET_H

#include "container/links.h"
#include "dataset/source.h"
#include "dataset/warnings.h"

enum scoring {
    SCORING_ALL, /* the points need every test */
    SCORING_SUM,
    SCORING_BEST,
};

struct group {
    const char *name;
    double points;
    enum scoring scoring;
    bool is_sample;
};

#define NO_GROUP UINT32_MAX

struct test {
    const struct member *input;  /* NULL for an answer that has none */
    const struct member *answer; /* or NULL */
    uint32_t group;              /* in the dataset */
    float points;                /* 0 if they are not stated */
};

/* One problem's tests, or all the loose ones of a source. */
struct package {
    const struct judge *judge; /* NULL for loose files */
    const char *path;
    size_t first_test, test_count;
    size_t first_group, group_count;
};

/* The part that a member plays. */
enum part {
    PART_NONE,
    PART_INPUT,
    PART_ANSWER,
    PART_SPARE_ANSWER, /* outranked by another */
};

/* All zeros is an empty dataset. */
struct dataset {
    const struct source *source;
    struct vector members;  /* of pointers, in the source's order */
    uint8_t *parts;         /* by id: enum part */
    struct link_end *links; /* by id; NULL if there is no link */
    struct vector packages, groups, tests;
    struct warnings warnings;
};

/* Takes the members of a source that has been read, and follows their links. */
bool dataset_begin(struct dataset *dataset, const struct source *source, struct error *error);

/* These add to the package that was added last, and return false when memory runs out. */
bool dataset_add_package(struct dataset *dataset, struct package package);
bool dataset_add_test(struct dataset *dataset, struct test test);

/* The member that holds a member's bytes: itself, or what it links to.  NULL if there is none. */
const struct member *dataset_content(const struct dataset *dataset, const struct member *member);

/* Whether the member is part of a test for this run. */
bool dataset_uses(const struct dataset *dataset, const struct member *member);

void dataset_free(struct dataset *dataset);

static inline const struct member *dataset_member(const struct dataset *dataset, size_t index)
{
    return ((const struct member *const *)dataset->members.items)[index];
}

static inline struct package *dataset_package(const struct dataset *dataset, size_t index)
{
    return (struct package *)dataset->packages.items + index;
}

static inline const struct test *dataset_test(const struct dataset *dataset, size_t index)
{
    return (const struct test *)dataset->tests.items + index;
}

/* The member that a test is known by. */
static inline const struct member *test_member(const struct test *test)
{
    return test->input ? test->input : test->answer;
}

#endif
