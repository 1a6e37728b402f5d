/* What a program is run on, and what comes of one run.  Nothing here knows of a dataset. */
#ifndef LUCKYPIPE_RUN_EVALUATE_TESTCASE_H
#define LUCKYPIPE_RUN_EVALUATE_TESTCASE_H

#include "package/compare/comparator.h"
#include "run/build/built_program.h"
#include "run/runner.h"

#include <stdlib.h>

/* One test, as bytes and rules. */
struct testcase {
    struct blob input;
    struct blob answer;
    bool has_answer; /* also true if its checker needs none */
    struct rules rules;
    double points;
    const struct problem *problem; /* the built-in problem that made the answer; or NULL */

    const struct source_file *files; /* that programs find in their working folder */
    size_t file_count;

    const struct built_program *checker;    /* NULL to compare by the rules */
    const struct built_program *interactor; /* or NULL */
    unsigned passes; /* the most that a multi-pass problem allows; otherwise 0 */
    const struct feedback *earlier_pass; /* whose files the checker finds again; or NULL */
    struct bounds helper_bounds;         /* for those two, and for validators and generators */
};

/* The result of running one program on one testcase.  All zeros means that it was not run. */
struct run_result {
    bool was_run;
    bool blames_jury;         /* the checker said that the input or the answer is wrong */
    bool was_killed;          /* some program had to be killed, for its time or its output */
    bool was_asleep;          /* the solution, when it was killed */
    bool checker_crashed;     /* though its protocol may count that as a rejection */
    enum run_verdict verdict; /* a validator's is RUN_AC, RUN_WA or RUN_JE */

    float seconds;
    uint32_t kib;
    /* If it crashed, and an inherited limit had kept its stack this small. */
    uint32_t short_stack_kib;
    uint32_t messages; /* a bit for each expectation whose message the checker gave */
    struct score score;
    char *message; /* why it was not accepted; may be NULL if there is a difference */
    struct difference *difference; /* from the answer; or NULL */
};

/* Frees what the result holds, and makes it all zeros. */
static inline void run_result_clear(struct run_result *result)
{
    free(result->message);
    free(result->difference);
    *result = (struct run_result){0};
}

/* The sandboxes that one thread keeps open from one run to the next.  All zeros is the start. */
struct worker {
    struct runner program; /* for a solution, a validator or a generator */
    struct runner checker;
    struct runner interactor;
    struct vector idle; /* of struct runner: those of other programs; see worker_switch */
};

#endif
