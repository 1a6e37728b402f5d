/* A token's value as a number, and whether it is of the kind that a checker reads. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_TOKEN_H
#define LUCKYPIPE_PACKAGE_COMPARE_TOKEN_H

#include "package/compare/comparison.h"

/* A longer token is never a real number, and so is compared as text. */
enum { TOKEN_LIMIT = 4000 };

struct token {
    size_t length;
    size_t others;              /* how many bytes are not digits */
    char text[TOKEN_LIMIT + 1]; /* its start, with a NUL after it */
};

/* Starts an empty token. */
static inline void token_start(struct token *token)
{
    token->length = token->others = 0;
}

/* Appends one byte.  Bytes past TOKEN_LIMIT are only counted. */
static inline void token_add(struct token *token, char byte)
{
    if (token->length < TOKEN_LIMIT) {
        token->text[token->length] = byte;
        token->text[token->length + 1] = '\0';
    }
    token->length++;
    token->others += !is_digit(byte);
}

/* Whether a non-empty token is of the kind that the rule demands. */
bool token_fits(const struct token *token, enum token_rule rule);

/* Whether two tokens are numbers that agree within the comparison's tolerance. */
bool tokens_are_close(const struct token *right, const struct token *found,
                      const struct comparison *comparison);

#endif
