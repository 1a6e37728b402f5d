/* The typical mistakes in lucky-number and lucky-transform. */
#include "pipeline/solve/lucky/audit.h"

#include "base/array.h"
#include "pipeline/solve/lucky/lucky.h"
#include "pipeline/solve/lucky/lucky_table.h"

#include <math.h>

static bool a_is_square(const struct lucky_test *test)
{
    return test->min_root * test->min_root == test->a;
}

static bool a_is_no_square(const struct lucky_test *test)
{
    return !a_is_square(test);
}

static bool a_is_one(const struct lucky_test *test)
{
    return test->a == 1;
}

static bool rounds_down(const struct lucky_test *test)
{
    return (uint64_t)(sqrt((double)test->a) + 0.5) < test->min_root;
}

static bool is_within_tolerance(const struct lucky_test *test)
{
    return (uint64_t)ceil(sqrt((double)test->a) - 1e-3) < test->min_root;
}

static bool is_lost_in_float(const struct lucky_test *test)
{
    float root = sqrtf((float)test->a);
    return (uint64_t)ceilf(root) < test->min_root;
}

/* A multiple of the square just below a comes before the right answer. */
static bool meets_lower_square(const struct lucky_test *test, const struct lucky_query *query)
{
    uint64_t square = (test->min_root - 1) * (test->min_root - 1);
    return (query->next - 1) / square * square >= query->x;
}

static bool needs_least_square(const struct lucky_test *test, const struct lucky_query *query)
{
    return query->root == test->min_root;
}

static bool a_is_above_one(const struct lucky_test *test)
{
    return test->a > 1;
}

static bool needs_other_square(const struct lucky_test *test, const struct lucky_query *query)
{
    return query->root % test->min_root != 0;
}

static bool is_no_square(const struct lucky_test *test, const struct lucky_query *query)
{
    (void)test;
    return query->next != query->root * query->root;
}

static bool prints_no_square(const struct lucky_test *test, const struct lucky_query *query)
{
    return query->next != query->x && is_no_square(test, query);
}

static uint64_t least_factor(uint64_t value)
{
    for (uint64_t factor = 2; factor * factor <= value; factor++)
        if (value % factor == 0)
            return factor;
    return value;
}

static bool is_only_a_square(const struct lucky_test *test, const struct lucky_query *query)
{
    if (is_no_square(test, query))
        return false;
    return query->root == 1 || query->root / least_factor(query->root) < test->min_root;
}

/* Every square above 1 is a multiple of a prime's. */
static bool primes_can_fail(const struct lucky_test *test)
{
    return test->min_root != 2;
}

static bool needs_composite_root(const struct lucky_test *test, const struct lucky_query *query)
{
    uint64_t prime = query->root;
    for (uint64_t factor; (factor = least_factor(prime)) < prime;)
        prime /= factor;
    return prime == 1 || prime < test->min_root;
}

static bool needs_root_past_1000(const struct lucky_test *test, const struct lucky_query *query)
{
    if (query->root <= 1000)
        return false;
    for (uint64_t root = test->min_root; root <= 1000; root++)
        if (query->root % root == 0)
            return false;
    return true;
}

static bool needs_factor_past_1000(const struct lucky_test *test, const struct lucky_query *query)
{
    (void)test;
    return query->next > 1000 * query->root * query->root;
}

static bool is_below_a(const struct lucky_test *test, const struct lucky_query *query)
{
    return query->x < test->a;
}

static bool is_one(const struct lucky_test *test, const struct lucky_query *query)
{
    (void)test;
    return query->x == 1;
}

static bool needs_first(const struct lucky_test *test, const struct lucky_query *query)
{
    return query->next == test->min_root * test->min_root;
}

/* Defines a function that says whether a condition holds for `test`. */
#define WHEN(name, condition)                                                                      \
    static bool name(const struct lucky_test *test)                                                \
    {                                                                                              \
        return condition;                                                                          \
    }

WHEN(passes_million, test->most_next > 1000000)
WHEN(passes_largest_x, test->most_next > 1000001)
WHEN(passes_slack, test->most_next > 1001000)
WHEN(reaches_top, test->most_next >= LUCKY_TABLE_TOP)
WHEN(passes_top, test->most_next > LUCKY_TABLE_TOP)
WHEN(passes_queries, test->most_next > test->most_x)
WHEN(passes_twice_queries, test->most_next > 2 * test->most_x)
WHEN(passes_int, test->most_next > INT32_MAX)
WHEN(has_lucky, test->has_lucky)
WHEN(has_unlucky, test->widest_gap > 0)
WHEN(has_wide_gap, test->widest_gap > 10000)
WHEN(prints_seven_digits, test->most_printed >= 1000000)
WHEN(has_many_queries, test->count > 100000)
WHEN(has_most_queries, test->count >= 200000)
WHEN(has_long_list, test->listed > 500000)
WHEN(has_repeat, test->has_repeat)
WHEN(steps_back, test->steps_back)

#define WRONG(name, description, counterexample)                                                   \
    {                                                                                              \
        name, description, counterexample, 0, NULL                                                 \
    }
#define SLOW(name, description, counterexample, slow)                                              \
    {                                                                                              \
        name, description, counterexample, slow, NULL                                              \
    }
#define FAR(name, description, counterexample, slow)                                               \
    {                                                                                              \
        name, description, counterexample, slow, LUCKY_TRANSFORM_NAME                              \
    }

