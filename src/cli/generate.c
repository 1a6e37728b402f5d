/* luckypipe generate, which solves made-up tests and copies them. */
#include "cli/solve/solving.h"

#include <inttypes.h>

enum { USUAL_TESTS = 20 };

static bool check_strong(struct recipe *recipe, struct error *error)
{
    const struct strong_generator *strong = recipe->problem->strong;
    if (!strong)
        return error_set(error, "%s has no strong tests", recipe->problem->name);
    if (recipe->queries > 0)
        return error_set(error, "--strong chooses each test's size, so it does not take --queries");
    if (recipe->tests == 0)
        recipe->tests = strong->usual_tests;
    if (recipe->tests < strong->least_tests)
        return error_set(error, "a strong set for %s needs at least %" PRIu64 " tests",
                         recipe->problem->name, strong->least_tests);
    return true;
}

static bool check(struct options *options, struct error *error)
{
    if (!options->settings.problem)
        return error_set(error, "generate needs -p and a problem's name");
    if (!options->settings.output)
        return error_set(error, "generate needs -o DEST");
    options->settings.recipe.problem = options->settings.problem;
    if (options->settings.recipe.is_strong && !check_strong(&options->settings.recipe, error))
        return false;
    if (options->settings.recipe.tests == 0)
        options->settings.recipe.tests = USUAL_TESTS;
    options->with_inputs = true;
    strings_add(&options->settings.sources, options->settings.problem->name);
    return true;
}

const struct command command_generate = {
    .name = "generate",
    .summary = "generate tests; with --strong, tests that wrong solutions fail",
    .usage = "[--strong] -p PROBLEM [OPTION...] -o DEST",
    .about = "Generate inputs, answers and SHA256SUMS.  Use --strong for tests that will be\n"
             "used to judge people.\n",
    .examples = "  luckypipe generate --strong -p lucky-number -o tests.zip\n"
                "  luckypipe generate -p lucky-number --tests 1 --queries 50000000 -o load\n",
    .common_options = "problem output strong seed tests ",
    .options = "strong output seed tests queries force " SOLVING_OPTIONS,
    .check = check,
    .run = solve_run,
};
