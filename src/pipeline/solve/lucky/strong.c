/* Strong tests for lucky-number and lucky-transform.  A test has one a, so the plans vary that: on,
 * beside and between squares, at every size.  The queries then visit both ends of their range,
 * every square, and both sides of multiples of the squares nearest to a and of others. */
#include "pipeline/solve/lucky/lucky.h"

#include "base/array.h"
#include "pipeline/solve/lucky/lucky_table.h"

/* The first three are lucky-number's subtasks.  Only lucky-transform has the last. */
enum tier { SMALL, MEDIUM, FULL, FAR };

/* A query past the table takes any solution thousands of steps. */
enum { FAR_QUERIES = 3000 };

enum choice { ANY, ON_SQUARE, PAST_SQUARE, BEFORE_SQUARE };

enum style {
    MIXED,
    ASCENDING, /* spread evenly; in a small test, every number */
    DESCENDING,
    LOW,  /* far below the first lucky number, if a is large */
    HIGH, /* near the bound */
    ONE_VALUE,
};

/* The more useful plans come first, since a short set takes only those.  Later tests are random. */
static const struct plan {
    enum tier tier;
    struct range a;
    enum choice choice;
    enum style style;
    uint64_t queries; /* 0 for the most */
} plans[] = {
    {SMALL, {1, 1}, ANY, ASCENDING, 0},
    {SMALL, {5, 50}, PAST_SQUARE, DESCENDING, 0},
    {SMALL, {9, 49}, ON_SQUARE, MIXED, 0},
    {MEDIUM, {2, 4}, ANY, MIXED, 0},
    {MEDIUM, {1000000, 1000000}, ANY, LOW, 0},
    {MEDIUM, {100, 10000}, BEFORE_SQUARE, MIXED, 0},
    {FULL, {1, 1}, ANY, HIGH, 0},
    {FULL, {998002, 998002}, ANY, MIXED, 0},
    {FULL, {100, 2500}, ON_SQUARE, MIXED, 0},
    {FULL, {1000000, 1000000}, ANY, MIXED, 0},
    {FAR, {2, 1000}, ANY, MIXED, 0},
    {FAR, {100000000000, 1000000000000}, PAST_SQUARE, MIXED, 0},

    {SMALL, {100, 100}, ANY, LOW, 1},
    {SMALL, {2, 3}, ANY, ASCENDING, 0},
    {SMALL, {82, 99}, ANY, DESCENDING, 0},
    {MEDIUM, {1, 1}, ANY, MIXED, 0},
    {MEDIUM, {250002, 990000}, PAST_SQUARE, MIXED, 20000},
    {MEDIUM, {10000, 250000}, ON_SQUARE, DESCENDING, 0},
    {FULL, {2, 4}, ANY, HIGH, 0},
    {FULL, {5, 100}, PAST_SQUARE, MIXED, 0},
    {FULL, {998001, 998001}, ANY, MIXED, 20000},
    {FULL, {999999, 999999}, ANY, LOW, 0},
    {FAR, {1000000000000, 1000000000000}, ANY, MIXED, 0},
    {FAR, {1, 1}, ANY, HIGH, 100},

    {SMALL, {4, 4}, ANY, DESCENDING, 0},
    {SMALL, {8, 48}, BEFORE_SQUARE, ASCENDING, 0},
    {SMALL, {1, 1}, ANY, LOW, 1},
    {MEDIUM, {101, 1000}, ANY, ASCENDING, 0},
    {MEDIUM, {250000, 500000}, ANY, ONE_VALUE, 0},
    {MEDIUM, {1000, 100000}, PAST_SQUARE, MIXED, 20000},
    {FULL, {1000000, 1000000}, ANY, HIGH, 1},
    {FULL, {2500, 250000}, ANY, HIGH, 0},
    {FULL, {250000, 998000}, ON_SQUARE, MIXED, 20000},
    {FULL, {10000, 100000}, BEFORE_SQUARE, ASCENDING, 0},
    {FAR, {1000001, 4000000000}, ON_SQUARE, MIXED, 0},
    {FAR, {2147483648, 100000000000}, BEFORE_SQUARE, MIXED, 0},
};

static uint64_t clamp(uint64_t value, uint64_t least, uint64_t most)
{
    if (value < least)
        return least;
    return value > most ? most : value;
}

static bool is_far(const struct problem *problem)
{
    return problem->variables[LUCKY_X].stated.most > LUCKY_TABLE_TOP;
}

static uint64_t top_of(const struct problem *problem, enum tier tier)
{
    const uint64_t tops[] = {LUCKY_SMALL, LUCKY_MEDIUM, LUCKY_MEDIUM + 1,
                             problem->variables[LUCKY_X].stated.most};
    return tops[tier];
}

static struct plan random_plan(struct generator *generator, enum tier tier)
{
    const struct problem *problem = generator->recipe->problem;
    uint64_t most_a = clamp(top_of(problem, tier), 1, problem->variables[LUCKY_A].stated.most);
    struct plan plan = {.tier = tier};
    plan.a.most = generator_any_magnitude(generator, most_a);
    plan.a.least = (plan.a.most + 1) / 2;
    plan.choice = (enum choice)generator_between(generator, ANY, BEFORE_SQUARE);
    plan.queries = tier == SMALL ? generator_between(generator, LUCKY_SMALL / 2, LUCKY_SMALL)
                                 : generator_between(generator, 1000, 50000);
    return plan;
}

