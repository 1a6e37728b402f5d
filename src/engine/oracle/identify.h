/* Chooses the oracle of each package and each test, once, from what their files were reduced to. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_IDENTIFY_H
#define LUCKYPIPE_ENGINE_ORACLE_IDENTIFY_H

#include "engine/oracle/oracle.h"

/* What a command does with data that is not clearly a built-in problem's.  The archived answers of
 * a foreign package are always trusted. */
enum trust {
    TRUST_NONE,
    TRUST_LOOSE,    /* also trust those of foreign loose files */
    TRUST_DOUBTFUL, /* also trust those of a doubtful package */
    TRUST_ALL,      /* trust all: the user has said that no test is a built-in problem's */
    TRUST_INPUTS,   /* answers do not matter, so loose files and doubtful packages count as built-in
                     */
    /* Answers serve only to identify the problem.  An empty answer counts as none.  Loose files
       without answers count as built-in, and so does doubtful data if some answer is certainly
       right.  It gives no warning. */
    TRUST_UNANSWERED,
};

/* Chooses the oracles; `oracles->task` must be set.  It uses what has been read, and reads more
 * where that leaves doubt.  It may be called again after the caller has read more.  Errors go to
 * the task. */
bool identify(struct oracles *oracles, enum trust trust);

#endif
