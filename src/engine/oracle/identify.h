/* Chooses the oracle of each package and each test, once, from what their files were reduced to. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_IDENTIFY_H
#define LUCKYPIPE_ENGINE_ORACLE_IDENTIFY_H

#include "engine/oracle/oracle.h"

/* How a command takes data that is not plainly ours.  A foreign package is always taken as it is.
 */
enum trust {
    TRUST_NONE,
    TRUST_LOOSE,    /* so are loose files that are foreign */
    TRUST_DOUBTFUL, /* so is a package that is doubtful */
    TRUST_ALL,      /* so is everything: the user has said that no test is ours */
    TRUST_INPUTS,   /* answers are no concern, so loose files and doubtful packages are ours */
    /* Answers only say whose the inputs are.  An empty one counts as none, loose files without any
     * are ours, and so is what is doubtful if some answer is certainly ours.  It gives no warning.
     */
    TRUST_UNANSWERED,
};

/* `oracles` has its task set.  It goes by what has been read, reads more where that
 * leaves doubt, and may be called again once the caller has.  Any error is the task's. */
bool identify(struct oracles *oracles, enum trust trust);

#endif
