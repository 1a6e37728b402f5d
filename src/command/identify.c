#include "command/identify.h"

/* What a package's tests say, by the problem that each was guessed to be. */
struct votes {
    struct {
        uint64_t right, well_formed, guessed;
    } problems[PROBLEM_LIMIT];
    uint64_t answers;
    bool has_keyword;
};

const struct problem *problem_behind(const struct problem *problem)
{
    for (size_t i = 0; problems[i]; i++)
        if (problems[i]->variant && problems[i]->variant->problem == problem)
            return problems[i];
    return problem;
}

bool is_spelt_right(const struct reading *input, const struct form *archived,
                    const struct problem *spelt_as)
{
    const struct problem *parsed_as = reading_problem(input);
    const struct reduced *reduced = reduced_of(input);
    if (spelt_as == parsed_as || reduced->hits == 0)
        return form_same_capitals(&reduced->right, archived);
    return parsed_as->variant->is_spelt_right(archived->spelling, reduced->hits);
}

const struct form *archived_form(const struct task *task, const struct dataset *dataset,
                                 const struct member *answer)
{
    const struct reading *reading = answer ? job_reading(task, dataset, answer) : NULL;
    return reading && (reading->uses & USE_ARCHIVED) ? &reduced_of(reading)->archived : NULL;
}

static void count_votes(const struct task *task, const struct dataset *dataset,
                        const struct test *test, struct votes *votes)
{
    const struct form *archived = archived_form(task, dataset, test->answer);
    /* A stand-in for a file says nothing of the problem. */
    if (archived && job_reading(task, dataset, test->answer)->disguise == DISGUISE_NONE) {
        votes->answers++;
        votes->has_keyword |= archived->has_keyword;
    }
    const struct reading *input = test->input ? job_reading(task, dataset, test->input) : NULL;
    if (!input || !reading_problem(input))
        return;
    size_t index = problem_index(problem_behind(reading_problem(input)));
    votes->problems[index].guessed++;
    if (input->fault)
        return;
    votes->problems[index].well_formed++;
    if (archived && (input->uses & USE_ANSWERS))
        votes->problems[index].right +=
            comparison_accepts(&compare_tokens, &reduced_of(input)->right, archived, true);
}

/* Returns the index of the problem with the most right answers; of equals, the most well-formed
 * tests. */
static size_t find_winner(const struct votes *votes)
{
    size_t best = 0;
    for (size_t i = 1; problems[i]; i++) {
        const uint64_t ours[] = {votes->problems[i].right, votes->problems[i].well_formed,
                                 votes->problems[i].guessed};
        const uint64_t theirs[] = {votes->problems[best].right, votes->problems[best].well_formed,
                                   votes->problems[best].guessed};
        size_t first = 0;
        while (first < 2 && ours[first] == theirs[first])
            first++;
        best = ours[first] > theirs[first] ? i : best;
    }
    return best;
}

/* The spelling of most answers wins; of equals, the first's. */
static const struct problem *choose_spelling(const struct task *task, const struct dataset *dataset,
                                             const struct package *package,
                                             const struct problem *problem)
{
    int64_t lead = 0, first = 0;
    for (size_t i = package->tests.first; problem->variant && i < package->tests.end; i++) {
        const struct form *archived =
            archived_form(task, dataset, dataset_test(dataset, i)->answer);
        if (!archived || !archived->has_keyword)
            continue;
        int64_t vote = problem->variant->is_meant(archived->spelling) ? 1 : -1;
        first = first != 0 ? first : vote;
        lead += vote;
    }
    return (lead != 0 ? lead : first) > 0 ? problem->variant->problem : problem;
}

static struct votes take_votes(const struct task *task, const struct dataset *dataset,
                               const struct package *package)
{
    struct votes votes = {0};
    for (size_t i = package->tests.first; i < package->tests.end; i++)
        count_votes(task, dataset, dataset_test(dataset, i), &votes);
    return votes;
}

static bool is_foreign(const struct votes *votes, const struct package *package)
{
    size_t winner = find_winner(votes);
    if (votes->answers > 0)
        return !votes->has_keyword && votes->problems[winner].right == 0;
    /* An interactive problem has no answers. */
    return package->own_checker && votes->problems[winner].well_formed == 0;
}

bool identify_as_foreign(const struct task *task, const struct dataset *dataset,
                         const struct package *package)
{
    struct votes votes = take_votes(task, dataset, package);
    return is_foreign(&votes, package);
}

void identify_package(const struct task *task, const struct dataset *dataset,
                      struct package *package)
{
    package->problem = task->pipeline->problem;
    package->is_foreign = false;
    if (package->problem || !package->format)
        return;
    struct votes votes = take_votes(task, dataset, package);
    size_t winner = find_winner(&votes);
    package->is_foreign = is_foreign(&votes, package);
    if (!package->is_foreign && votes.problems[winner].guessed > 0)
        package->problem = choose_spelling(task, dataset, package, problems[winner]);
}