/* clang-format off */
const struct lucky_mistake lucky_catalog[] = {
    {WRONG("root-down", "rounds the root of a down, so a square below a counts", "8 1\n4\n"),
     a_is_no_square, meets_lower_square},
    {WRONG("root-nearest", "rounds the root of a to the nearest integer, not up", "5 1\n4\n"),
     rounds_down, meets_lower_square},
    {WRONG("root-tolerance", "takes a root within 0.001 of an integer for that integer",
           "998002 1\n998001\n"), is_within_tolerance, meets_lower_square},
    {FAR("root-float", "takes the root of a in single precision",
         "999998000002 1\n999998000001\n", 0), is_lost_in_float, meets_lower_square},
    {WRONG("square-above-a", "wants a square greater than a, where equal would do", "9 1\n9\n"),
     a_is_square, needs_least_square},
    {WRONG("root-from-two", "forgets that 1 is a square", "1 1\n7\n"),
     a_is_one, needs_least_square},
    {WRONG("least-square-only", "marks the multiples of the least square alone", "4 1\n9\n"),
     a_is_above_one, needs_other_square},
    {WRONG("prime-roots-only", "tries only the squares of primes", "10 1\n16\n"),
     primes_can_fail, needs_composite_root},
    {WRONG("roots-to-1000", "tries no root above 1,000", "1000000 1\n1000001\n"),
     NULL, needs_root_past_1000},
    {WRONG("squares-only", "marks the squares, but not their multiples", "4 1\n8\n"),
     NULL, is_no_square},
    {WRONG("multiples-from-two", "marks a square's multiples, but not the square", "4 1\n4\n"),
     NULL, is_only_a_square},
    {WRONG("multiples-to-1000", "marks only the first 1,000 multiples of each square",
           "4 1\n4004\n"), NULL, needs_factor_past_1000},
    {WRONG("next-square", "answers an unlucky x with the next square", "4 1\n7\n"),
     NULL, prints_no_square},
    {WRONG("below-a", "answers any x below a with a itself", "5 1\n2\n"),
     a_is_no_square, is_below_a},
    {WRONG("fill-stops-at-two", "fills in the answers backwards, and stops before 1", "4 1\n1\n"),
     a_is_above_one, is_one},
    {WRONG("search-skips-first", "has a binary search that never gives the first lucky number",
           "4 1\n3\n"), NULL, needs_first},
    {WRONG("never-lucky", "looks for a lucky number above x, even if x is one", "4 1\n12\n"),
     has_lucky, NULL},
    {WRONG("always-lucky", "calls every number lucky", "4 1\n5\n"), has_unlucky, NULL},
    {WRONG("short-search", "looks no further than 10,000 past x", "40000 1\n2\n"),
     has_wide_gap, NULL},
    {WRONG("table-to-million", "has a table that ends at 1,000,000", "1 1\n1000001\n"),
     passes_million, NULL},
    {WRONG("table-to-bound", "has a table that ends at 1,000,001, but answers go further",
           "4 1\n1000001\n"), passes_largest_x, NULL},
    {WRONG("table-with-slack", "has a table that ends at 1,001,000", "1000000 1\n1000001\n"),
     passes_slack, NULL},
    {WRONG("table-one-short", "has a table that ends just before 1001 squared",
           "1000000 1\n1000001\n"), reaches_top, NULL},
    {FAR("table-only", "has nothing for numbers past 1001 squared", "4 1\n5000001\n", 0),
     passes_top, NULL},
    {WRONG("table-to-queries", "sieves only up to the test's largest x", "4 1\n6\n"),
     passes_queries, NULL},
    {WRONG("table-to-twice", "sieves only up to twice the test's largest x", "100 1\n3\n"),
     passes_twice_queries, NULL},
    {WRONG("short-list", "lists the lucky numbers in an array of 500,000", "1 1\n1\n"),
     has_long_list, NULL},
    {WRONG("queries-100000", "keeps the queries in an array of 100,000",
           "4 100001\n[100001 5\n]"), has_many_queries, NULL},
    {WRONG("queries-from-one", "numbers the queries from 1 in an array of 200,000",
           "4 200000\n[200000 5\n]"), has_most_queries, NULL},
    {WRONG("repeats-dropped", "answers a repeated query only once", "4 2\n5\n5\n"),
     has_repeat, NULL},
    {WRONG("assumes-ascending", "takes the queries to be sorted, and never looks back",
           "4 2\n9\n4\n"), steps_back, NULL},
    {WRONG("prints-double", "prints the answer as a double, so 1000000 comes out as 1e+06",
           "4 1\n999999\n"), prints_seven_digits, NULL},
    {FAR("int-overflow", "keeps its numbers in 32 bits", "4 1\n3000000001\n", 0), passes_int, NULL},
    {SLOW("slow-walk", "walks up from each x, one number at a time",
          "1000000 11000\n[11000 1\n]", SLOW_WALK), NULL, NULL},
    {SLOW("slow-trial-division", "divides x, x + 1 and so on by every square",
          "1000000 11000\n[11000 1\n]", SLOW_TRIAL), NULL, NULL},
    {SLOW("slow-list-scan", "scans the list of lucky numbers from its start for each query",
          "1 11000\n[11000 999999\n]", SLOW_LIST), NULL, NULL},
    {SLOW("slow-sieve-each", "builds its table anew for each query",
          "4 11000\n[11000 5\n]", SLOW_SIEVE), NULL, NULL},
    {FAR("slow-every-root", "tries every root up to that of x for each query",
         "4 11000\n[11000 1000000000000\n]", SLOW_ROOTS), NULL, NULL},
    {{0}, NULL, NULL},
};
/* clang-format on */

_Static_assert(COUNT_OF(lucky_catalog) <= MISTAKE_LIMIT, "each mistake has a bit");
