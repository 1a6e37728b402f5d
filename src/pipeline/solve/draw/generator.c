/* Tests for lucky-draw.  The last letter of B occurs nowhere else in it, so any string that goes
 * on after that letter loses.  Every round's outcome is thus known without matching, and the wins
 * can be put exactly on K or just below it. */
#include "pipeline/solve/generator.h"
#include "base/array.h"
#include "pipeline/solve/draw/draw.h"

#include <string.h>

enum { LETTERS = 26 };

/* Later tests take their sizes at random. */
static const struct plan {
    size_t length;
    uint64_t rounds, k;
    bool lucky;
} plans[] = {
    {20, 12, 6, true},                                         /* wins equal to K */
    {20, 12, 7, false},                                        /* one win short */
    {DRAW_MAX_LENGTH, DRAW_MAX_ROUNDS, DRAW_MAX_ROUNDS, true}, /* every bound at its largest */
    {1, 1, 1, false},                                          /* and at its least */
    {DRAW_MAX_LENGTH - 1, DRAW_MAX_ROUNDS, 50, false},         /* the longest S is longer than B */
    {1, 2, 1, true},
};

static struct plan choose_plan(struct generator *generator)
{
    if (generator->test < COUNT_OF(plans))
        return plans[generator->test];
    struct plan plan = {.lucky = generator->test % 2 == 0};
    plan.length =
        (size_t)generator_between(generator, 2, generator->test % 3 ? 1000 : DRAW_MAX_LENGTH);
    plan.rounds = generator_between(generator, 1, DRAW_MAX_ROUNDS);
    plan.k = generator_between(generator, 1, plan.rounds);
    return plan;
}

char *draw_generate_header(struct generator *generator, char *out)
{
    struct draw_generator *state = generator->state;
    struct plan plan = choose_plan(generator);
    generator_plan_items(generator, plan.rounds);
    uint64_t k = plan.k < generator->items ? plan.k : generator->items;
    state->wins = plan.lucky ? k : k - 1;
    state->losses = generator->items - state->wins;
    state->length = plan.length;

    /* Small alphabets make long partial matches. */
    uint64_t last = generator_between(generator, 0, LETTERS - 1);
    uint64_t others = generator->test % 4 == 3 ? 2 : LETTERS - 1;
    char *base = state->base;
    for (size_t i = 0; i + 1 < plan.length; i++)
        base[i] = (char)('a' + (last + generator_between(generator, 1, others)) % LETTERS);
    base[plan.length - 1] = (char)('a' + last);

    out = mempcpy(out, base, plan.length);
    *out++ = ' ';
    out = generator_put(out, k, '\n');
    return generator_put(out, generator->items, '\n');
}

/* Writes a subsequence that ends with the last letter of B and omits the one before. */
static char *put_scattered(struct generator *generator, char *out)
{
    struct draw_generator *state = generator->state;
    size_t length = state->length;
    uint64_t percent = generator_between(generator, 10, 95);
    for (size_t i = 0; i + 2 < length; i++)
        if (generator_between(generator, 1, 100) <= percent)
            *out++ = state->base[i];
    *out++ = state->base[length - 1];
    return out;
}

static char *put_win(struct generator *generator, uint64_t kind, char *out)
{
    struct draw_generator *state = generator->state;
    const char *base = state->base;
    if (kind == 1)
        return mempcpy(out, base, state->length);
    if (kind == 3)
        return mempcpy(out, base + generator_between(generator, 0, state->length - 1), 1);
    return put_scattered(generator, out);
}

static char *put_loss(struct generator *generator, uint64_t kind, char *out)
{
    struct draw_generator *state = generator->state;
    const char *base = state->base;
    size_t length = state->length;
    if (kind == 3 && length > 1) {
        /* The right letters in the wrong order. */
        for (size_t i = length; i-- > 0;)
            *out++ = base[i];
        return out;
    }
    /* A miss on the last character, after all of B or after some of it. */
    bool longer = kind == 2 && length < DRAW_MAX_LENGTH;
    out = longer ? mempcpy(out, base, length) : put_scattered(generator, out);
    *out++ = base[generator_between(generator, 0, length - 1)];
    return out;
}

char *draw_generate_item(struct generator *generator, char *out)
{
    struct draw_generator *state = generator->state;
    uint64_t *wins = &state->wins, *losses = &state->losses;
    if (generator_between(generator, 1, *wins + *losses) <= *wins)
        out = put_win(generator, (*wins)-- % 4, out);
    else
        out = put_loss(generator, (*losses)-- % 4, out);
    *out++ = '\n';
    return out;
}
