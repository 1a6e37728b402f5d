/* What kinds of token an answer begins with.  That is enough to tell whether it could be an answer,
 * right or wrong, to a built-in problem. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_SHAPE_H
#define LUCKYPIPE_PACKAGE_COMPARE_SHAPE_H

#include "base/bytes.h"
#include "pipeline/solve/problem.h"

enum { SHAPE_TOKENS = 64, SHAPE_BYTES = 4096 };

/* Counts among the first SHAPE_TOKENS tokens.  Words are those of any problem, in any letter case.
 */
struct shape {
    uint8_t tokens, numbers, yeses, noes;
    bool has_nul; /* as UTF-16 has; NUL bytes are otherwise skipped */
};

/* All zeros is the start. */
struct shape_builder {
    struct shape shape;
    size_t bytes, length; /* of the text, and of the current token */
    char token[DECIMAL_MAX_DIGITS + 1];
};

/* Adds the next piece of the text.  The pieces may be cut anywhere. */
void shape_add(struct shape_builder *builder, const char *text, size_t length);

/* Returns the shape of all the pieces added. */
struct shape shape_finish(struct shape_builder *builder);

/* Returns how many of the tokens could not occur in an answer to the problem, or to any problem if
 * that is NULL. */
unsigned shape_unknown_words(struct shape shape, const struct problem *problem);

#endif
