/* Reads the verdict of a validator, a checker or an interactor from its run, by its protocol. */
#ifndef LUCKYPIPE_RUN_EVALUATE_CHECKER_RESULT_H
#define LUCKYPIPE_RUN_EVALUATE_CHECKER_RESULT_H

#include "package/model/groups.h"
#include "package/model/protocol.h"
#include "run/request.h"

/* Where such a program may leave its message and its score, within its working folder. */
#define FEEDBACK_FOLDER "feedback"

enum { CHECKER_MESSAGE_BYTES = 4096, CHECKER_SUMMARY_BYTES = 700 };

struct checker_result {
    enum {
        CHECKER_ACCEPTS,
        CHECKER_REJECTS,
        CHECKER_BLAMES_JURY, /* it says that the input or the answer is wrong */
        CHECKER_FAILS,       /* in a way that its protocol does not allow */
    } kind;
    bool has_crashed; /* even if its protocol counts that as a rejection */
    struct score score;
    char message[CHECKER_MESSAGE_BYTES]; /* the start of what it said */
    /* That as one short line, or else how the program ended.  Never empty unless it accepts. */
    char summary[CHECKER_SUMMARY_BYTES];
};

/* Fills `result` from a finished `run` on a test that is worth `points`. */
void checker_result_read(struct checker_result *result, const struct protocol *protocol,
                         const struct run *run, double points, struct error *error);

/* Makes `result` a failure if the checker's score breaks the rule for a test of these `points`. */
void checker_result_check_score(struct checker_result *result, const struct run *run,
                                enum score_check check, double points, struct error *error);

#endif
