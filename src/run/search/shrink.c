#include "run/search/shrink.h"

#include "base/array.h"
#include "base/memory.h"
#include "run/search/lists.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUND_LIMIT = 5,
    /* A long list is cut into at most this many parts, each of which is deleted in turn. */
    PART_LIMIT = 64,
    /* A guess at a list is given up after this many invalid inputs and no valid one. */
    WRONG_GUESSES = 6,
    /* Only so many tokens are made smaller, and so many lines tried as the end of a case. */
    TOKEN_LIMIT = 100,
};

struct shrinker {
    struct buffer *input;
    struct tokens tokens; /* of that */
    struct buffer next;
    enum shrink_verdict (*judge)(void *context, const struct buffer *input);
    void *context;
    bool is_stopped, has_shrunk;
};

static bool is_smaller(const struct buffer *a, const struct buffer *b)
{
    if (a->length != b->length)
        return a->length < b->length;
    return memcmp(a->bytes, b->bytes, a->length) < 0;
}

/* Judges `next`, takes it as the input if it keeps the property, and empties it. */
static enum shrink_verdict try_next(struct shrinker *self)
{
    struct buffer *input = self->input, next = self->next;
    enum shrink_verdict verdict = SHRINK_INVALID;
    if (next.length > 0 && is_smaller(&next, input) && !self->is_stopped)
        verdict = self->judge(self->context, &next);
    self->is_stopped |= verdict == SHRINK_STOP;
    if (verdict == SHRINK_KEEPS) {
        self->next = *input;
        *input = next;
        tokens_free(&self->tokens);
        self->tokens = tokens_split(input);
        self->has_shrunk = true;
    }
    self->next.length = 0;
    return verdict;
}

static enum shrink_verdict delete_items(struct shrinker *self, struct list list, uint32_t first,
                                        uint32_t count)
{
    uint32_t *picks = xcalloc(list.length, sizeof *picks);
    enum shrink_verdict verdict = SHRINK_INVALID;
    for (uint32_t i = 0; i < list.length - count; i++)
        picks[i] = i < first ? i : i + count;
    for (int renumbers = 0; renumbers <= 1 && verdict == SHRINK_INVALID; renumbers++) {
        list_rewrite(&self->tokens, list, picks, list.length - count, renumbers, &self->next);
        verdict = try_next(self);
    }
    free(picks);
    return verdict;
}

/* Deletes halves, then quarters, and so on.  The last items go first, since earlier ones seldom
 * refer to them. */
static void shrink_list(struct shrinker *self, struct list list)
{
    size_t wrong = 0;
    bool was_valid = false;
    for (uint32_t size = list.length / 2; size > 0 && list.length / size <= PART_LIMIT;
         size = (uint32_t)size_min(size / 2, list.length / 2)) {
        for (uint32_t end = list.length; end >= size && list.length > size && !self->is_stopped;
             end -= size) {
            enum shrink_verdict verdict = delete_items(self, list, end - size, size);
            was_valid |= verdict != SHRINK_INVALID;
            if (!was_valid && ++wrong >= WRONG_GUESSES && (size > 1 || wrong >= PART_LIMIT))
                break;
            if (verdict != SHRINK_KEEPS)
                continue;
            list.length -= size;
            if (list.line_count == 0)
                continue;
            list.line_count -= size;
            if (list.end_row > list.first_line)
                list.end_row -= (uint32_t)size_min(size, list.end_row - list.first_line);
            if (list.line_count == 0)
                return;
        }
    }
}

static void shrink_lists(struct shrinker *self)
{
    for (size_t i = 0, count = 1; i < count && !self->is_stopped; i++) {
        struct vector lists = lists_find(&self->tokens);
        count = lists.count;
        if (i < count)
            shrink_list(self, ((const struct list *)lists.items)[i]);
        vector_free(&lists);
    }
}

static void append_lines(struct shrinker *self, size_t first, size_t end)
{
    if (first < end)
        buffer_append(&self->next, self->tokens.bytes + line_at(&self->tokens, first)->start,
                      line_at(&self->tokens, end - 1)->end - line_at(&self->tokens, first)->start);
}

/* For an input that starts with its number of cases.  The validator tells where each case ends. */
static void keep_one_case(struct shrinker *self)
{
    enum { TRY_LIMIT = 10 * TOKEN_LIMIT };
    if (self->tokens.lines.count < 3 || line_at(&self->tokens, 0)->width != 1 ||
        token_count(&self->tokens, 0) < 2)
        return;
    for (size_t first = 1, end = 2;
         end <= self->tokens.lines.count && end < TRY_LIMIT && end - first < TOKEN_LIMIT; end++) {
        size_t after_count = token_at(&self->tokens, 0)->start + token_at(&self->tokens, 0)->length;
        buffer_append(&self->next, "1", 1);
        buffer_append(&self->next, self->tokens.bytes + after_count,
                      line_at(&self->tokens, 0)->end - after_count);
        append_lines(self, first, end);
        enum shrink_verdict verdict = try_next(self);
        if (verdict == SHRINK_KEEPS || self->is_stopped)
            return;
        first = verdict == SHRINK_LOSES ? end : first;
    }
}

/* Deletes parts of a sequence that no count governs: the lines, the tokens, or the characters of
 * one token. */
