/* What a validator, a checker or an interactor has said, by its convention. */
#ifndef LUCKYPIPE_ENGINE_JURY_RULING_H
#define LUCKYPIPE_ENGINE_JURY_RULING_H

#include "package/model/groups.h"
#include "package/model/protocol.h"
#include "run/runner.h"

#define FEEDBACK_FOLDER "feedback"

enum { SAYING_BYTES = 4096, RULING_WORDS_BYTES = 700 };

struct decision {
    enum {
        DECISION_ACCEPTS,
        DECISION_REJECTS,
        DECISION_BLAMES_JURY,
        DECISION_BROKEN, /* it failed in a way that its convention does not provide for */
    } kind;
    bool has_crashed; /* even if its convention takes that for a rejection */
    struct score score;
    char saying[SAYING_BYTES];      /* the start of its message */
    char words[RULING_WORDS_BYTES]; /* the gist of that, or how it ended; never empty unless it
                                       accepts */
};

/* `points` is what the test is worth. */
void decision_read(struct decision *decision, const struct protocol *protocol,
                   const struct run *run, double points, struct error *error);

#endif
