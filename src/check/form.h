/* Reduces an answer to a few bytes, so that a right answer and an archived one can be compared
 * though they arrive gigabytes apart, and before it is known which comparison or problem applies.
 *
 * A form holds a digest of the tokens in small letters, and beside it all that the digest leaves
 * out: which tokens share a line, where the capitals are, and the kinds of odd blanks. */
#ifndef LUCKYPIPE_CHECK_FORM_H
#define LUCKYPIPE_CHECK_FORM_H

#include "base/sha256.h"
#include "base/utf8.h"
#include "check/gap.h"
#include "problem/problem.h"

struct form {
    uint8_t tokens[16];      /* half a SHA-256 */
    uint64_t joins;          /* a hash of the places of gaps that hold no LF or CR */
    uint64_t capital_places; /* a hash of where the capitals are */
    struct spelling spelling;
    uint16_t oddities;
};

struct form_builder {
    struct form form;
    struct sha256 hash;
    uint64_t hashed; /* bytes */
    struct bom bom;
    bool has_token;
    struct gap gap; /* since the last token */
};

void form_start(struct form_builder *builder);

/* The pieces may be cut anywhere. */
void form_add(struct form_builder *builder, const char *text, size_t length);

/* So long as the text is just its tokens in small letters, each followed by an LF, the form's hash
 * is also that of the text, and need not be worked out twice.  Returns false once it is not; until
 * then, gives a hash of all that has been added. */
bool form_share_hash(const struct form_builder *builder, struct sha256 *hash);

struct form form_finish(struct form_builder *builder);

#endif
