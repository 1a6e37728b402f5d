/* The problems that a class is marked on, and the names that they go by. */
#include "cli/judge/class_list.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "base/utf8.h"
#include "package/formats/folders.h"
#include "package/model/scheme.h"

enum { PROBLEMS = 500, FOLDED_BYTES = 2048 };

/* Reduces a name to its lower-case letters and digits, of any script, as numbers.  So "A + B"
 * matches a-b.py, and "Сумма" matches сумма.py. */
static char *fold(const char *name, size_t length, char folded[FOLDED_BYTES])
{
    size_t used = 0;
    *folded = '\0';
    for (size_t at = 0, step; at < length && used + 16 < FOLDED_BYTES; at += step) {
        uint32_t code;
        step = utf8_decode(name + at, &code);
        if (step == 0)
            code = (unsigned char)name[at];
        else if (code < 0x80)
            code = (uint32_t)tolower((int)code);
        else if (utf8_locale())
            code = (uint32_t)towlower_l(code, utf8_locale());
        step += step == 0;
        if (code >= 0x80 || isalnum((int)code))
            used += (size_t)sprintf(folded + used, "%x,", code);
    }
    return folded;
}

static void add_alias(struct class_list *self, const char *name, unsigned rank)
{
    char folded[FOLDED_BYTES];
    struct dataset *dataset = self->job->dataset;
    if (name && *fold(name, strlen(name), folded))
        dataset_add(
            dataset, &self->aliases,
            &(struct alias){dataset_keep(dataset, folded), (uint32_t)self->problems.count, rank},
            sizeof(struct alias));
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct alias *)left)->folded, ((const struct alias *)right)->folded);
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
    char folded[FOLDED_BYTES];
    const struct alias *found =
        class_list->aliases.count == 0
            ? NULL
            : bsearch(&(struct alias){.folded = fold(name, length, folded)},
                      class_list->aliases.items, class_list->aliases.count, sizeof *found, by_name);
    return found ? found->problem : NO_PROBLEM;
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
        if (class_list->problems.count == PROBLEMS)
            return error_set(class_list->job->error,
                             "too many problems: the limit is %d; choose with --include", PROBLEMS);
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
    for (size_t i = 0; i < class_list->students.count; i++)
        strings_free(&class_list_student(class_list, i)->notes);
    vector_free(&class_list->problems);
    vector_free(&class_list->aliases);
    vector_free(&class_list->students);
    vector_free(&class_list->hand_ins);
}
