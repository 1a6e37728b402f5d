/* The problems that a class is marked on, and the names that they go by. */
#include "cli/judge/class_list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/judge/folding.h"
#include "package/formats/folders.h"
#include "package/model/scheme.h"

static void add_alias(struct class_list *self, const char *name, unsigned rank)
{
    struct dataset *dataset = self->job->dataset;
    struct folded folded = fold(name, name ? strlen(name) : 0);
    if (folded.length == 0)
        return;
    struct alias alias = {
        dataset_keep_bytes(dataset, folded.letters, (folded.length + 1) * sizeof(wchar_t)),
        (uint32_t)self->problems.count, rank};
    if (alias.letters)
        dataset_add(dataset, &self->aliases, &alias, sizeof alias);
}

static int by_name(const void *left, const void *right)
{
    return wcscmp(((const struct alias *)left)->letters, ((const struct alias *)right)->letters);
}

static int by_rank(const void *left, const void *right)
{
    int order = by_name(left, right);
    return order != 0
               ? order
               : (int)((const struct alias *)left)->rank - (int)((const struct alias *)right)->rank;
}

static void sort_aliases(struct class_list *self)
{
    vector_sort(&self->aliases, sizeof(struct alias), by_rank);
    struct alias *all = self->aliases.items;
    size_t count = 0;
    for (size_t i = 0; i < self->aliases.count; i++) {
        if (count == 0 || by_name(&all[count - 1], &all[i]) != 0)
            all[count++] = all[i];
        else if (all[i].rank == all[count - 1].rank && all[i].problem != all[count - 1].problem)
            all[count - 1].problem = NO_PROBLEM;
    }
    self->aliases.count = count;
}

uint32_t class_list_problem_named(const struct class_list *class_list, const char *name,
                                  size_t length)
{
    struct folded folded = fold(name, length);
    const struct alias *found =
        class_list->aliases.count == 0
            ? NULL
            : bsearch(&(struct alias){.letters = folded.letters}, class_list->aliases.items,
                      class_list->aliases.count, sizeof *found, by_name);
    return found ? found->problem : NO_PROBLEM;
}

/* Within a word, a short name occurs by chance, and 12 is no part of 123. */
static bool counts_within_word(const struct folded *name, struct span place)
{
    const wchar_t *first = name->letters + place.first, *last = name->letters + place.end - 1;
    return place.end - place.first >= (*first < 0x80 ? 3U : 2U) &&
           (name->starts_word[place.first] || *first < L'0' || *first > L'9') &&
           (name->starts_word[place.end] || *last < L'0' || *last > L'9');
}

/* An occurrence of a problem's name in a file's. */
struct occurrence {
    uint32_t problem;
    struct span place;
};

static void find_occurrences(const struct class_list *self, const struct folded *name,
                             bool as_words, struct vector *found)
{
    for (size_t i = 0; i < self->aliases.count; i++) {
        const struct alias *alias = (const struct alias *)self->aliases.items + i;
        for (const wchar_t *at = name->letters; (at = wcsstr(at, alias->letters)); at++) {
            size_t first = (size_t)(at - name->letters);
            struct occurrence own = {alias->problem, {first, first + wcslen(alias->letters)}};
            if (as_words ? name->starts_word[first] && name->starts_word[own.place.end]
                         : counts_within_word(name, own.place))
                vector_add(found, &own, sizeof own);
        }
    }
}

static int by_length(const void *left, const void *right)
{
    struct span a = ((const struct occurrence *)left)->place,
                b = ((const struct occurrence *)right)->place;
    return (int)(b.end - b.first) - (int)(a.end - a.first);
}

/* In prefix_sum_v2, the name "sum" does not count beside "prefix sum". */
uint32_t class_list_problem_within(const struct class_list *class_list, const char *name,
                                   size_t length)
{
    struct folded folded = fold(name, length);
    struct vector found = {0};
    find_occurrences(class_list, &folded, true, &found);
    if (found.count == 0)
        find_occurrences(class_list, &folded, false, &found);
    vector_sort(&found, sizeof(struct occurrence), by_length);
    const struct occurrence *all = found.items;
    uint32_t problem = found.count > 0 ? all[0].problem : NO_PROBLEM;
    for (size_t i = 1; i < found.count; i++)
        if (all[i].problem != all[0].problem &&
            (all[i].place.first < all[0].place.first || all[i].place.end > all[0].place.end))
            problem = NO_PROBLEM;
    vector_free(&found);
    return problem;
}

bool class_list_list_problems(struct class_list *class_list)
{
    struct dataset *dataset = class_list->job->dataset;
    for (uint32_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        struct scheme scheme = {0};
        char name[NAME_BYTES];
        if (package->tests.first == package->tests.end)
            continue;
        if (class_list->problems.count == PROBLEM_COUNT_LIMIT)
            return error_set(class_list->job->error,
                             "too many problems: the limit is %d; choose with --include",
                             PROBLEM_COUNT_LIMIT);
        scheme_of_package(&scheme, dataset, package, (struct test_filter){0});
        struct assignment problem = {i, dataset_keep(dataset, folder_name(dataset, package, name)),
                                     scheme.most};
        add_alias(class_list, name, 0);
        add_alias(class_list, package->id, 1);
        add_alias(class_list, package->title, 2);
        dataset_add(dataset, &class_list->problems, &problem, sizeof problem);
        scheme_free(&scheme);
        if (isnan(problem.most))
            return error_set(class_list->job->error,
                             "the score of %s has no maximum, so a class cannot be marked on it",
                             name);
    }
    sort_aliases(class_list);
    for (uint32_t i = 0; i < class_list->problems.count; i++) {
        struct assignment *problem = class_list_problem(class_list, i);
        const char *path = dataset_package(dataset, problem->package)->path;
        problem->label =
            class_list_problem_named(class_list, problem->label, strlen(problem->label)) == i ||
                    !*path
                ? problem->label
                : path;
    }
    return dataset_is_whole(dataset, class_list->job->error);
}

void class_list_free(struct class_list *class_list)
{
    for (size_t i = 0; i < class_list->students.count; i++) {
        strings_free(&class_list_student(class_list, i)->notes);
        free(class_list_student(class_list, i)->solutions);
    }
    vector_free(&class_list->digests);
    vector_free(&class_list->problems);
    vector_free(&class_list->aliases);
    vector_free(&class_list->students);
    vector_free(&class_list->hand_ins);
}
