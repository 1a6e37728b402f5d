/* Turns an input that a solution has failed into a counterexample: confirms it, shrinks it, and
 * keeps it. */
#ifndef LUCKYPIPE_RUN_SEARCH_FINDING_H
#define LUCKYPIPE_RUN_SEARCH_FINDING_H

#include "run/search/trial.h"

/* A new input, and where it comes from. */
struct candidate {
    struct buffer input;
    struct buffer answer; /* that its generator has made */
    bool has_answer;
    char command[400]; /* of its generator; empty if it has been edited */
    size_t walk;
};

/* Call this when `failed` has just failed the candidate in `trial`.  Afterwards the trial has no
 * input. */
void finding_follow_up(struct trial *trial, const struct candidate *candidate,
                       struct target *failed);

#endif
