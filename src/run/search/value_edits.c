#include "run/search/value_edits.h"

#include "base/array.h"
#include "base/mix.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static uint64_t below(const struct editing *self, uint64_t limit)
{
    return mix_below(self->random, limit);
}

/* A line is chosen first, so that the few tokens of a header get their share. */
static size_t choose_token(const struct editing *self, const struct tokens *input)
{
    const struct line *line =
        line_at(input, below(self, below(self, 4) == 0 ? size_min(input->lines.count, 2)
                                                       : input->lines.count));
    return line->width > 0 ? line->first + below(self, line->width)
                           : below(self, input->tokens.count);
}

/* Returns one token, or its row, column or block, or a part of those. */
static struct selected choose_tokens(const struct editing *self)
{
    size_t index = choose_token(self, self->input);
    const struct line *line = line_at(self->input, token_at(self->input, index)->line);
    size_t block = line_at(self->input, line->block_first)->first,
           height = line->block_end - line->block_first;
    const struct selected shapes[] = {{index, 1, 1},
                                      {index, 1, 1},
                                      {line->first, 1, line->width},
                                      {block + (index - line->first), line->width, height},
                                      {block, 1, height * line->width}};
    struct selected chosen = shapes[below(self, COUNT_OF(shapes))];
    if (chosen.count > 2 && below(self, 4) == 0) {
        size_t skipped = below(self, chosen.count - 1);
        chosen.first = selected_at(chosen, skipped);
        chosen.count = 2 + below(self, chosen.count - skipped - 1);
    }
    return chosen;
}

static int64_t clamp(int64_t value)
{
    return value > NUMBER_LIMIT ? NUMBER_LIMIT : value < -NUMBER_LIMIT ? -NUMBER_LIMIT : value;
}

static int64_t times_ten(int64_t value)
{
    return 10 * (llabs(value) > NUMBER_LIMIT / 10 ? value / 10 : value);
}

static int64_t with_decimals(struct number number, unsigned decimals)
{
    for (; number.decimals < decimals; number.decimals++)
        number.value = times_ten(number.value);
    for (; number.decimals > decimals; number.decimals--)
        number.value /= 10;
    return number.value;
}

/* New numbers are drawn from `least` to `most`, or are added to the old ones. */
struct number_change {
    int64_t least, most;
    bool is_added;
    bool is_at_ends; /* only `least` and `most` themselves are drawn */
    int64_t slope;   /* is added once more for each further token */
};

static struct number_change range_of(const struct editing *self, struct selected tokens,
                                     struct number first)
{
    struct number_change range = {.least = first.value, .most = first.value};
    for (size_t i = 1; i < tokens.count; i++) {
        struct number own;
        int64_t value = token_number(self->input, selected_at(tokens, i), &own)
                            ? with_decimals(own, first.decimals)
                            : first.value;
        range.least = value < range.least ? value : range.least;
        range.most = value > range.most ? value : range.most;
    }
    return range;
}

/* Returns a number near one that an input has, or one that programs often treat wrongly. */
static int64_t choose_value(const struct editing *self, size_t index, struct number old)
{
    static const int64_t usual[] = {0,    0,     1,     1,          1,          2,
                                    2,    3,     -1,    10,         100,        256,
                                    1000, 46341, 65536, 1000000000, 1000000007, INT32_MAX};
    const struct tokens *from = below(self, 3) == 0 ? self->other : self->input;
    struct number found;
    switch (below(self, 8)) {
    case 0:
    case 1:
        return with_decimals(
            (struct number){usual[below(self, below(self, 2) ? 9 : COUNT_OF(usual))], 0},
            old.decimals);
    case 2:
        return (int64_t)(mix_next(self->random) >> (2 + below(self, 62))) %
               (times_ten(llabs(old.value)) + 10);
    case 3:
        return (const int64_t[]){-old.value, old.value / 2, clamp(2 * old.value),
                                 times_ten(old.value), (int64_t)below(self, 10)}[below(self, 5)];
    case 4:
        return index < self->other->tokens.count && token_number(self->other, index, &found)
                   ? with_decimals(found, old.decimals)
                   : old.value / 10;
    default:
        return token_number(from, choose_token(self, from), &found)
                   ? clamp(with_decimals(found, old.decimals) +
                           (below(self, 3) == 0 ? (int64_t)below(self, 3) - 1 : 0))
                   : 1;
    }
}

