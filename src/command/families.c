#include "command/families.h"

#include "base/path.h"
#include "command/identify.h"
#include "command/verify/verdict.h"
#include "package/builder.h"

#include <assert.h>
#include <strings.h>

static size_t shape_in_folder(const char *name, char shape[NAME_BYTES])
{
    char file[NAME_BYTES];
    name_shape(path_base(name), file);
    size_t length = strlen(name_folder(name, shape));
    return (size_t)(stpcpy(shape + length, file) - shape);
}

static struct family *find(const struct families *families, const struct member *input,
                           uint32_t *hash)
{
    char shape[NAME_BYTES], other[NAME_BYTES];
    *hash = table_hash(shape, shape_in_folder(input->name, shape));
    struct table_search search = table_search(&families->by_shape, *hash);
    for (uint32_t index; (index = table_next(&search)) != TABLE_ABSENT;) {
        struct family *family = (struct family *)families->all.items + index;
        shape_in_folder(family->input->name, other);
        if (strcmp(shape, other) == 0)
            return family;
    }
    return NULL;
}

static const struct family *family_of(const struct families *families, const struct test *test)
{
    uint32_t hash;
    const struct family *family = find(families, test->input, &hash);
    assert(family);
    return family;
}

static void count(const struct families *families, const struct test *test, struct family *family)
{
    const struct task *task = families->task;
    const struct dataset *dataset = families->dataset;
    if (test->answer && !family->example)
        family->example = test;
    const struct form *archived = archived_form(task, dataset, test->answer);
    struct verdict verdict;
    struct fault fault;
    verdict_of(task, dataset, families->package, test, &verdict, &fault);
    if (!archived || !verdict.problem)
        return;
    /* One answer that is right by chance keeps a whole package from being foreign. */
    family->is_ours |=
        archived->has_keyword || (verdict.outcome == OUTCOME_RIGHT && !families->package->format);
    const struct variant *variant = problem_behind(verdict.problem)->variant;
    if (!variant || !archived->has_keyword)
        return;
    int64_t vote = variant->is_meant(archived->spelling) ? 1 : -1;
    family->first = family->first != 0 ? family->first : vote;
    family->lead += vote;
}

bool families_find(struct families *families, struct task *task, const struct dataset *dataset,
                   const struct package *package)
{
    *families = (struct families){.task = task, .dataset = dataset, .package = package};
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(dataset, i);
        if (!test->input)
            continue;
        uint32_t hash;
        struct family *family = find(families, test->input, &hash);
        if (!family) {
            size_t index = families->all.count;
            if (!vector_add(&families->all, &(struct family){.input = test->input},
                            sizeof *family) ||
                !table_add(&families->by_shape, hash, (uint32_t)index))
                return error_memory(&task->error);
            family = (struct family *)families->all.items + index;
        }
        count(families, test, family);
        count(families, test, &families->whole);
    }
    return true;
}

void families_free(struct families *families)
{
    vector_free(&families->all);
    table_free(&families->by_shape);
}

const struct problem *families_spelling(const struct families *families, const struct test *test)
{
    if (families->package->problem)
        return families->package->problem;
    const struct problem *problem =
        reading_problem(job_reading(families->task, families->dataset, test->input));
    const struct family *family = family_of(families, test);
    if (family->first == 0)
        family = &families->whole;
    return problem->variant && (family->lead != 0 ? family->lead : family->first) > 0
               ? problem->variant->problem
               : problem;
}

bool families_are_ours(const struct families *families, const struct test *test)
{
    return families->package->format ? families->whole.is_ours : family_of(families, test)->is_ours;
}

/* Names the answer in the way that the example's is named, if a layout has that way. */
static bool follow_example(const struct test *example, const char *input, char name[NAME_BYTES])
{
    for (unsigned way = 0;
         example && example->input->role == ROLE_INPUT && way < 2 * ANSWER_SPELLINGS; way++) {
        bool is_mirrored = way % 2 == 0;
        if (layout_answer(example->input->name, way / 2, is_mirrored, name) &&
            strcasecmp(name, example->answer->name) == 0)
            return layout_answer(input, way / 2, is_mirrored, name);
    }
    return false;
}

void families_answer_name(const struct families *families, const struct test *test,
                          char name[NAME_BYTES])
{
    const struct selection *selection = families->task->source.scope.selection;
    const struct package_format *format = families->package->format;
    const char *input = test->input->name;
    const struct test *example = family_of(families, test)->example;
    if (test->absent_answer)
        stpcpy(name, test->absent_answer);
    else if (format && format->reads_only_ans)
        snprintf(name, NAME_BYTES, "%.*s.ans", (int)(strlen(input) - strlen(".in")), input);
    else if (test->input->role != ROLE_INPUT)
        snprintf(name, NAME_BYTES, "%.*s.out",
                 (int)(strlen(input) - (path_has_suffix(input, ".in") ? strlen(".in") : 0)), input);
    else if (selection_declares(selection, input) ||
             !follow_example(example ? example : families->whole.example, input, name))
        selection_answer(selection, input, name);
}
