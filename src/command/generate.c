/* luckypipe generate, which solves made-up tests and copies them. */
#include "command/solve/solving.h"

static bool check(struct options *options, struct error *error)
{
    if (!options->problem)
        return error_set(error, "generate needs -p and a problem's name");
    if (!options->output)
        return error_set(error, "generate needs -o DEST");
    options->recipe.problem = options->problem;
    options->with_inputs = true;
    return strings_add(&options->sources, options->problem->name) || error_memory(error);
}

const struct command command_generate = {
    .name = "generate",
    .summary = "make a dataset",
    .usage = "-p PROBLEM [OPTION...] -o DEST",
    .about = "Make inputs, answers and SHA256SUMS, edge cases first.\n",
    .examples = "  luckypipe generate -p lucky-number -o tests.zip\n"
                "  luckypipe generate -p lucky-number --tests 1 --queries 50000000 -o load\n",
    .options = "output seed tests queries force " SOLVING_OPTIONS,
    .check = check,
    .run = solve_run,
};
