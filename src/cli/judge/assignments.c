/* The problems that a class is marked on, and the names that they go by. */
#include "cli/judge/course.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "base/utf8.h"
#include "package/formats/folders.h"
#include "package/model/scheme.h"

enum { PROBLEMS = 500, FOLDED_BYTES = 2048 };

/* Small letters and digits of any script, as numbers; so "A + B" is a-b.py, and "Сумма" is
 * сумма.py. */
static char *fold(const char *name, size_t length, char folded[FOLDED_BYTES])
{
    size_t used = 0;
    *folded = '\0';
    for (size_t at = 0, step; at < length && used + 16 < FOLDED_BYTES; at += step) {
        uint32_t code;
        step = utf8_decode(name + at, &code);
        code = step == 0       ? (unsigned char)name[at]
               : code < 0x80   ? (uint32_t)tolower((int)code)
               : utf8_locale() ? (uint32_t)towlower_l(code, utf8_locale())
                               : code;
        step += step == 0;
        if (code >= 0x80 || isalnum((int)code))
            used += (size_t)sprintf(folded + used, "%x,", code);
    }
    return folded;
}

static void add_alias(struct course *self, const char *name, unsigned rank)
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

static void settle_aliases(struct course *self)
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

uint32_t course_problem_named(const struct course *course, const char *name, size_t length)
{
    char folded[FOLDED_BYTES];
    const struct alias *found =
        course->aliases.count == 0
            ? NULL
            : bsearch(&(struct alias){.folded = fold(name, length, folded)}, course->aliases.items,
                      course->aliases.count, sizeof *found, by_name);
    return found ? found->problem : NO_PROBLEM;
}

bool course_list_problems(struct course *course)
{
    struct dataset *dataset = course->job->dataset;
    for (uint32_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        struct scheme scheme = {0};
        char name[NAME_BYTES];
        if (package->tests.first == package->tests.end)
            continue;
        if (course->problems.count == PROBLEMS)
            return error_set(course->job->error,
                             "too many problems: the limit is %d; choose with --include", PROBLEMS);
        dataset->ran_out_of_memory |=
            !scheme_of_package(&scheme, dataset, package, (struct test_filter){0});
        struct assignment problem = {i, dataset_keep(dataset, folder_name(dataset, package, name)),
                                     scheme.most};
        add_alias(course, name, 0);
        add_alias(course, package->id, 1);
        add_alias(course, package->title, 2);
        dataset_add(dataset, &course->problems, &problem, sizeof problem);
        scheme_free(&scheme);
    }
    settle_aliases(course);
    for (uint32_t i = 0; i < course->problems.count; i++) {
        struct assignment *problem = course_problem(course, i);
        const char *path = dataset_package(dataset, problem->package)->path;
        problem->label =
            course_problem_named(course, problem->label, strlen(problem->label)) == i || !*path
                ? problem->label
                : path;
    }
    return dataset_is_whole(dataset, course->job->error);
}

void course_free(struct course *course)
{
    for (size_t i = 0; i < course->students.count; i++)
        strings_free(&course_student(course, i)->notes);
    vector_free(&course->problems);
    vector_free(&course->aliases);
    vector_free(&course->students);
    vector_free(&course->hand_ins);
}
