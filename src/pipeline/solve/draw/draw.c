/* lucky-draw: a round is won when its string is a subsequence of B. */
#include "pipeline/solve/draw/draw.h"

#include "base/bytes.h"
#include "pipeline/solve/draw/subsequence.h"

#include <string.h>

static bool prepare(struct setup *setup)
{
    setup->index = subsequence_index_new(setup->string.bytes, setup->string.length);
    return setup->index != NULL;
}

static void match(const struct setup *setup, struct cursor *cursor, const char *text, size_t length)
{
    subsequence_match(setup->index, cursor, text, length);
}

static char *conclude(const struct setup *setup, struct tally *tally, char *out)
{
    bool lucky = tally->hits >= setup->values[DRAW_K];
    tally->kinds = lucky ? SAYS_YES : SAYS_NO;
    if (!out)
        return NULL;
    out = put_decimal(out, tally->hits);
    *out++ = ' ';
    out = stpcpy(out, lucky ? setup->problem->yes : setup->problem->no);
    *out++ = '\n';
    return out;
}

/* B may be any printable text. */
static enum resemblance resemblance(const struct opening *opening)
{
    (void)opening;
    return RESEMBLANCE_POSSIBLE;
}

const struct problem problem_lucky_draw = {
    .name = "lucky-draw",
    .item = "round",
    .items = "rounds",
    .yes = "LUCKY",
    .no = "UNLUCKY",
    .is_distinctive = true,
    .resemblance = resemblance,
    .header_count = 3,
    .variables = {{"B", true, {1, 10000000}, {1, DRAW_MAX_LENGTH}, ' '},
                  {"K", false, {0, INT64_MAX}, {1, DRAW_MAX_ROUNDS}, '\n'},
                  {"T", false, {0, INT64_MAX}, {1, DRAW_MAX_ROUNDS}, '\n'},
                  {"S", true, {1, UINT64_MAX}, {1, DRAW_MAX_LENGTH}, '\n'}},
    .prepare = prepare,
    .match = match,
    .conclude = conclude,
    .statement = &draw_statement,
    .mistakes = &draw_mistakes,
    .strong = &draw_strong,
    .generator_state_bytes = sizeof(struct draw_generator),
    .generator_line_bytes = DRAW_MAX_LENGTH + 64,
    .generate_header = draw_generate_header,
    .generate_item = draw_generate_item,
};
