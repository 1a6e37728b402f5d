/* Strong tests for lucky-draw.  A test's answer is only a total, so the plans vary what bears on
 * it: the sizes, the alphabet, the pattern of B, the order of wins and losses, and where K lies. */
#include "base/array.h"
#include "base/bytes.h"
#include "pipeline/solve/draw/draw.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

/* The rounds of strong tests.  A win is made of B's own characters.  A loss is such a win with one
 * small change, so that a matcher that is nearly right takes it for a win. */

static size_t below(struct generator *generator, size_t count)
{
    return (size_t)generator_between(generator, 0, count - 1);
}

static bool wins(const struct draw_generator *state, const char *text, size_t length)
{
    size_t matched = 0;
    for (size_t place = 0; matched < length && place < state->length; place++)
        matched += state->base[place] == text[matched];
    return matched == length;
}

static size_t put_part(const struct draw_generator *state, size_t from, size_t to, char *out)
{
    memcpy(out, state->base + from, to - from);
    return to - from;
}

/* Each character is the first of its kind after the one before, and the last is B's own, so the
 * earliest match takes all of B.  Up to `reach` - 1 characters are passed over at a time. */
static size_t put_tight(struct generator *generator, size_t reach, char *out)
{
    const struct draw_generator *state = generator->state;
    size_t length = 0;
    for (size_t from = 0; from < state->length; from++) {
        out[length] = state->base[from + below(generator, size_min(reach, state->length - from))];
        while (state->base[from] != out[length])
            from++;
        length++;
    }
    return length;
}

static size_t put_scattered(struct generator *generator, size_t reach, char *out)
{
    const struct draw_generator *state = generator->state;
    size_t length = 0;
    for (size_t at = below(generator, size_min(reach, state->length)); at < state->length;
         at += 1 + below(generator, reach))
        out[length++] = state->base[at];
    return length;
}

size_t draw_put_win(struct generator *generator, uint64_t kind, char *out)
{
    const struct draw_generator *state = generator->state;
    size_t length = state->length, cut = below(generator, length);
    size_t reach = 1 + (size_t)generator_any_magnitude(generator, length);
    switch (kind % 12) {
    case 0:
        return put_part(state, 0, length, out);
    case 1:
        return put_part(state, 0, 1, out);
    case 2:
        return put_part(state, length - 1, length, out);
    case 3:
        return put_part(state, 0, cut + 1, out);
    case 4:
        return put_part(state, cut, length, out);
    case 5:
        return put_part(state, cut, size_min(length, cut + reach), out);
    case 6: /* all but one character */
        put_part(state, 0, length, out);
        return length == 1 ? 1 : cut + put_part(state, cut + 1, length, out + cut);
    case 7: /* the two ends */
        out[0] = state->base[0];
        out[1] = state->base[length - 1];
        return size_min(2, length);
    case 8:
        return put_tight(generator, 3, out);
    case 9:
        return put_tight(generator, reach, out);
    case 10:
        return put_scattered(generator, 2, out);
    default:
        return put_scattered(generator, reach, out);
    }
}

/* Another character: one that a sloppy table or comparison would take for the same. */
static char look_alike(char symbol, int distance)
{
    if (symbol + distance <= '~')
        return (char)(symbol + distance);
    return (char)(symbol - distance > ' ' ? symbol - distance : '!');
}

static char other_case(char symbol)
{
    return (char)(is_printable((char)(symbol ^ 0x20)) ? symbol ^ 0x20 : 'a');
}

static void swap(char *a, char *b)
{
    char kept = *a;
    *a = *b;
    *b = kept;
}

static size_t insert(char *text, size_t length, size_t at, char symbol)
{
    length -= length == DRAW_MAX_LENGTH;
    at = size_min(at, length);
    memmove(text + at + 1, text + at, length - at);
    text[at] = symbol;
    return length + 1;
}

