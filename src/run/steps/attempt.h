/* Runs a solution on one test of a package: chooses its limits, calls `evaluate`, and keeps the
 * output where that is needed.  All the steps that run solutions share this. */
#ifndef LUCKYPIPE_RUN_STEPS_ATTEMPT_H
#define LUCKYPIPE_RUN_STEPS_ATTEMPT_H

#include "run/steps/package_run.h"

struct attempt_options {
    /* The solution is trusted, so it gets far more than the limits. */
    bool is_generous;
    /* Even so, it is not waited for long, because a timeout only costs it its vote. */
    bool is_voting;
    /* Otherwise it is killed at this many times the time limit. */
    double margin;
    enum {
        KEEP_NO_OUTPUT,
        KEEP_IF_ANSWER_IS_WRONG, /* to replace that answer */
        KEEP_AS_ANSWER,
    } keep;
};

/* Fills the solution's attempt at test `index`, or leaves it empty if the test cannot be judged. */
void attempt_run(struct worker *worker, struct program_run *solution, size_t index,
                 struct attempt_options options, struct error *error);

/* Returns the limits under which attempt_run runs `solution` on test `index`. */
struct run_limits attempt_limits(const struct program_run *solution, size_t index,
                                 struct attempt_options options);

/* Returns the time limit of `solution` on test `index`. */
double attempt_time_limit(const struct program_run *solution, size_t index);

/* Returns false while that limit has yet to be derived, from runs such as this one. */
bool attempt_has_time_limit(const struct program_run *solution, size_t index);

/* Returns on how many tests a trusted solution is killed before it is not run any more. */
size_t attempt_generous_kills(const struct package_run *package);

/* Returns the number of tokens in `text`. */
uint64_t count_tokens(struct blob text, struct error *error);

#endif
