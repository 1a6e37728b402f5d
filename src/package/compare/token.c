#include "package/compare/token.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* In any notation that C reads, if it is finite. */
static bool read_real(const struct token *token, double *value)
{
    char *end;
    *value = strtod(token->text, &end);
    return (size_t)(end - token->text) == token->length && isfinite(*value);
}

/* Without a plus or a leading zero, and not -0. */
static bool is_integer(const struct token *token)
{
    size_t sign = *token->text == '-';
    return token->others == sign && token->length > sign &&
           (token->text[sign] != '0' || token->length == 1);
}

static bool is_integer_within(const struct token *token, long long least, long long most)
{
    errno = 0;
    long long value = strtoll(token->text, NULL, 10);
    return is_integer(token) && errno == 0 && value >= least && value <= most;
}

bool token_fits(const struct token *token, enum token_rule rule)
{
    double value;
    switch (rule) {
    case TOKENS_INT32:
        return is_integer_within(token, INT32_MIN, INT32_MAX);
    case TOKENS_INT64:
        return is_integer_within(token, INT64_MIN, INT64_MAX);
    case TOKENS_INTEGER:
        return is_integer(token);
    case TOKENS_REAL:
        return !strpbrk(token->text, "xX") && read_real(token, &value);
    case TOKENS_YES_NO:
        return token->length == strlen(token->text) &&
               (strcasecmp(token->text, "yes") == 0 || strcasecmp(token->text, "no") == 0);
    default:
        return true;
    }
}

bool tokens_are_close(const struct token *right, const struct token *found,
                      const struct comparison *comparison)
{
    double ours, theirs;
    if (!comparison->has_tolerance || !read_real(right, &ours) || !read_real(found, &theirs))
        return false;
    return fabs(ours - theirs) <= comparison->absolute ||
           fabs(ours - theirs) <= comparison->relative * fabs(ours);
}
