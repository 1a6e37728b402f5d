/* Runs one solution on one trial, and judges what it does. */
#ifndef LUCKYPIPE_ENGINE_JURY_PERFORMING_H
#define LUCKYPIPE_ENGINE_JURY_PERFORMING_H

#include "engine/jury/docket.h"

struct terms {
    bool is_generous; /* it is asked for answers, and not held to the limits */
    double margin;    /* otherwise, by which it may pass the time limit before it is killed */
    enum {
        OUTPUT_JUDGED,
        OUTPUT_KEPT_IF_DUE /* to replace a wrong answer */,
        OUTPUT_IS_ANSWER
    } output;
};

/* Fills an attempt that is all zeros, or leaves it so if the trial cannot be judged. */
void perform(struct worker *worker, struct actor *solution, const struct trial *trial,
             struct terms terms, struct attempt *attempt, struct error *error);

/* The interactor or the checker of a trial, if it cannot be run; otherwise NULL. */
const struct actor *find_unready_judge(const struct docket *docket, const struct trial *trial);

/* The seconds that a solution has on a trial. */
double trial_seconds(const struct actor *solution, const struct trial *trial);

/* How many tokens a text has. */
uint64_t count_tokens(struct blob text, struct error *error);

/* What a generator or a solution may write, where nothing is known of the right length. */
enum { MADE_MIB = 512 };

#endif
