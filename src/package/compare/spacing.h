/* Checks whether a test's whitespace is as its statement says, and fixes it. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_SPACING_H
#define LUCKYPIPE_PACKAGE_COMPARE_SPACING_H

#include "pipeline/read/stream/sink.h"
#include "pipeline/solve/problem.h"

/* A summary of a test's whitespace that is enough for any built-in problem.  All zeros is the
 * start. */
struct spacing {
    uint8_t tokens; /* that have ended, up to MAX_VARIABLES */
    uint8_t spaces; /* bit i: a space follows token i */
    bool in_token;
    bool is_odd; /* whitespace other than one space or one LF follows a token, or any precedes the
                    first */
};

/* Adds the next piece of the test.  The pieces may be cut anywhere. */
void spacing_add(struct spacing *spacing, const char *text, size_t length);

/* Whether the whitespace is right, for a whole test that the problem can parse. */
bool spacing_is_right(struct spacing spacing, const struct problem *problem);

/* Rewrites a test that the problem can parse, with the right whitespace and no byte order mark. Set
 * the first two members, and leave the rest zero. */
struct respacer {
    const struct problem *problem;
    struct sink out;
    size_t field;
    bool in_token;
};

/* Returns the sink that takes the original test. */
struct sink respacer_sink(struct respacer *respacer);

/* Writes the whitespace after the last token. */
bool respacer_finish(struct respacer *respacer, struct error *error);

#endif
