/* lucky-number and lucky-transform: one problem, with two spellings and two sets of bounds. */
#include "pipeline/solve/lucky/lucky.h"

#include "base/bytes.h"
#include "pipeline/solve/lucky/lucky_table.h"

#include <string.h>

#define MAX_VALUE UINT64_C(1000000000000)

/* A map costs about as much as this many searches of the table. */
enum { QUERIES_WORTH_A_MAP = 2000 };

static bool prepare(struct setup *setup)
{
    setup->derived = lucky_root(setup->values[LUCKY_A]);
    if (setup->values[LUCKY_N] < QUERIES_WORTH_A_MAP || setup->derived > LUCKY_TABLE_ROOT)
        return true;
    setup->index = lucky_map_new(setup->derived);
    return true;
}

static char *answer(const struct setup *setup, uint64_t x, struct tally *tally, char *out)
{
    uint64_t next = lucky_next(setup->derived, x);
    tally->hits += next == x;
    if (!out)
        return NULL;
    out = next == x ? mempcpy(out, setup->problem->yes, KERNEL_WORD_BYTES) : put_decimal(out, next);
    *out++ = '\n';
    return out;
}

static char *answer_batch(const struct setup *setup, struct batch *batch, struct tally *tally,
                          char *out)
{
    if (!setup->index || batch->most > LUCKY_TABLE_TOP) {
        for (size_t i = 0; i < batch->count; i++)
            out = answer(setup, batch->values[i], tally, out);
        return out;
    }
    tally->hits += lucky_map_apply(setup->index, batch->values, batch->count);
    return out ? kernel->print(batch, setup->problem->yes, out) : NULL;
}

static char *conclude(const struct setup *setup, struct tally *tally, char *out)
{
    (void)setup;
    tally->kinds = (tally->hits > 0 ? SAYS_YES : 0) | (tally->hits < tally->items ? SAYS_NO : 0);
    return out;
}

static unsigned subtask(const struct tally *tally)
{
    struct range values = tally->seen[LUCKY_A];
    range_widen(&values, tally->seen[LUCKY_X]);
    if (values.most <= LUCKY_SMALL && tally->items <= LUCKY_SMALL)
        return 0;
    return values.most <= LUCKY_MEDIUM ? 1 : 2;
}

static enum resemblance resemblance(const struct opening *opening)
{
    return opening->is_number ? RESEMBLANCE_LIKELY : RESEMBLANCE_NONE;
}

static bool opens_with_capital(struct spelling archived)
{
    return archived.first_letter == 'L';
}

/* The word has one L, so as many capital Ls as words means that each word has one. */
static bool is_capitalised(struct spelling archived, uint64_t hits)
{
    return archived.capital_letters == 1U << ('L' - 'A') && archived.capitals == (uint32_t)hits;
}

static const struct variant transform = {&problem_lucky_transform, opens_with_capital,
                                         is_capitalised};

const struct problem problem_lucky_number = {
    .name = "lucky-number",
    .item = "query",
    .items = "queries",
    .yes = "lucky",
    .no = "not lucky",
    .variant = &transform,
    .resemblance = resemblance,
    .header_count = 2,
    .variables = {{"a", false, {1, MAX_VALUE}, {1, 1000000}, ' '},
                  {"N", false, {0, INT64_MAX}, {1, LUCKY_MOST_QUERIES}, '\n'},
                  {"x", false, {1, MAX_VALUE}, {1, 1000001}, '\n'}},
    .prepare = prepare,
    .answer = answer,
    .answer_batch = answer_batch,
    .conclude = conclude,
    .subtask_points = {30, 60, 100},
    .subtask = subtask,
    .statement = &lucky_number_statement,
    .mistakes = &lucky_mistakes,
    .strong = &lucky_number_strong,
    .generator_state_bytes = sizeof(struct lucky_generator),
    .generator_line_bytes = LUCKY_LINE_BYTES,
    .generate_header = lucky_generate_header,
    .generate_item = lucky_generate_item,
};

const struct problem problem_lucky_transform = {
    .name = LUCKY_TRANSFORM_NAME,
    .item = "query",
    .items = "queries",
    .yes = "Lucky",
    .no = "not Lucky",
    .header_count = 2,
    .variables = {{"a", false, {1, MAX_VALUE}, {1, MAX_VALUE}, ' '},
                  {"N", false, {0, INT64_MAX}, {0, INT64_MAX}, '\n'},
                  {"x", false, {1, MAX_VALUE}, {1, MAX_VALUE}, '\n'}},
    .prepare = prepare,
    .answer = answer,
    .answer_batch = answer_batch,
    .conclude = conclude,
    .statement = &lucky_transform_statement,
    .mistakes = &lucky_mistakes,
    .strong = &lucky_transform_strong,
    .generator_state_bytes = sizeof(struct lucky_generator),
    .generator_line_bytes = LUCKY_LINE_BYTES,
    .generate_header = lucky_generate_header,
    .generate_item = lucky_generate_item,
};
