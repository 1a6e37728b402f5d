/* Reduces an answer to a few bytes, its *form*. A right answer and an archived one can then be
 * compared though they arrive gigabytes apart, and before it is known which comparison or problem
 * applies.
 *
 * A form holds a fingerprint of the tokens in lower case, and also all that this leaves out: which
 * tokens share a line, where the capitals are, and which kinds of irregular whitespace occur. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_FORM_H
#define LUCKYPIPE_PACKAGE_COMPARE_FORM_H

#include "base/fingerprint.h"
#include "base/utf8.h"
#include "package/compare/gap.h"
#include "pipeline/solve/problem.h"

struct form {
    struct fingerprint tokens; /* fingerprint.h says why an answer cannot be crafted to match */
    uint64_t joins;            /* a hash of the places of gaps that hold no LF or CR */
    uint64_t capital_places;   /* a hash of where the capitals are */
    struct spelling spelling;
    uint16_t irregularities;
};

struct form_builder {
    struct form form;
    struct fingerprinter hash;
    uint64_t salt;   /* for the hashes of places */
    uint64_t hashed; /* bytes */
    struct bom bom;
    bool has_token;
    struct gap gap; /* since the last token */
};

/* Starts the form of a new text. */
void form_start(struct form_builder *builder);

/* Adds the next piece of the text.  The pieces may be cut anywhere. */
void form_add(struct form_builder *builder, const char *text, size_t length);

/* Returns the form of all the pieces added. */
struct form form_finish(struct form_builder *builder);

#endif