/* Returns the new length. */
static size_t change(struct generator *generator, uint64_t kind, char *text, size_t length)
{
    static const int distances[] = {1, 26, 64};
    const struct draw_generator *state = generator->state;
    size_t at = below(generator, length);
    char own = state->base[below(generator, state->length)];
    char any = (char)generator_between(generator, '!', '~');
    switch (kind % 13) {
    case 0:
        return insert(text, length, length, own);
    case 1:
        return insert(text, length, 0, any);
    case 2:
        return insert(text, length, at, text[at]);
    case 3:
        return insert(text, length, at, any);
    case 4:
        text[at] = other_case(text[at]);
        return length;
    case 5:
        text[at] = look_alike(text[at], distances[below(generator, COUNT_OF(distances))]);
        return length;
    case 6:
        text[length - 1] = any;
        return length;
    case 7:
        text[0] = any;
        return length;
    case 8:
        swap(&text[at], &text[at + 1 < length ? at + 1 : 0]);
        return length;
    case 9:
        for (size_t i = 0; i < length / 2; i++)
            swap(&text[i], &text[length - 1 - i]);
        return length;
    case 10: /* all of B, and more */
        return insert(text, put_part(state, 0, state->length, text), state->length, own);
    case 11: /* far longer than B, at times as long as can be */
        length = kind % 4 == 0 ? DRAW_MAX_LENGTH : size_min(3 * state->length, DRAW_MAX_LENGTH);
        for (size_t i = 0; i < length; i++)
            text[i] = state->base[(i + 1) % state->length];
        return length;
    default: /* the end of B, and then its start */
        return insert(text, put_part(state, state->length - 1, state->length, text), 1,
                      state->base[0]);
    }
}

static size_t draw_put_loss(struct generator *generator, uint64_t kind, char *out)
{
    const struct draw_generator *state = generator->state;
    for (int attempt = 0; attempt < 4; attempt++) {
        size_t length = draw_put_win(generator, generator_between(generator, 0, 11), out);
        length = change(generator, kind, out, length);
        if (!wins(state, out, length))
            return length;
    }
    /* Nothing as long as B wins but B itself. */
    size_t length = put_part(state, 0, state->length, out), at = below(generator, length);
    out[at] = other_case(out[at]);
    return length;
}

enum { LONGEST = DRAW_MAX_LENGTH, MOST = DRAW_MAX_ROUNDS };

enum alphabet { ONE, TWO, CASES, SMALL, CAPITALS, LETTERS, DIGITS, SIGNS, ALL, ALPHABETS };

/* Each is the first and last characters of some ranges. */
static const char *const alphabets[ALPHABETS] = {
    [ONE] = "aa",       [TWO] = "ab",      [CASES] = "abAB",     [SMALL] = "az", [CAPITALS] = "AZ",
    [LETTERS] = "azAZ", [DIGITS] = "09az", [SIGNS] = "!/:@[`{~", [ALL] = "!~"};

enum pattern { RANDOM, RUNS, PERIODIC, DISTINCT, ODD_ENDS, PATTERNS };

enum order { SHUFFLED, WINS_FIRST, WINS_LAST, ORDERS };

/* The more useful plans come first, since a short set takes only those.  Later tests are random. */
static const struct plan {
    size_t length;
    enum alphabet alphabet;
    enum pattern pattern;
    uint64_t rounds, wins, k;
    enum order order;
} plans[] = {
    {12, LETTERS, DISTINCT, MOST, 45, 45, SHUFFLED},
    {30, CASES, RANDOM, MOST, 60, 61, WINS_FIRST},
    {94, ALL, DISTINCT, MOST, 30, 7, WINS_LAST},
    {20, SMALL, RANDOM, 40, 40, 41, SHUFFLED},
    {8, SMALL, DISTINCT, 60, 0, 1, SHUFFLED},
    {1, ONE, RANDOM, 30, 11, 25, WINS_LAST},
    {2000, DIGITS, ODD_ENDS, 99, 50, 20, SHUFFLED},
    {LONGEST, ONE, ODD_ENDS, MOST, 70, 70, SHUFFLED},
    {LONGEST, ALL, RUNS, MOST, 40, MOST, SHUFFLED},
    {LONGEST, TWO, RANDOM, MOST, MOST, MOST, SHUFFLED},

    {1, SMALL, RANDOM, 1, 1, 1, SHUFFLED},
    {1, SMALL, RANDOM, 1, 0, 1, SHUFFLED},
    {5, SMALL, RANDOM, 1, 1, MOST, SHUFFLED},
    {2, TWO, DISTINCT, 20, 9, 10, SHUFFLED},
    {6, TWO, RANDOM, MOST, 50, 49, SHUFFLED},
    {26, SMALL, DISTINCT, MOST, 99, MOST, WINS_FIRST},
    {40, CAPITALS, RUNS, MOST, 1, 1, WINS_LAST},
    {32, SIGNS, DISTINCT, 80, 44, 9, SHUFFLED},
    {LONGEST, SMALL, RANDOM, MOST, 50, 51, SHUFFLED},
    {LONGEST, ONE, RANDOM, MOST, MOST, 1, SHUFFLED},

    {3, CASES, DISTINCT, 10, 9, 10, WINS_LAST},
    {50, TWO, PERIODIC, MOST, 1, 2, WINS_FIRST},
    {65, LETTERS, RANDOM, 70, 10, 9, SHUFFLED},
    {257, ALL, RANDOM, MOST, 0, MOST, SHUFFLED},
    {300, SMALL, RUNS, 50, 26, 77, SHUFFLED},
    {10, ONE, RANDOM, 25, 12, 12, SHUFFLED},
    {32769, LETTERS, ODD_ENDS, 60, 30, 29, SHUFFLED},
    {65537, SMALL, PERIODIC, 60, 20, 21, SHUFFLED},
    {LONGEST - 1, CASES, RUNS, MOST, 25, 25, SHUFFLED},
    {LONGEST, ALL, ODD_ENDS, MOST, 64, 3, SHUFFLED},
};

