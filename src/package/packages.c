#include "package/packages.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/path.h"
#include "base/system.h"
#include "package/formats.h"

#include <stdlib.h>

/* Where two would take one file, the first does. */
static const struct package_format *const formats[] = {
    &format_domjudge, &format_luogu,  &format_hydro, &format_kattis,
    &format_qduoj,    &format_hustoj, &format_dmoj,  &format_library_checker,
};

/* A folder's own files come before those of its subfolders, which they may be about. */
static int by_folder(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    char first[NAME_BYTES], second[NAME_BYTES];
    int order = system_compare_naturally(name_folder(a->name, first), name_folder(b->name, second));
    return order != 0 ? order : strcmp(a->name, b->name);
}

static void claim(const struct builder *builder, const struct member *member)
{
    struct dataset *dataset = builder->dataset;
    const struct package *package = &builder->package;
    const char *name = builder_relative_name(builder, member);
    bool is_test = dataset->parts[member->id] != PART_NONE && !dataset->owners[member->id];
    if (package->is_flat && strchr(name, '/') && !is_test)
        return;
    dataset->owners[member->id] = (uint32_t)dataset->packages.count;
    bool is_aside = package->format->sets_aside && package->format->sets_aside(name);
    if (is_aside && dataset->parts[member->id] == PART_NONE)
        dataset->parts[member->id] = PART_ASIDE;
}

static bool has_solution_files(const struct builder *builder)
{
    static const char *const starts[] = {"submissions/accepted/",
                                         "solutions/",
                                         "solution/",
                                         "sol/",
                                         "std/",
                                         "std.",
                                         "sol.c",
                                         "solution.c",
                                         "solution.py",
                                         "testdata/std."};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        found |= builder_has_folder(builder, starts[i]);
    return found;
}

/* A package without tests claims no files, so that any that are there are still checked. */
static void finish(struct builder *builder)
{
    struct dataset *dataset = builder->dataset;
    struct package *package = &builder->package;
    package->tests.end = dataset->tests.count;
    package->groups.end = dataset->groups.count;
    package->listings.end = dataset->listings.count;
    package->has_solution |= has_solution_files(builder);
    /* Nor does a package that --include leaves out have any faults. */
    if (package->tests.first == package->tests.end && builder->has_left_out_tests &&
        !selection_takes(dataset->source->scope.selection, builder->list->name))
        dataset->defects.count = builder->first_defect;
    bool is_empty = package->tests.first == package->tests.end &&
                    builder->first_defect == dataset->defects.count &&
                    !package->has_cases_without_files;
    if (is_empty && builder->has_left_out_tests)
        return;
    char path[NAME_BYTES];
    stpcpy(path, builder->folder);
    name_tidy(path);
    package->path = dataset_keep(dataset, path);
    dataset_add(dataset, &dataset->packages, package, sizeof *package);
    if (is_empty && !package->own_checker)
        warnings_add(&dataset->warnings, "no-tests", *path ? path : NULL,
                     "this %s package has no test that its judge would run",
                     package->format->title);
    if (is_empty || !dataset_is_whole(dataset, builder->error))
        return;
    struct span span = dataset_below(dataset, builder->folder);
    for (size_t i = span.first; i < span.end; i++)
        claim(builder, dataset->by_name[i]);
}

static void try_formats(struct dataset *dataset, const struct member *marker, struct error *error)
{
    const char *file = path_base(marker->name);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct builder builder = {.dataset = dataset,
                                  .error = error,
                                  .package = {.format = formats[i],
                                              .tests.first = dataset->tests.count,
                                              .groups.first = dataset->groups.count,
                                              .listings.first = dataset->listings.count},
                                  .first_defect = dataset->defects.count,
                                  .list = marker};
        memcpy(builder.folder, marker->name, (size_t)(file - marker->name));
        if (formats[i]->read(&builder, file)) {
            finish(&builder);
            return;
        }
        dataset->defects.count = builder.first_defect;
        dataset->parts[marker->id] = PART_NONE;
    }
}

bool packages_add(struct dataset *dataset, struct error *error)
{
    struct vector markers = {0};
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (member->purpose == PURPOSE_CONFIGURATION)
            dataset_add(dataset, &markers, &member, sizeof(struct member *));
    }
    if (markers.count > 0 && dataset_index(dataset, error)) {
        dataset->owners = calloc(dataset->source->scope.members, sizeof *dataset->owners);
        dataset->ran_out_of_memory |= !dataset->owners;
        qsort(markers.items, markers.count, sizeof(struct member *), by_folder);
    }
    for (size_t i = 0; i < markers.count && !error_is_set(error); i++) {
        const struct member *marker = member_at(&markers, i);
        if (cancel_check(error) && dataset_is_whole(dataset, error) &&
            dataset->parts[marker->id] == PART_NONE &&
            dataset_find(dataset, marker->name) == marker)
            try_formats(dataset, marker, error);
    }
    vector_free(&markers);
    return dataset_is_whole(dataset, error) && !error_is_set(error);
}

const struct comparison *comparison_of_judge(const struct dataset *dataset,
                                             const struct package *package, const struct test *test)
{
    if (!package->comparison || package->own_checker)
        return &compare_tokens;
    const struct comparison *own =
        test->group == NO_GROUP ? NULL : dataset_group(dataset, test->group)->comparison;
    return own ? own : package->comparison;
}
