/* Runs a package's programs on one new input. */
#ifndef LUCKYPIPE_RUN_SEARCH_TRIAL_H
#define LUCKYPIPE_RUN_SEARCH_TRIAL_H

#include "run/search/search.h"

/* To begin, set the first five fields and leave the rest zero. */
struct trial {
    struct search *search;
    struct worker *worker;
    size_t test;     /* whose rules the input gets */
    double deadline; /* at which runs are stopped, and count for nothing */
    struct error *error;

    struct testcase testcase;
    struct buffer answer;
    bool is_answer_given; /* by a generator or a built-in solver, and not by an accepted solution */
    size_t timeouts;      /* of all its runs so far */
    /* Why the last solution has failed. */
    enum run_verdict verdict;
    char failure[1024];
};

enum trial_result {
    TRIAL_PASSES,
    TRIAL_FAILS,
    TRIAL_UNDECIDED, /* such as a run that is too slow, but not by the margin */
};

/* Whether the time is up, or there is an error. */
bool trial_is_over(const struct trial *trial);

/* Sets the input, which the caller keeps, and drops the answer.  Returns whether every validator
 * accepts it. */
bool trial_validate(struct trial *trial, const struct buffer *input);

/* Sets the answer that was generated together with the input. */
void trial_give_answer(struct trial *trial, const struct buffer *answer);

/* Runs the first accepted solution.  Its output becomes the answer, unless one is given. */
enum trial_result trial_answer(struct trial *trial);

/* Runs another solution, once there is an answer. */
enum trial_result trial_run(struct trial *self, const struct target *target);

/* Whether an accepted solution passes without undefined behaviour, as far as its trapping build
 * shows.  True for one that needs no such build. */
bool trial_is_defined(struct trial *trial, const struct target *target);

/* Whether the answer could be a test's: every accepted solution passes, none by undefined
 * behaviour, and the answer validators accept it. */
bool trial_has_sound_answer(struct trial *trial);

/* Frees the answer. */
void trial_free(struct trial *trial);

#endif
