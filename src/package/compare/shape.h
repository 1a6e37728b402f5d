/* What kind of tokens an answer begins with: enough to tell whether it could be an answer to one of
 * our problems, right or wrong. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_SHAPE_H
#define LUCKYPIPE_PACKAGE_COMPARE_SHAPE_H

#include "base/bytes.h"
#include "pipeline/solve/problem.h"

enum { SHAPE_TOKENS = 64, SHAPE_BYTES = 4096 };

/* Of the first SHAPE_TOKENS tokens.  Words are those of any problem, in any letter case. */
struct shape {
    uint8_t tokens, numbers, yeses, noes;
    bool has_nul; /* as UTF-16 has; the rest is as if it had none */
};

/* All zeros is the start. */
struct shape_builder {
    struct shape shape;
    size_t bytes, length; /* of the text, and of the token in hand */
    char token[DECIMAL_MAX_DIGITS + 1];
};

/* The pieces may be cut anywhere. */
void shape_add(struct shape_builder *builder, const char *text, size_t length);
struct shape shape_finish(struct shape_builder *builder);

/* How many tokens no answer to the problem holds.  The problem may be NULL, for any. */
unsigned shape_unknown_words(struct shape shape, const struct problem *problem);

#endif
