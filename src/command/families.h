/* How a dataset spells and names its answers.  A family is the tests of one folder whose names
 * differ only in their digits; where it has no example, the whole package is asked. */
#ifndef LUCKYPIPE_COMMAND_FAMILIES_H
#define LUCKYPIPE_COMMAND_FAMILIES_H

#include "command/job.h"

struct families {
    const struct task *task;
    const struct dataset *dataset;
    const struct package *package;
    struct vector all;
    struct table by_shape;
    struct family {
        const struct member *input; /* the first */
        const struct test *example; /* the first with an answer, or NULL */
        int64_t lead, first; /* of a variant's spelling: over all answers, and in the first */
        bool is_ours;        /* some answer holds a keyword, or is loose and right */
    } whole;
};

/* Call families_free in any case. */
bool families_find(struct families *families, struct task *task, const struct dataset *dataset,
                   const struct package *package);
void families_free(struct families *families);

/* The problem in whose spelling a test's answer should be.  Its input has been accepted. */
const struct problem *families_spelling(const struct families *families, const struct test *test);

/* Whether any answer of the test's family shows that it is meant for one of our problems. */
bool families_are_ours(const struct families *families, const struct test *test);

/* For a test without an answer. */
void families_answer_name(const struct families *families, const struct test *test,
                          char name[NAME_BYTES]);

#endif
