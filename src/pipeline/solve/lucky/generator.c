/* Tests for lucky-number and lucky-transform. */
#include "pipeline/solve/generator.h"
#include "base/array.h"
#include "pipeline/solve/lucky/lucky.h"
#include "pipeline/solve/lucky/lucky_table.h"

enum { SMALL, MEDIUM, FULL };

/* Queries far past the table are slow for any solution, so such tests are kept short. */
enum { FAR_QUERIES = 1000 };

/* Every ten tests hold three, three and four of the subtasks, interleaved so that even a set of
 * three has the main edge cases.  A zero is chosen at random, as is everything after test ten. */
static const struct plan {
    unsigned subtask;
    uint64_t a, queries;
} plans[] = {
    {SMALL, 1, LUCKY_SMALL},        /* everything is lucky */
    {SMALL, 5, LUCKY_SMALL},        /* the root must be rounded up */
    {FULL, UINT64_MAX, UINT64_MAX}, /* every bound at its largest */
    {MEDIUM, 2, 0},                 /* the densest set that has gaps */
    {FULL, 998002, 0},              /* just past a square */
    {SMALL, LUCKY_SMALL, 1},        /* a single query */
    {MEDIUM, 10000, 0},             /* a square is its own first lucky number */
    {FULL, 0, UINT64_MAX},
    {MEDIUM, 0, 0},
    {FULL, 0, 0},
};

static uint64_t at_most(uint64_t value, uint64_t most)
{
    return value < most ? value : most;
}

/* Favours no order of magnitude. */
static uint64_t any_magnitude(struct generator *generator, uint64_t most)
{
    uint64_t bits = generator_between(generator, 2, 64 - (uint64_t)__builtin_clzll(most));
    return generator_between(generator, 2, at_most(UINT64_C(1) << bits, most));
}

char *lucky_generate_header(struct generator *generator, char *out)
{
    struct lucky_generator *state = generator->state;
    struct plan plan = plans[generator->test % COUNT_OF(plans)];
    if (generator->test >= COUNT_OF(plans))
        plan.a = plan.queries = 0;

    const struct variable *variables = generator->recipe->problem->variables;
    const uint64_t tops[] = {LUCKY_SMALL, LUCKY_MEDIUM, variables[LUCKY_X].stated.most};
    uint64_t top = tops[plan.subtask];
    uint64_t most_a = at_most(top, variables[LUCKY_A].stated.most);
    uint64_t most_queries = LUCKY_MOST_QUERIES;
    if (plan.subtask == SMALL)
        most_queries = LUCKY_SMALL;
    else if (top > LUCKY_TABLE_TOP)
        most_queries = FAR_QUERIES;

    state->top = top;
    state->a = plan.a > 0 ? at_most(plan.a, most_a) : any_magnitude(generator, most_a);
    generator_plan_items(
        generator, plan.queries > 0 ? at_most(plan.queries, most_queries)
                                    : generator_between(generator, most_queries / 2, most_queries));
    out = generator_put(out, state->a, ' ');
    return generator_put(out, generator->items, '\n');
}

/* Random numbers are rarely lucky when a is large, so half the queries are on or beside one. */
static uint64_t random_query(struct generator *generator, uint64_t min_root, uint64_t top)
{
    uint64_t most_root = lucky_root(top + 1) - 1;
    if (generator_between(generator, 0, 1) == 0 || min_root > most_root)
        return generator_between(generator, 1, top);
    uint64_t root = generator_between(generator, min_root, most_root);
    uint64_t multiple = root * root * generator_between(generator, 1, top / (root * root));
    return multiple + generator_between(generator, 0, 2) - 1;
}

char *lucky_generate_item(struct generator *generator, char *out)
{
    const struct lucky_generator *state = generator->state;
    uint64_t top = state->top, root = lucky_root(state->a);
    uint64_t square = root * root;
    const uint64_t edges[] = {
        top, (root - 1) * (root - 1), 2 * square, 1, square - 1, square, square + 1, state->a};
    uint64_t x = generator->item < COUNT_OF(edges) ? edges[generator->item]
                                                   : random_query(generator, root, top);
    return generator_put(out, x == 0 ? 1 : at_most(x, top), '\n');
}