struct sequence {
    enum { OF_LINES, OF_TOKENS, OF_CHARACTERS } kind;
    size_t token;
};

static size_t length_of(const struct shrinker *self, struct sequence sequence)
{
    if (sequence.kind == OF_CHARACTERS)
        return token_at(&self->tokens, sequence.token)->length;
    return sequence.kind == OF_LINES ? self->tokens.lines.count : self->tokens.tokens.count;
}

/* Returns where an item ends.  A token goes together with the blanks before it. */
static size_t end_of(const struct shrinker *self, struct sequence sequence, size_t count)
{
    if (sequence.kind == OF_CHARACTERS)
        return token_at(&self->tokens, sequence.token)->start + count;
    if (count == 0)
        return 0;
    return sequence.kind == OF_LINES ? line_at(&self->tokens, count - 1)->end
                                     : token_at(&self->tokens, count - 1)->start +
                                           token_at(&self->tokens, count - 1)->length;
}

static void shrink_sequence(struct shrinker *self, struct sequence sequence)
{
    size_t wrong = 0;
    bool was_valid = false;
    for (size_t size = length_of(self, sequence) / 2;
         size > 0 && length_of(self, sequence) / size <= PART_LIMIT; size /= 2) {
        for (size_t end = length_of(self, sequence);
             end >= size && length_of(self, sequence) > size && !self->is_stopped; end -= size) {
            size_t resumed = end_of(self, sequence, end);
            buffer_append(&self->next, self->tokens.bytes, end_of(self, sequence, end - size));
            buffer_append(&self->next, self->tokens.bytes + resumed, self->tokens.length - resumed);
            was_valid |= try_next(self) != SHRINK_INVALID;
            if (!was_valid && ++wrong >= WRONG_GUESSES)
                break;
        }
    }
}

static bool have_same_text(const struct tokens *tokens, size_t a, size_t b)
{
    return token_at(tokens, a)->length == token_at(tokens, b)->length &&
           memcmp(token_text(tokens, a), token_text(tokens, b), token_at(tokens, a)->length) == 0;
}

/* Tries a value for a number and, with `with_equals`, for all later ones that equal it.  Returns
 * whether that is kept. */
static bool try_number(struct shrinker *self, size_t index, bool with_equals, struct number number)
{
    struct rewriter rewriter = {.input = &self->tokens, .out = &self->next};
    for (size_t i = index; i < (with_equals ? self->tokens.tokens.count : index + 1); i++) {
        if (!have_same_text(&self->tokens, index, i))
            continue;
        rewriter_skip_token(&rewriter, i);
        number_append(&self->next, number);
    }
    rewriter_finish(&rewriter);
    return try_next(self) == SHRINK_KEEPS;
}

/* Returns the position of the highest set bit of a value above 0. */
static int highest_bit(int64_t value)
{
    return 63 - __builtin_clzll((uint64_t)value);
}

/* Tries the smallest values, and then bisects: at first the number of bits, and in the end to
 * within a thousandth. */
static void shrink_number(struct shrinker *self, size_t index, bool with_equals)
{
    struct number old;
    if (!token_number(&self->tokens, index, &old))
        return;
    int64_t sign = old.value < 0 ? -1 : 1, kept = sign * old.value, lost = 0;
    for (; lost <= 2; lost++)
        if (lost >= kept ||
            try_number(self, index, with_equals, (struct number){sign * lost, old.decimals}))
            return;
    for (lost = 2; kept - lost > 1 + kept / 1000 && !self->is_stopped;) {
        int64_t middle = lost + (kept - lost) / 2;
        if (kept / 16 > lost)
            middle = INT64_C(1) << (highest_bit(lost) + highest_bit(kept)) / 2;
        if (try_number(self, index, with_equals, (struct number){sign * middle, old.decimals}))
            kept = middle;
        else
            lost = middle;
    }
}

static bool has_later_equal(const struct tokens *tokens, size_t index)
{
    for (size_t i = index + 1; i < tokens->tokens.count; i++)
        if (have_same_text(tokens, index, i))
            return true;
    return false;
}

static void shrink_tokens(struct shrinker *self)
{
    for (size_t i = 0; i < size_min(self->tokens.tokens.count, TOKEN_LIMIT) && !self->is_stopped;
         i++) {
        struct number number;
        if (!token_number(&self->tokens, i, &number)) {
            shrink_sequence(self, (struct sequence){OF_CHARACTERS, i});
            continue;
        }
        if (has_later_equal(&self->tokens, i))
            shrink_number(self, i, true);
        shrink_number(self, i, false);
    }
}

void shrink(struct buffer *input,
            enum shrink_verdict (*judge)(void *context, const struct buffer *input), void *context)
{
    if (input->length > EDITED_BYTES)
        return;
    struct shrinker self = {input, tokens_split(input), .judge = judge, .context = context,
                            .has_shrunk = true};
    for (size_t round = 0; round < ROUND_LIMIT && self.has_shrunk && !self.is_stopped; round++) {
        self.has_shrunk = false;
        shrink_lists(&self);
        keep_one_case(&self);
        shrink_sequence(&self, (struct sequence){OF_LINES, 0});
        shrink_sequence(&self, (struct sequence){OF_TOKENS, 0});
        shrink_tokens(&self);
    }
    tokens_free(&self.tokens);
    buffer_free(&self.next);
}
