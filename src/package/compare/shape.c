#include "package/compare/shape.h"

#include <string.h>
#include <strings.h>

static void end_token(struct shape_builder *builder)
{
    struct shape *shape = &builder->shape;
    size_t length = builder->length;
    builder->length = 0;
    if (length > 0)
        shape->tokens++;
    if (length == 0 || length >= sizeof builder->token)
        return;
    builder->token[length] = '\0';
    bool is_yes = false, is_no = false;
    for (size_t i = 0; problems[i]; i++) {
        is_yes |= strcasecmp(builder->token, problems[i]->yes) == 0;
        is_no |= strcasecmp(builder->token, problems[i]->no) == 0;
    }
    if (strspn(builder->token, "0123456789") == length)
        shape->numbers++;
    shape->yeses += is_yes;
    shape->noes += is_no;
}

void shape_add(struct shape_builder *builder, const char *text, size_t length)
{
    for (size_t i = 0;
         i < length && builder->shape.tokens < SHAPE_TOKENS && builder->bytes < SHAPE_BYTES; i++) {
        bool is_mark = builder->bytes++ < 3 && text[i] && strchr("\xef\xbb\xbf\xfe\xff", text[i]);
        if (is_blank(text[i]))
            end_token(builder);
        else if (text[i] == '\0')
            builder->shape.has_nul = true;
        else if (!is_mark && builder->length < sizeof builder->token)
            builder->token[builder->length++] = text[i];
    }
}

struct shape shape_finish(struct shape_builder *builder)
{
    end_token(builder);
    return builder->shape;
}

/* A problem that answers each query with a word of its own has a "no" of one word. */
unsigned shape_unknown_words(struct shape shape, const struct problem *problem)
{
    bool says_no = !problem || !strchr(problem->no, ' ');
    return (unsigned)(shape.tokens - shape.numbers - shape.yeses - (says_no ? shape.noes : 0));
}
