/* Makes users' bytes safe to show, so that a name or token never acts as markup. */
#ifndef LUCKYPIPE_BASE_ESCAPE_H
#define LUCKYPIPE_BASE_ESCAPE_H

#include <stdint.h>
#include <stdio.h>

/* Every style but JSON writes control bytes and invalid UTF-8 as \xNN. */
enum escape_style {
    ESCAPE_TEXT,
    ESCAPE_TAP,
    ESCAPE_XML,
    ESCAPE_TEX,
    ESCAPE_CSV,  /* between double quotes */
    ESCAPE_JSON, /* invalid UTF-8 becomes U+FFFD */
};

/* Prints a text, escaped for the given kind of output. */
void escape_print(FILE *out, enum escape_style style, const char *text);

/* Like escape_print, for the first `total` bytes.  They must not end within a character. */
void escape_print_some(FILE *out, enum escape_style style, const char *text, size_t total);

enum { EXCERPT_BYTES = 24, EXCERPT_TEXT_BYTES = 4 * EXCERPT_BYTES + 4 };

/* The start of a token of any length. */
struct excerpt {
    uint64_t length; /* of the whole token */
    char bytes[EXCERPT_BYTES];
};

/* Adds the next piece of the token.  Bytes past EXCERPT_BYTES are only counted. */
void excerpt_add(struct excerpt *excerpt, const char *bytes, size_t length);

/* How many of the token's bytes the excerpt holds. */
static inline size_t excerpt_kept(const struct excerpt *excerpt)
{
    return excerpt->length < EXCERPT_BYTES ? (size_t)excerpt->length : EXCERPT_BYTES;
}

/* Writes the excerpt in printable ASCII, with "..." if the token is longer.  Returns text. */
const char *excerpt_text(const struct excerpt *excerpt, char text[EXCERPT_TEXT_BYTES]);

#endif
