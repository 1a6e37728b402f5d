#include "pipeline/solve/problem.h"

#include <assert.h>

const struct problem *problem_guess(const struct opening *opening)
{
    const struct problem *best = NULL;
    enum resemblance best_resemblance = RESEMBLANCE_NONE;
    for (size_t i = 0; problems[i]; i++) {
        enum resemblance resemblance =
            problems[i]->resemblance ? problems[i]->resemblance(opening) : RESEMBLANCE_NONE;
        if (resemblance > best_resemblance) {
            best = problems[i];
            best_resemblance = resemblance;
        }
    }
    assert(best); /* one problem takes any token */
    return best;
}

uint64_t problem_longest_opening(void)
{
    uint64_t longest = 0;
    for (size_t i = 0; problems[i]; i++) {
        const struct variable *first = &problems[i]->variables[0];
        if (first->is_string && first->accepted.most > longest)
            longest = first->accepted.most;
    }
    return longest;
}

const struct problem *problem_behind(const struct problem *problem)
{
    for (size_t i = 0; problems[i]; i++)
        if (problems[i]->variant && problems[i]->variant->problem == problem)
            return problems[i];
    return problem;
}

size_t problem_index(const struct problem *problem)
{
    size_t index = 0;
    while (problems[index] != problem)
        index++;
    assert(index < PROBLEM_LIMIT);
    return index;
}

bool problem_admits(const struct problem *problem, const struct tally *tally)
{
    for (size_t i = 0; i <= problem->header_count; i++)
        if (!range_holds(problem->variables[i].stated, tally->seen[i]))
            return false;
    return true;
}