static struct plan choose_plan(struct generator *generator)
{
    /* Small tests go first. */
    uint64_t planned = size_min(COUNT_OF(plans), (size_t)generator->recipe->tests);
    uint64_t place = generator->test;
    for (size_t pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < planned; i++)
            if ((plans[i].length > 1000) == pass && place-- == 0)
                return plans[i];
    struct plan plan;
    plan.length = (size_t)generator_any_magnitude(generator, LONGEST);
    plan.alphabet = (enum alphabet)generator_between(generator, 0, ALPHABETS - 1);
    plan.pattern = (enum pattern)generator_between(generator, 0, PATTERNS - 1);
    plan.order = (enum order)generator_between(generator, 0, ORDERS - 1);
    plan.rounds = generator_between(generator, 1, MOST);
    plan.wins = generator_between(generator, 0, plan.rounds);
    plan.k = generator->test % 2 ? plan.wins + generator_between(generator, 0, 1) : 0;
    if (plan.k == 0 || plan.k > MOST)
        plan.k = generator_between(generator, 1, MOST);
    return plan;
}

/* Writes the alphabet's characters in a random order, and returns how many there are. */
static size_t shuffle_alphabet(struct generator *generator, const char *ranges, char *symbols)
{
    size_t count = 0;
    for (; *ranges; ranges += 2) {
        for (char symbol = ranges[0]; symbol <= ranges[1]; symbol++, count++) {
            size_t other = (size_t)generator_between(generator, 0, count);
            symbols[count] = symbols[other];
            symbols[other] = symbol;
        }
    }
    return count;
}

static void make_base(struct generator *generator, const struct plan *plan, char *base)
{
    char symbols[UCHAR_MAX] = "";
    size_t count = shuffle_alphabet(generator, alphabets[plan->alphabet], symbols);
    size_t length = plan->length;
    size_t period = plan->pattern == PERIODIC ? (size_t)generator_between(generator, 2, 5) : count;
    assert(count > 0);
    for (size_t i = 0; i < length; i++) {
        if (plan->pattern == RUNS)
            base[i] = symbols[i * size_min(count, length / 3 + 1) / length];
        else if (plan->pattern == PERIODIC || plan->pattern == DISTINCT)
            base[i] = symbols[i % period % count];
        else
            base[i] = symbols[generator_between(generator, 0, count - 1)];
    }
    /* Ends that occur nowhere else, so that a short S can need all of B. */
    if (plan->pattern == ODD_ENDS) {
        for (size_t i = 0; i < length; i++)
            if (base[i] == 'y' || base[i] == 'z')
                base[i] = 'x';
        base[0] = 'y';
        base[length - 1] = 'z';
    }
    /* --problem auto would take a B that is a number for a lucky-number test. */
    base[length] = '\0';
    if (strspn(base, "+-0123456789") == length)
        base[0] = 'n';
}

static char *generate_header(struct generator *generator, char *out)
{
    struct draw_generator *state = generator->state;
    struct plan plan = choose_plan(generator);
    generator->items = plan.rounds;
    state->wins = plan.wins;
    state->losses = plan.rounds - plan.wins;
    state->order = plan.order;
    state->length = plan.length;
    state->first_kind = generator_between(generator, 0, 999);
    make_base(generator, &plan, state->base);
    out = stpcpy(stpcpy(out, state->base), " ");
    out = generator_put(out, plan.k, '\n');
    return generator_put(out, plan.rounds, '\n');
}

static char *generate_item(struct generator *generator, char *out)
{
    struct draw_generator *state = generator->state;
    bool is_win = generator_between(generator, 1, state->wins + state->losses) <= state->wins;
    if (state->order != SHUFFLED)
        is_win = state->order == WINS_FIRST ? state->wins > 0 : state->losses == 0;
    /* The kinds take turns, so that a test has all that it has room for. */
    out += is_win ? draw_put_win(generator, state->first_kind + state->wins--, out)
                  : draw_put_loss(generator, state->first_kind + state->losses--, out);
    *out++ = '\n';
    return out;
}

const struct strong_generator draw_strong = {10, 40, generate_header, generate_item};
