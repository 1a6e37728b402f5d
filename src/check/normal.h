/* Reduces an answer to a digest, so that a right answer and an archived one can be compared though
 * they arrive gigabytes apart.  Given a right answer, the digests are equal exactly when the
 * comparison accepts the other text, except that L and l are not told apart: they are noted in
 * `spelling`, since the spelling to expect may not be known yet. */
#ifndef LUCKYPIPE_CHECK_NORMAL_H
#define LUCKYPIPE_CHECK_NORMAL_H

#include "base/sha256.h"
#include "base/utf8.h"

#include <stdbool.h>

enum compare_mode { COMPARE_TOKENS, COMPARE_LINES, COMPARE_EXACT };

enum { SPELT_SMALL = 1, SPELT_CAPITAL = 2, SPELT_CAPITAL_FIRST = 4 };

/* The blanks since the last token. */
enum gap {
    GAP_NONE,
    GAP_SPACE,    /* one space */
    GAP_BLANKS,   /* any others within a line */
    GAP_LINE_END, /* perhaps some of those, then one LF */
    GAP_MORE,
};

struct normal {
    enum compare_mode mode;
    struct sha256 hash;
    uint8_t spelling;
    struct bom bom;
    bool has_token;
    enum gap gap;
};

void normal_start(struct normal *normal, enum compare_mode mode);

/* The pieces may be cut anywhere. */
void normal_add(struct normal *normal, const char *text, size_t length);
struct digest normal_finish(struct normal *normal);

#endif
