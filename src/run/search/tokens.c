#include "run/search/tokens.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The first line is a block of its own, since it usually holds sizes. */
static void find_blocks(struct tokens *self)
{
    struct line *lines = self->lines.items;
    for (uint32_t first = 0, end = 0; first < self->lines.count; first = end) {
        for (end = first + 1;
             first > 0 && end < self->lines.count && lines[end].width == lines[first].width;)
            end++;
        for (uint32_t i = first; i < end; i++) {
            lines[i].block_first = first;
            lines[i].block_end = end;
        }
    }
}

struct tokens tokens_split(const struct buffer *input)
{
    struct tokens self = {.bytes = input->bytes, .length = input->length};
    for (uint32_t at = 0; at < self.length;) {
        struct line line = {.start = at, .first = (uint32_t)self.tokens.count};
        while (at < self.length && self.bytes[at] != '\n') {
            struct token token = {at, 0, (uint32_t)self.lines.count};
            for (; at < self.length && !isspace((unsigned char)self.bytes[at]); at++)
                token.length++;
            if (token.length > 0)
                vector_add(&self.tokens, &token, sizeof token);
            else
                at++;
        }
        at += at < self.length;
        line.end = at;
        line.width = (uint32_t)self.tokens.count - line.first;
        vector_add(&self.lines, &line, sizeof line);
    }
    find_blocks(&self);
    return self;
}

void tokens_free(struct tokens *tokens)
{
    vector_free(&tokens->tokens);
    vector_free(&tokens->lines);
}

bool token_number(const struct tokens *tokens, size_t index, struct number *number)
{
    enum { DECIMAL_LIMIT = 15 };
    const char *text = token_text(tokens, index), *end = text + token_at(tokens, index)->length;
    const char *digits = text + (*text == '-'),
               *point = memchr(digits, '.', (size_t)(end - digits));
    *number = (struct number){0, point ? (unsigned)(end - point - 1) : 0};
    if (digits == end || point == digits || point == end - 1 || number->decimals > DECIMAL_LIMIT ||
        (*digits == '0' && digits + 1 < end && digits + 1 != point))
        return false;
    for (const char *at = digits; at < end; at++) {
        if (at == point)
            continue;
        if (!isdigit((unsigned char)*at) || number->value > (NUMBER_LIMIT - (*at - '0')) / 10)
            return false;
        number->value = 10 * number->value + (*at - '0');
    }
    number->value = *text == '-' ? -number->value : number->value;
    return true;
}

int64_t token_count(const struct tokens *tokens, size_t index)
{
    struct number number;
    return token_number(tokens, index, &number) && number.decimals == 0 && number.value >= 0
               ? number.value
               : -1;
}

void number_append(struct buffer *out, struct number number)
{
    char digits[64];
    size_t length =
        (size_t)snprintf(digits, sizeof digits, "%0*" PRId64, (int)(number.decimals % 32) + 1,
                         number.value < 0 ? -number.value : number.value);
    if (number.value < 0)
        buffer_append(out, "-", 1);
    buffer_append(out, digits, length - number.decimals);
    if (number.decimals > 0) {
        buffer_append(out, ".", 1);
        buffer_append(out, digits + length - number.decimals, number.decimals);
    }
}

void rewriter_skip_token(struct rewriter *rewriter, size_t index)
{
    const struct token *token = token_at(rewriter->input, index);
    buffer_append(rewriter->out, rewriter->input->bytes + rewriter->done,
                  token->start - rewriter->done);
    rewriter->done = token->start + token->length;
}

void rewriter_finish(struct rewriter *rewriter)
{
    buffer_append(rewriter->out, rewriter->input->bytes + rewriter->done,
                  rewriter->input->length - rewriter->done);
    rewriter->done = rewriter->input->length;
}
