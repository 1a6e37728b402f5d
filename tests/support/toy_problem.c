/* A fourth problem, linked in place of src/pipeline/solve/table.c to show that nothing else needs
 * to know one.  A test is "LIMIT most count" and then that many numbers; each is Legal or Illegal.
 */
#include "pipeline/solve/draw/draw.h"
#include "pipeline/solve/generator.h"
#include "pipeline/solve/lucky/lucky.h"

#include <string.h>

enum { WORD, MOST, COUNT };

static enum resemblance resemblance(const struct opening *opening)
{
    bool is_word = opening->text->length == 5 && memcmp(opening->text->bytes, "LIMIT", 5) == 0;
    return is_word ? RESEMBLANCE_CERTAIN : RESEMBLANCE_NONE;
}

static bool prepare(struct setup *setup)
{
    setup->derived = setup->values[MOST];
    return true;
}

static char *answer(const struct setup *setup, uint64_t value, struct tally *tally, char *out)
{
    bool is_legal = value <= setup->derived;
    tally->hits += is_legal;
    return out ? stpcpy(stpcpy(out, is_legal ? setup->problem->yes : setup->problem->no), "\n")
               : NULL;
}

static char *conclude(const struct setup *setup, struct tally *tally, char *out)
{
    (void)setup;
    tally->kinds = (tally->hits > 0 ? SAYS_YES : 0) | (tally->hits < tally->items ? SAYS_NO : 0);
    return out;
}

static char *generate_header(struct generator *generator, char *out)
{
    generator_plan_items(generator, 9);
    out = generator_put(stpcpy(out, "LIMIT "), generator_between(generator, 1, 99), ' ');
    return generator_put(out, generator->items, '\n');
}

static char *generate_item(struct generator *generator, char *out)
{
    return generator_put(out, generator_between(generator, 1, 99), '\n');
}

static const struct problem toy = {
    .name = "toy",
    .item = "number",
    .items = "numbers",
    .yes = "Legal",
    .no = "Illegal",
    .resemblance = resemblance,
    .header_count = 3,
    .variables = {{"word", true, {5, 5}, {5, 5}, ' '},
                  {"most", false, {0, 999}, {1, 99}, ' '},
                  {"count", false, {0, INT64_MAX}, {1, 99}, '\n'},
                  {"value", false, {0, 999}, {1, 99}, '\n'}},
    .prepare = prepare,
    .answer = answer,
    .statement =
        &(const struct statement){
            "Toy", "Is it legal?", "Numbers.", "Words.", {NULL}, "LIMIT 1 1\n1\n", ""},
    .conclude = conclude,
    .generator_line_bytes = 64,
    .generate_header = generate_header,
    .generate_item = generate_item,
};

const struct problem *const problems[] = {&problem_lucky_number, &problem_lucky_transform,
                                          &problem_lucky_draw, &toy, NULL};