static struct number_change choose_change(const struct editing *self, struct selected tokens,
                                          struct number first)
{
    struct number_change change = range_of(self, tokens, first);
    int64_t value = choose_value(self, tokens.first, first),
            unit = with_decimals((struct number){1, 0}, first.decimals);
    switch (below(self, tokens.count == 1 ? 5 : 10)) {
    case 0:
        value = below(self, 2) ? 1 : -1;
        return (struct number_change){value, value, .is_added = true};
    case 1:
    case 5:
        change.least = value < change.least ? value : change.least;
        change.most = value > change.most ? value : change.most;
        change.is_at_ends = tokens.count > 1 && below(self, 3) == 0;
        return change;
    case 6:
        return change;
    case 7:
        value = below(self, 2) ? change.least : (int64_t)below(self, 2) * unit;
        return (struct number_change){.least = value,
                                      .most = clamp(value + (1 + (int64_t)below(self, 9)) * unit)};
    case 8:
        return (struct number_change){.least = -2, .most = 2, .is_added = true};
    case 9:
        return below(self, 2) ? (struct number_change){change.least, change.least, .slope = 1}
                              : (struct number_change){change.most, change.most, .slope = -1};
    default:
        return (struct number_change){.least = value, .most = value};
    }
}

/* Leaves the selected tokens that are no numbers as they are. */
static void write_numbers(const struct editing *self, struct selected tokens, unsigned decimals,
                          struct number_change change)
{
    struct rewriter rewriter = {.input = self->input, .out = self->out};
    self->out->length = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        struct number old;
        if (!token_number(self->input, selected_at(tokens, i), &old))
            continue;
        int64_t value =
            change.least + (int64_t)below(self, (uint64_t)(change.most - change.least) + 1);
        if (change.is_at_ends)
            value = below(self, 2) ? change.least : change.most;
        value += change.slope * (int64_t)i + (change.is_added ? with_decimals(old, decimals) : 0);
        rewriter_skip_token(&rewriter, selected_at(tokens, i));
        number_append(self->out, (struct number){clamp(value), decimals});
    }
    rewriter_finish(&rewriter);
}

/* Returns a character of some token, and now and then any of the same kind. */
static char choose_character(const struct editing *self, size_t index)
{
    const struct tokens *from = below(self, 4) == 0 ? self->other : self->input;
    if (from == self->other || below(self, 2))
        index = choose_token(self, from);
    char own = token_text(from, index)[below(self, token_at(from, index)->length)];
    if (below(self, 4) > 0 || !isalnum((unsigned char)own))
        return own;
    if (isdigit((unsigned char)own))
        return (char)('0' + below(self, 10));
    return (char)((islower((unsigned char)own) ? 'a' : 'A') + below(self, 26));
}

enum word_change {
    WORD_OTHER,
    WORD_SAME,
    WORD_ONE_CHARACTER,
    WORD_SOME_CHARACTERS,
    WORD_ALL_CHARACTERS,
    WORD_UNIFORM,
    WORD_SWAP,
    WORD_LONGER,
    WORD_SHORTER,
    WORD_TWICE,
    WORD_CHANGES
};

/* `pair` are two characters that the new ones are mostly drawn from. */
static void change_characters(const struct editing *self, enum word_change change,
                              const char pair[2], char *word, size_t length)
{
    size_t at = below(self, length), other = below(self, length);
    char kept = word[at];
    if (change == WORD_ONE_CHARACTER)
        word[at] = pair[0];
    if (change == WORD_SWAP) {
        word[at] = word[other];
        word[other] = kept;
    }
    for (size_t i = 0; i < length; i++)
        if (change == WORD_UNIFORM || change == WORD_ALL_CHARACTERS ||
            (change == WORD_SOME_CHARACTERS && below(self, 4) == 0))
            word[i] = pair[change == WORD_UNIFORM ? 0 : below(self, 2)];
}

static void write_word(const struct editing *self, size_t index, enum word_change change,
                       const char pair[2])
{
    const struct tokens *from =
        change == WORD_OTHER && below(self, 3) == 0 ? self->other : self->input;
    if (change == WORD_OTHER)
        index = choose_token(self, from);
    const char *text = token_text(from, index);
    size_t length = token_at(from, index)->length, start = self->out->length,
           at = below(self, length);
    if (change == WORD_LONGER) {
        at = below(self, length + 1);
        buffer_append(self->out, text, at);
        buffer_append(self->out, &pair[below(self, 2)], 1);
        buffer_append(self->out, text + at, length - at);
    } else if (change == WORD_SHORTER && length > 1) {
        size_t cut = 1 + below(self, length - at - (at == 0));
        buffer_append(self->out, text, at);
        buffer_append(self->out, text + at + cut, length - at - cut);
    } else {
        buffer_append(self->out, text, length);
        if (change == WORD_TWICE)
            buffer_append(self->out, text, length);
        change_characters(self, change, pair, self->out->bytes + start, length);
    }
}

static void write_words(const struct editing *self, struct selected tokens)
{
    struct rewriter rewriter = {.input = self->input, .out = self->out};
    enum word_change change = (enum word_change)below(self, WORD_CHANGES);
    const char first = choose_character(self, tokens.first),
               pair[] = {first, choose_character(self, tokens.first)};
    size_t model = selected_at(tokens, below(self, tokens.count));
    for (size_t i = 0; i < tokens.count && self->out->length <= EDITED_BYTES; i++) {
        rewriter_skip_token(&rewriter, selected_at(tokens, i));
        write_word(self, change == WORD_SAME ? model : selected_at(tokens, i), change, pair);
    }
    rewriter_finish(&rewriter);
}

