#include "run/search/value_edits.h"

#include "base/array.h"
#include "base/mix.h"
#include "run/search/bisection.h"
#include "run/search/word_edits.h"

#include <stdlib.h>

static int64_t clamp(int64_t value)
{
    if (value > NUMBER_LIMIT)
        return NUMBER_LIMIT;
    return value < -NUMBER_LIMIT ? -NUMBER_LIMIT : value;
}

/* A value that would get too large keeps its size. */
static int64_t times_ten(int64_t value)
{
    return 10 * (llabs(value) > NUMBER_LIMIT / 10 ? value / 10 : value);
}

/* Returns a number's value as it would be stored with another count of decimals. */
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

/* Returns a number that programs often treat wrongly. */
static int64_t choose_usual_value(const struct editing *self, unsigned decimals)
{
    enum { SMALL_VALUES = 9 };
    static const int64_t usual[] = {0,    0,     1,     1,          1,          2,
                                    2,    3,     -1,    10,         100,        256,
                                    1000, 46341, 65536, 1000000000, 1000000007, INT32_MAX};
    size_t count = editing_once_in(self, 2) ? COUNT_OF(usual) : SMALL_VALUES;
    return with_decimals((struct number){usual[editing_below(self, count)], 0}, decimals);
}

/* Returns a number with any count of bits, up to about ten times the old one. */
static int64_t choose_random_value(const struct editing *self, int64_t old)
{
    uint64_t bits = mix_next(self->random);
    bits >>= 2 + editing_below(self, 62);
    return (int64_t)bits % (times_ten(llabs(old)) + 10);
}

static int64_t choose_scaled_value(const struct editing *self, int64_t old)
{
    int64_t digit = (int64_t)editing_below(self, 10);
    const int64_t values[] = {-old, old / 2, clamp(2 * old), times_ten(old), digit};
    return values[editing_below(self, COUNT_OF(values))];
}

/* Returns some number of the input `from`, now and then off by one. */
static int64_t choose_present_value(const struct editing *self, const struct tokens *from,
                                    unsigned decimals)
{
    struct number found;
    if (!token_number(from, editing_choose_token(self, from), &found))
        return 1;
    int64_t offset = editing_once_in(self, 3) ? (int64_t)editing_below(self, 3) - 1 : 0;
    return clamp(with_decimals(found, decimals) + offset);
}

/* Returns a new value for the token at `index`, which holds `old`. */
static int64_t choose_value(const struct editing *self, size_t index, struct number old)
{
    const struct tokens *from = editing_once_in(self, 3) ? self->other : self->input;
    struct number found;
    switch (editing_below(self, 8)) {
    case 0:
    case 1:
        return choose_usual_value(self, old.decimals);
    case 2:
        return choose_random_value(self, old.value);
    case 3:
        return choose_scaled_value(self, old.value);
    case 4:
        /* The same place in the other input probably has the same meaning. */
        if (index < self->other->tokens.count && token_number(self->other, index, &found))
            return with_decimals(found, old.decimals);
        return old.value / 10;
    default:
        return choose_present_value(self, from, old.decimals);
    }
}

enum number_change_kind {
    NUMBERS_OFF_BY_ONE,     /* all go up by one, or all go down */
    NUMBERS_IN_WIDER_RANGE, /* their old range, extended to a new value */
    NUMBERS_EQUAL,          /* all get a new value */
    NUMBERS_IN_SAME_RANGE,
    NUMBERS_IN_NARROW_RANGE, /* so that many are equal */
    NUMBERS_NEARBY,          /* each moves by up to two */
    NUMBERS_CONSECUTIVE,
};

