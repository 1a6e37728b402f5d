/* Whether a test's blanks are those of its statement, and the test with such blanks. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_SPACING_H
#define LUCKYPIPE_PACKAGE_COMPARE_SPACING_H

#include "pipeline/read/stream/sink.h"
#include "pipeline/solve/problem.h"

/* Enough to tell that for any problem.  All zeros is the start. */
struct spacing {
    uint8_t tokens; /* that have ended, up to MAX_VARIABLES */
    uint8_t spaces; /* bit i: a space follows token i */
    bool in_token;
    bool is_odd; /* something else than one space or LF follows a token, or precedes the first */
};

/* The pieces may be cut anywhere. */
void spacing_add(struct spacing *spacing, const char *text, size_t length);

/* For a whole test that the problem accepts. */
bool spacing_is_right(struct spacing spacing, const struct problem *problem);

/* Passes on a test that the problem accepts, with the right blanks and no byte order mark.  Set
 * the first two members, and leave the rest zero. */
struct respacer {
    const struct problem *problem;
    struct sink out;
    size_t field;
    bool in_token;
};

struct sink respacer_sink(struct respacer *respacer);
bool respacer_finish(struct respacer *respacer, struct error *error);

#endif