static void swap_two(const struct editing *self, struct selected tokens)
{
    struct rewriter rewriter = {.input = self->input, .out = self->out};
    size_t first = below(self, tokens.count - 1),
           second = first + 1 + below(self, tokens.count - first - 1);
    const size_t places[] = {selected_at(tokens, first), selected_at(tokens, second)};
    for (size_t i = 0; i < 2; i++) {
        rewriter_skip_token(&rewriter, places[i]);
        buffer_append(self->out, token_text(self->input, places[1 - i]),
                      token_at(self->input, places[1 - i])->length);
    }
    rewriter_finish(&rewriter);
}

/* Digits may also be a string, such as one of bits. */
void edit_values(const struct editing *editing)
{
    struct selected tokens = choose_tokens(editing);
    struct number first;
    if (tokens.count > 1 && below(editing, 8) == 0)
        swap_two(editing, tokens);
    else if (token_number(editing->input, tokens.first, &first) &&
             (token_at(editing->input, tokens.first)->length < 3 || below(editing, 6) > 0))
        write_numbers(editing, tokens, first.decimals, choose_change(editing, tokens, first));
    else
        write_words(editing, tokens);
}

/* Round numbers are 1, 2, 3 and 5 times a power of ten, their negatives, and 0. */
enum { ROUND_ABOVE_ZERO = 4 * 18 + 3, ROUND_NUMBERS = 2 * ROUND_ABOVE_ZERO + 1 };

/* Returns the round number of this rank, where 0 has the rank 0. */
static int64_t round_number(int rank)
{
    if (rank == 0)
        return 0;
    int64_t value = (const int64_t[]){1, 2, 3, 5}[(abs(rank) - 1) % 4];
    for (int tens = (abs(rank) - 1) / 4; tens > 0; tens--)
        value *= 10;
    return rank < 0 ? -value : value;
}

/* Lists the round numbers that lie between two values, from `from` on, and returns their count. */
static size_t list_round_numbers(int64_t from, int64_t to, int64_t list[ROUND_NUMBERS])
{
    int sign = to < from ? -1 : 1;
    size_t count = 0;
    for (int rank = -ROUND_ABOVE_ZERO; rank <= ROUND_ABOVE_ZERO; rank++)
        if (round_number(rank) > sign * from && round_number(rank) < sign * to)
            list[count++] = sign * round_number(rank);
    return count;
}

int64_t bisect_bound(int64_t valid, int64_t invalid, bool (*holds)(void *context, int64_t value),
                     void *context)
{
    int64_t round[ROUND_NUMBERS], step = invalid < valid ? -1 : 1;
    for (size_t first = 0, end = list_round_numbers(valid, invalid, round); first < end;) {
        size_t middle = first + (end - first) / 2;
        if (holds(context, round[middle])) {
            valid = round[middle];
            first = middle + 1;
        } else {
            invalid = round[middle];
            end = middle;
        }
    }
    if (valid + step == invalid || valid == invalid || !holds(context, valid + step))
        return valid;
    valid += step;
    if (valid + step != invalid && holds(context, invalid - step))
        return invalid - step;
    for (int64_t middle; (middle = valid + (invalid - valid) / 2) != valid;)
        *(holds(context, middle) ? &valid : &invalid) = middle;
    return valid;
}

struct bound_search {
    const struct editing *editing;
    struct selected tokens;
    unsigned decimals;
    int64_t slope; /* for numbers that must differ, or be in order */
};

static void write_bound(const struct bound_search *self, int64_t value)
{
    write_numbers(self->editing, self->tokens, self->decimals,
                  (struct number_change){value, value, .slope = self->slope});
}

static bool accepts_value(void *context, int64_t value)
{
    const struct bound_search *self = context;
    write_bound(self, value);
    return self->editing->is_valid(self->editing->context, self->editing->out);
}

void edit_to_bound(const struct editing *editing)
{
    struct bound_search self = {editing, choose_tokens(editing), 0, 0};
    struct number first;
    if (!token_number(editing->input, self.tokens.first, &first))
        return;
    self.decimals = first.decimals;
    self.slope = self.tokens.count > 1 && below(editing, 4) == 0 ? (below(editing, 2) ? 1 : -1) : 0;
    int64_t direction = below(editing, 4) == 0 ? -1 : 1;
    /* Most numbers that cannot move at all are counts, and one question shows that. */
    if (llabs(first.value) < NUMBER_LIMIT && accepts_value(&self, first.value + direction))
        write_bound(&self, bisect_bound(first.value + direction, direction * (NUMBER_LIMIT + 1),
                                        accepts_value, &self));
    else
        editing->out->length = 0;
}