/* The set takes the first plans that its problem has, and puts them in the order of their tiers. */
static struct plan choose_plan(struct generator *generator)
{
    uint64_t tiers = is_far(generator->recipe->problem) ? FAR + 1 : FAR, place = generator->test;
    for (uint64_t tier = SMALL;; tier++) {
        uint64_t left = generator->recipe->tests;
        for (size_t i = 0; i < COUNT_OF(plans) && left > 0; i++) {
            left -= plans[i].tier < tiers;
            if (plans[i].tier == tier && place-- == 0)
                return plans[i];
        }
        uint64_t random = (left + tier) / tiers; /* over all tiers, these add up to `left` */
        if (place < random)
            return random_plan(generator, (enum tier)tier);
        place -= random;
    }
}

static uint64_t choose_a(struct generator *generator, const struct plan *plan)
{
    uint64_t a = generator_between(generator, plan->a.least, plan->a.most);
    uint64_t above = lucky_root(a), below = above - (above * above > a);
    /* Rounding may leave the range downwards, which no bound minds. */
    if (plan->choice == ON_SQUARE)
        return below * below;
    if (plan->choice == PAST_SQUARE)
        return (above - 1) * (above - 1) + 1;
    if (plan->choice == BEFORE_SQUARE)
        return clamp(above * above - 1, 1, plan->a.most);
    return a;
}

static char *generate_header(struct generator *generator, char *out)
{
    struct lucky_generator *state = generator->state;
    struct plan plan = choose_plan(generator);
    uint64_t most = LUCKY_MOST_QUERIES;
    if (plan.tier == SMALL)
        most = LUCKY_SMALL;
    else if (plan.tier == FAR)
        most = FAR_QUERIES;
    generator->items = plan.queries > 0 ? clamp(plan.queries, 1, most) : most;
    *state = (struct lucky_generator){.a = choose_a(generator, &plan),
                                      .top = top_of(generator->recipe->problem, plan.tier),
                                      .style = plan.style};
    /* Only the bound itself puts a test in the third subtask. */
    state->top_at = plan.tier == FULL && plan.style != MIXED && plan.style != ASCENDING
                        ? generator_between(generator, 0, generator->items - 1)
                        : UINT64_MAX;
    out = generator_put(out, state->a, ' ');
    return generator_put(out, generator->items, '\n');
}

static uint64_t beside(struct generator *generator, uint64_t value)
{
    return value + generator_between(generator, 0, 2) - 1;
}

static uint64_t beside_multiple(struct generator *generator, uint64_t root, uint64_t top)
{
    uint64_t square = root > 0 ? root * root : 1, most = clamp(top / square, 1, top);
    bool is_even = generator_between(generator, 0, 1);
    return beside(generator, square * (is_even ? generator_between(generator, 1, most)
                                               : generator_any_magnitude(generator, most)));
}

static uint64_t mixed_query(struct generator *generator, const struct lucky_generator *state)
{
    uint64_t top = state->top, root = lucky_root(state->a), most_root = lucky_root(top);
    uint64_t square = root * root, lower = (root - 1) * (root - 1);
    const uint64_t edges[] = {top,        1,
                              lower,      lower + 1,
                              square - 1, square,
                              square + 1, 2 * lower,
                              2 * square, state->a - 1,
                              state->a,   state->a + 1,
                              top - 1,    (root + 1) * (root + 1),
                              INT32_MAX,  UINT32_MAX};
    if (generator->item < COUNT_OF(edges))
        return edges[generator->item];
    uint64_t turn = generator->item / 10;
    switch (generator->item % 10) {
    case 0:
        return turn;
    case 1:
        return top - clamp(turn, 0, top);
    case 2: /* each square in turn, from the largest, with its two neighbours */
        root = most_root - turn / 3 % most_root;
        return root * root + turn % 3 - 1;
    case 3:
    case 4:
        return beside_multiple(generator, beside(generator, root), top);
    case 5:
        return beside_multiple(generator, generator_between(generator, root, most_root), top);
    case 6:
        return beside_multiple(generator, generator_any_magnitude(generator, most_root), top);
    case 7:
        return turn % 8 == 0 ? state->last : generator_any_magnitude(generator, top);
    default:
        return generator_between(generator, 1, top);
    }
}

static uint64_t styled_query(struct generator *generator, const struct lucky_generator *state)
{
    uint64_t top = state->top, item = generator->item, items = generator->items;
    switch ((enum style)state->style) {
    case DESCENDING:
        item = items - 1 - item;
        /* fall through */
    case ASCENDING:
        return item + 1 == items
                   ? top
                   : generator_between(generator, item * top / items + 1, (item + 1) * top / items);
    case LOW: /* all different, so that remembering answers does not help */
        return 1 + item * 7919 % items;
    case HIGH:
        return top - item * 7919 % items;
    case ONE_VALUE:
        return lucky_next(lucky_root(state->a), 1) + 1;
    default:
        return mixed_query(generator, state);
    }
}

static char *generate_item(struct generator *generator, char *out)
{
    struct lucky_generator *state = generator->state;
    uint64_t x = generator->item == state->top_at ? state->top : styled_query(generator, state);
    state->last = clamp(x, 1, state->top);
    return generator_put(out, state->last, '\n');
}

const struct strong_generator lucky_number_strong = {10, 30, generate_header, generate_item};
const struct strong_generator lucky_transform_strong = {12, 36, generate_header, generate_item};