static enum number_change_kind choose_kind(const struct editing *self, size_t token_count)
{
    /* A kind is listed several times to make it likelier. */
    enum { KINDS_FOR_ONE_TOKEN = 5 };
    static const enum number_change_kind kinds[] = {
        NUMBERS_OFF_BY_ONE, NUMBERS_IN_WIDER_RANGE, NUMBERS_EQUAL,         NUMBERS_EQUAL,
        NUMBERS_EQUAL,      NUMBERS_IN_WIDER_RANGE, NUMBERS_IN_SAME_RANGE, NUMBERS_IN_NARROW_RANGE,
        NUMBERS_NEARBY,     NUMBERS_CONSECUTIVE};
    return kinds[editing_below(self, token_count == 1 ? KINDS_FOR_ONE_TOKEN : COUNT_OF(kinds))];
}

static struct number_change choose_change(const struct editing *self, struct selected tokens,
                                          struct number first)
{
    struct number_change change = range_of(self, tokens, first);
    int64_t value = choose_value(self, tokens.first, first);
    int64_t unit = with_decimals((struct number){1, 0}, first.decimals);
    switch (choose_kind(self, tokens.count)) {
    case NUMBERS_OFF_BY_ONE:
        value = editing_once_in(self, 2) ? -1 : 1;
        return (struct number_change){value, value, .is_added = true};
    case NUMBERS_IN_WIDER_RANGE:
        change.least = value < change.least ? value : change.least;
        change.most = value > change.most ? value : change.most;
        change.is_at_ends = tokens.count > 1 && editing_once_in(self, 3);
        return change;
    case NUMBERS_IN_SAME_RANGE:
        return change;
    case NUMBERS_IN_NARROW_RANGE:
        if (editing_once_in(self, 2))
            change.least = (int64_t)editing_below(self, 2) * unit;
        change.most = clamp(change.least + (1 + (int64_t)editing_below(self, 9)) * unit);
        return change;
    case NUMBERS_NEARBY:
        return (struct number_change){.least = -2, .most = 2, .is_added = true};
    case NUMBERS_CONSECUTIVE:
        if (editing_once_in(self, 2))
            return (struct number_change){change.most, change.most, .slope = -1};
        return (struct number_change){change.least, change.least, .slope = 1};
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
            change.least + (int64_t)editing_below(self, (uint64_t)(change.most - change.least) + 1);
        if (change.is_at_ends)
            value = editing_once_in(self, 2) ? change.most : change.least;
        value += change.slope * (int64_t)i + (change.is_added ? with_decimals(old, decimals) : 0);
        rewriter_skip_token(&rewriter, selected_at(tokens, i));
        number_append(self->out, (struct number){clamp(value), decimals});
    }
    rewriter_finish(&rewriter);
}

static void swap_two(const struct editing *self, struct selected tokens)
{
    struct rewriter rewriter = {.input = self->input, .out = self->out};
    size_t first = editing_below(self, tokens.count - 1),
           second = first + 1 + editing_below(self, tokens.count - first - 1);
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
    struct selected tokens = editing_choose_tokens(editing);
    struct number first;
    if (tokens.count > 1 && editing_once_in(editing, 8))
        swap_two(editing, tokens);
    else if (token_number(editing->input, tokens.first, &first) &&
             (token_at(editing->input, tokens.first)->length < 3 || !editing_once_in(editing, 6)))
        write_numbers(editing, tokens, first.decimals, choose_change(editing, tokens, first));
    else
        edit_words(editing, tokens);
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
    struct bound_search self = {editing, editing_choose_tokens(editing), 0, 0};
    struct number first;
    if (!token_number(editing->input, self.tokens.first, &first))
        return;
    self.decimals = first.decimals;
    if (self.tokens.count > 1 && editing_once_in(editing, 4))
        self.slope = editing_once_in(editing, 2) ? -1 : 1;
    int64_t direction = editing_once_in(editing, 4) ? -1 : 1;
    /* Most numbers that cannot move at all are counts, and one question shows that. */
    if (llabs(first.value) < NUMBER_LIMIT && accepts_value(&self, first.value + direction))
        write_bound(&self, bisect_bound(first.value + direction, direction * (NUMBER_LIMIT + 1),
                                        accepts_value, &self));
    else
        editing->out->length = 0;
}
