#include "command/verify/doubts.h"

#include "command/identify.h"
#include "command/verify/verdict.h"

static void warn_of_second_answers(const struct task *task, struct dataset *dataset,
                                   const struct package *loose)
{
    const struct second_answer *second_answers = dataset->second_answers.items;
    for (size_t i = 0; i < dataset->second_answers.count; i++) {
        struct test test = {.input = second_answers[i].input,
                            .answer = second_answers[i].answer,
                            .group = NO_GROUP};
        struct fault fault;
        if (job_find_fault(task, dataset, test.input, AS_INPUT, &fault))
            continue;
        struct verdict verdict;
        verdict_of(task, dataset, loose, &test, &verdict, &fault);
        if (verdict.outcome != OUTCOME_RIGHT)
            warnings_add(&dataset->warnings, "second-answer", test.answer->name,
                         "this second answer to %s is wrong, and some judges would read it",
                         test.input->name);
    }
}

/* The problem whose spelling a right answer shows; NULL if it shows none that has a rival. */
static const struct problem *spelling_of(const struct task *task, const struct dataset *dataset,
                                         const struct package *loose, size_t index)
{
    const struct test *test = dataset_test(dataset, index);
    struct verdict verdict;
    struct fault fault;
    verdict_of(task, dataset, loose, test, &verdict, &fault);
    if (verdict.outcome != OUTCOME_RIGHT || !problem_behind(verdict.problem)->variant)
        return NULL;
    return archived_form(task, dataset, test->answer)->has_keyword ? verdict.problem : NULL;
}

/* Returns the first test of the same shape, which may be this one. */
static size_t first_of_shape(struct dataset *dataset, struct table *firsts, size_t index)
{
    char shape[NAME_BYTES], other[NAME_BYTES];
    uint32_t hash = table_hash(shape, name_shape(dataset_test(dataset, index)->input->name, shape));
    struct table_search search = table_search(firsts, hash);
    for (uint32_t first; (first = table_next(&search)) != TABLE_ABSENT;) {
        name_shape(dataset_test(dataset, first)->input->name, other);
        if (strcmp(shape, other) == 0)
            return first;
    }
    dataset->ran_out_of_memory |= !table_add(firsts, hash, (uint32_t)index);
    return index;
}

static void warn_of_spelling(const struct task *task, struct dataset *dataset,
                             const struct package *loose)
{
    struct table firsts = {0};
    for (size_t i = loose->tests.first; i < loose->tests.end; i++) {
        const struct problem *ours = spelling_of(task, dataset, loose, i);
        size_t first = ours ? first_of_shape(dataset, &firsts, i) : i;
        const struct problem *theirs = first < i ? spelling_of(task, dataset, loose, first) : ours;
        if (ours != theirs)
            warnings_add(&dataset->warnings, "spelling", dataset_test(dataset, i)->answer->name,
                         "it says \"%s\", but %s says \"%s\"; no solution passes both", ours->yes,
                         dataset_test(dataset, first)->answer->name, theirs->yes);
    }
    table_free(&firsts);
}

void doubts_warn(const struct task *task, struct dataset *dataset, const struct package *loose)
{
    warn_of_second_answers(task, dataset, loose);
    char first_letter = '\0';
    bool letters_differ = false;
    for (size_t i = loose->tests.first; i < loose->tests.end; i++) {
        const struct member *answer = dataset_test(dataset, i)->answer;
        const struct form *form = archived_form(task, dataset, answer);
        if (!form)
            continue;
        if (form->oddities & (ODD_BOM | ODD_CTRL_Z))
            warnings_add(&dataset->warnings, "mark", member_shown_name(answer),
                         "it has %s, on which many judges reject a right solution",
                         oddity_text(form->oddities & (ODD_BOM | ODD_CTRL_Z)));
        if (!first_letter)
            first_letter = form->spelling.first_letter;
        letters_differ |=
            form->spelling.first_letter && form->spelling.first_letter != first_letter;
    }
    if (letters_differ)
        warn_of_spelling(task, dataset, loose);
}
