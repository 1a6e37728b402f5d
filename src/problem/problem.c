#include "problem/problem.h"

#include <string.h>

const struct problem *const problems[PROBLEM_COUNT] = {
    &problem_lucky_number,
    &problem_lucky_transform,
    &problem_lucky_draw,
};

const struct problem *problem_named(const char *name)
{
    for (size_t i = 0; i < PROBLEM_COUNT; i++)
        if (strcmp(problems[i]->name, name) == 0)
            return problems[i];
    return NULL;
}

const struct problem *problem_guess(bool opens_with_number)
{
    return opens_with_number ? &problem_lucky_number : &problem_lucky_draw;
}

size_t problem_index(const struct problem *problem)
{
    size_t index = 0;
    while (index + 1 < PROBLEM_COUNT && problems[index] != problem)
        index++;
    return index;
}
