/* Checks a test's rounds against the catalog of mistakes, and counts the slow methods' steps. */
#include "pipeline/solve/draw/audit.h"

#include "base/bytes.h"
#include "base/fingerprint.h"
#include "base/memory.h"
#include "pipeline/solve/draw/subsequence.h"

#include <stdlib.h>
#include <string.h>

enum { STEP_BYTES = 16 };

struct audit {
    bool is_too_large; /* for the statement, and so for these arrays */
    struct catches catches;

    size_t kept[MISTAKE_LIMIT];
    struct fingerprint won[DRAW_MAX_ROUNDS];

    size_t length;
    char text[DRAW_MAX_LENGTH + 1]; /* of the current round */
    uint32_t
        ranks[DRAW_MAX_LENGTH]; /* how often the character of each place in B occurs before it */
    uint32_t places[DRAW_MAX_LENGTH]; /* see struct draw_round */
    struct draw_test test;
};

static const struct mistake *at(size_t index)
{
    return draw_catalog[index].mistake.name ? &draw_catalog[index].mistake : NULL;
}

static unsigned kinds_in(const char *text, size_t length)
{
    unsigned char small = 0, capital = 0, digit = 0, sign = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_small = text[i] >= 'a' && text[i] <= 'z';
        bool is_capital = text[i] >= 'A' && text[i] <= 'Z';
        small |= is_small;
        capital |= is_capital;
        digit |= is_digit(text[i]);
        sign |= !(is_small | is_capital | is_digit(text[i]));
    }
    return (unsigned)(small * HAS_SMALL | capital * HAS_CAPITAL | digit * HAS_DIGIT |
                      sign * HAS_SIGN);
}

static void *begin(const struct setup *setup)
{
    struct audit *audit = xmalloc(sizeof *audit);
    /* The long arrays are left as they are, since a tiny test would pay for clearing them. */
    struct draw_test *test = &audit->test;
    memset(audit, 0, offsetof(struct audit, text));
    memset(test, 0, offsetof(struct draw_test, base));
    test->k = setup->values[DRAW_K];
    test->rounds = setup->values[DRAW_T];
    test->length = setup->string.length;
    test->index = setup->index;
    audit->is_too_large = test->length > DRAW_MAX_LENGTH || test->rounds > DRAW_MAX_ROUNDS;
    if (audit->is_too_large)
        return audit;
    *(char *)mempcpy(test->base, setup->string.bytes, test->length) = '\0';
    test->kinds = kinds_in(test->base, test->length);
    for (size_t i = 0; i < test->length; i++)
        audit->ranks[i] = test->occurrences[(unsigned char)test->base[i]]++;
    return audit;
}

static void take_piece(void *state, const char *text, size_t length)
{
    struct audit *audit = state;
    audit->is_too_large |= length > DRAW_MAX_LENGTH - audit->length;
    if (audit->is_too_large)
        return;
    memcpy(audit->text + audit->length, text, length);
    audit->length += length;
}

static struct draw_round play(struct audit *audit)
{
    struct draw_test *test = &audit->test;
    struct draw_round round = {.text = audit->text, .length = audit->length};
    uint64_t copied = 0, passed = 0;
    round.places = audit->places;
    round.matched = subsequence_trace(test->index, round.text, round.length, audit->places);
    for (size_t i = 0; i < round.matched; i++) {
        copied += (test->length - audit->places[i] - 1) / STEP_BYTES;
        passed += audit->ranks[audit->places[i]];
    }
    round.end = round.matched > 0 ? audit->places[round.matched - 1] + 1 : 0;
    if (round.matched < round.length)
        passed += test->occurrences[(unsigned char)round.text[round.matched]];
    round.is_won = round.matched == round.length;
    size_t read = round.is_won ? round.end : test->length;
    test->furthest = read > test->furthest ? read : test->furthest;

    uint64_t scanned = read * (test->length / STEP_BYTES);
    double *steps = audit->catches.steps;
    steps[SLOW_TABLE - 1] += (double)test->length * (double)round.length;
    steps[SLOW_STRLEN - 1] += (double)scanned;
    steps[SLOW_CUT - 1] += (double)copied;
    steps[SLOW_PLACES - 1] += (double)passed;
    return round;
}

static void note_win(struct audit *audit)
{
    struct draw_test *test = &audit->test;
    audit->won[test->wins] = fingerprint_of(audit->text, audit->length);
    for (size_t i = 0; i < test->wins; i++)
        test->repeats_a_win |= fingerprints_agree(audit->won[i], audit->won[test->wins]);
}

static void end_round(void *state)
{
    struct audit *audit = state;
    struct draw_test *test = &audit->test;
    if (audit->is_too_large)
        return;
    audit->text[audit->length] = '\0';
    struct draw_round round = play(audit);
    for (size_t i = 0; at(i); i++)
        if (draw_catalog[i].wins && !(audit->catches.wrong & mistake_bit(i)) &&
            draw_catalog[i].wins(test, &round, &audit->kept[i]) != round.is_won)
            audit->catches.wrong |= mistake_bit(i);
    if (round.is_won && !test->repeats_a_win)
        note_win(audit);
    test->won[test->played++] = round.is_won;
    test->wins += round.is_won;
    /* What has matched is of the kinds that B has. */
    test->kinds |= kinds_in(round.text + round.matched, round.length - round.matched);
    test->longest = round.length > test->longest ? round.length : test->longest;
    audit->length = 0;
}

static struct catches end(void *state)
{
    struct audit *audit = state;
    const struct draw_test *test = &audit->test;
    for (size_t i = 0; !audit->is_too_large && test->rounds > 0 && at(i); i++) {
        const struct draw_mistake *row = &draw_catalog[i];
        if (row->fails && row->fails(test))
            audit->catches.wrong |= mistake_bit(i);
    }
    return audit->catches;
}

const struct mistakes draw_mistakes = {
    .at = at, .begin = begin, .piece = take_piece, .end_string = end_round, .end = end};
