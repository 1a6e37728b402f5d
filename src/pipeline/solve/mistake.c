#include "pipeline/solve/mistake.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint64_t mistakes_of(const struct problem *problem)
{
    uint64_t all = 0;
    const struct mistake *mistake;
    for (size_t i = 0; problem->mistakes && (mistake = problem->mistakes->at(i)); i++)
        if (!mistake->only_for || strcmp(mistake->only_for, problem->name) == 0)
            all |= mistake_bit(i);
    return all;
}

uint64_t mistakes_caught(const struct problem *problem, const struct catches *catches,
                         double seconds)
{
    double budget = fmin(fmax(seconds * STEPS_PER_SECOND, LEAST_BUDGET), MOST_BUDGET);
    uint64_t caught = catches->wrong;
    const struct mistake *mistake;
    for (size_t i = 0; (mistake = problem->mistakes->at(i)); i++)
        if (mistake->slow > 0 && catches->steps[mistake->slow - 1] > budget)
            caught |= mistake_bit(i);
    return caught & mistakes_of(problem);
}

/* Returns the end of the pattern, or of the part that it starts in. */
static const char *expand(const char *pattern, struct buffer *text)
{
    while (pattern && *pattern && *pattern != ']') {
        if (*pattern != '[') {
            buffer_append(text, pattern++, 1);
            continue;
        }
        char *body;
        for (uint64_t times = strtoull(pattern + 1, &body, 10); pattern && times > 0; times--)
            pattern = expand(body + 1, text);
        pattern = pattern ? pattern + 1 : NULL;
    }
    return pattern;
}

void mistake_write_counterexample(const struct mistake *mistake, struct buffer *text)
{
    expand(mistake->counterexample, text);
}
