/* An input as lines of tokens, for editing it without knowing its format. */
#ifndef LUCKYPIPE_RUN_SEARCH_TOKENS_H
#define LUCKYPIPE_RUN_SEARCH_TOKENS_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* No longer input is edited. */
enum { EDITED_BYTES = 2 << 20 };

/* The greatest magnitude of a number that is read or written.  Two such can be added. */
#define NUMBER_LIMIT INT64_C(4000000000000000000)

struct token {
    uint32_t start, length;
    uint32_t line;
};

struct line {
    uint32_t start, end;             /* `end` is after its line end */
    uint32_t first, width;           /* its first token, and how many it has */
    uint32_t block_first, block_end; /* the lines around it that have the same width */
};

struct tokens {
    const char *bytes; /* of the input, which the caller keeps */
    size_t length;
    struct vector tokens, lines;
};

/* A decimal number, as an integer without its point: 2.50 is 250 with 2 decimals. */
struct number {
    int64_t value;
    unsigned decimals;
};

/* Some tokens at even distances, such as a row or a column. */
struct selected {
    size_t first, step, count;
};

/* Writes a copy of an input in which tokens are replaced, from first to last.  To begin, set the
 * two pointers. */
struct rewriter {
    const struct tokens *input;
    struct buffer *out;
    size_t done;
};

/* Splits an input of at most EDITED_BYTES. */
struct tokens tokens_split(const struct buffer *input);

/* Frees the lists. */
void tokens_free(struct tokens *tokens);

/* Reads a token as a number.  Returns false for any other, and for digits with a leading zero or
 * too many to be one. */
bool token_number(const struct tokens *tokens, size_t index, struct number *number);

/* Returns a token's value if it is an integer that is not negative, and otherwise -1. */
int64_t token_count(const struct tokens *tokens, size_t index);

/* Appends a number's text. */
void number_append(struct buffer *out, struct number number);

/* Copies the input up to a token, and skips that token.  The caller then appends its replacement.
 */
void rewriter_skip_token(struct rewriter *rewriter, size_t index);

/* Copies the rest of the input. */
void rewriter_finish(struct rewriter *rewriter);

/* Returns the token at an index. */
static inline const struct token *token_at(const struct tokens *tokens, size_t index)
{
    return (const struct token *)tokens->tokens.items + index;
}

/* Returns the start of a token's text. */
static inline const char *token_text(const struct tokens *tokens, size_t index)
{
    return tokens->bytes + token_at(tokens, index)->start;
}

/* Returns the line at an index. */
static inline const struct line *line_at(const struct tokens *tokens, size_t index)
{
    return (const struct line *)tokens->lines.items + index;
}

/* Returns the index of one of the selected tokens. */
static inline size_t selected_at(struct selected selected, size_t index)
{
    return selected.first + index * selected.step;
}

#endif
