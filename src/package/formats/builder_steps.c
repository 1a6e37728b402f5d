#include "package/formats/builder_steps.h"

#include "base/array.h"
#include "package/formats/programs.h"

#include <stdlib.h>

static void claim(const struct builder *builder, const struct member *member)
{
    struct dataset *dataset = builder->dataset;
    const struct package *package = &builder->package;
    const char *name = builder_relative_name(builder, member);
    bool is_test = dataset->parts[member->id] != PART_NONE && !dataset->owners[member->id];
    if ((builder->claims && !builder->claims(name) && !is_test) ||
        (builder->path && dataset->owners[member->id]))
        return;
    dataset->owners[member->id] = (uint32_t)dataset->packages.count;
    bool is_extra = package->format->sets_aside && package->format->sets_aside(name);
    if (is_extra && dataset->parts[member->id] == PART_NONE)
        dataset->parts[member->id] = PART_EXTRA;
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

static void keep_language_rules(struct builder *builder)
{
    struct dataset *dataset = builder->dataset;
    if (!builder->package.language_rules)
        return;
    struct language_rules *copy = arena_take(&dataset->texts, sizeof *copy);
    char *settings = builder->stated_language_rules
                         ? json_dumps(builder->stated_language_rules, JSON_COMPACT)
                         : NULL;
    builder->language_rules.settings = dataset_keep(dataset, settings);
    builder->package.language_rules = memcpy(copy, &builder->language_rules, sizeof *copy);
    free(settings);
}

/* A package without tests claims no files, so that any that are there are still checked. */
void builder_finish(struct builder *builder)
{
    struct dataset *dataset = builder->dataset;
    struct package *package = &builder->package;
    programs_check_unlisted(builder);
    package->tests.end = dataset->tests.count;
    package->nodes.end = dataset->groups.nodes.count;
    package->rules = dataset_keep_rules(dataset, &builder->top.rules);
    keep_language_rules(builder);
    char *metadata = builder->metadata ? json_dumps(builder->metadata, JSON_COMPACT) : NULL;
    package->metadata = dataset_keep(dataset, metadata);
    free(metadata);
    package->has_solution |= has_solution_files(builder);
    /* A package that --include leaves out has no faults either. */
    if (package->tests.first == package->tests.end && builder->has_left_out_tests &&
        !selection_takes(dataset->source->scope.selection, builder->list->name))
        dataset->defects.count = builder->first_defect;
    bool is_empty = package->tests.first == package->tests.end &&
                    builder->first_defect == dataset->defects.count && !package->unstored_tests;
    if (is_empty && builder->has_left_out_tests)
        return;
    char path[NAME_BYTES];
    stpcpy(path, builder->path ? builder->path : builder->folder);
    name_tidy(path);
    package->path = dataset_keep(dataset, path);
    dataset_add(dataset, &dataset->packages, package, sizeof *package);
    if (is_empty)
        warnings_add(&dataset->warnings, "no-tests", *path ? path : NULL,
                     "this %s package has no test that its judge would run",
                     package->format->title);
    if (is_empty || !dataset_is_whole(dataset, builder->error))
        return;
    struct span span = dataset_below(dataset, builder->folder);
    for (size_t i = span.first; i < span.end; i++)
        claim(builder, dataset->by_name[i]);
}

void builder_begin(struct builder *builder, const struct builder *model)
{
    struct dataset *dataset = model->dataset;
    const struct package_format *format = model->package.format;
    *builder = (struct builder){.dataset = dataset,
                                .error = model->error,
                                .package = {.format = format,
                                            .tests.first = dataset->tests.count,
                                            .nodes.first = dataset->groups.nodes.count},
                                .top.rules = format->rules,
                                .first_defect = dataset->defects.count,
                                .list = model->list};
    stpcpy(builder->folder, model->folder);
    builder->top.group = dataset_add_node(dataset, NO_NODE, (struct node){0});
}

void builder_release(struct builder *builder)
{
    json_decref(builder->stated_language_rules);
    json_decref(builder->constants);
    json_decref(builder->metadata);
}

void builder_begin_next(struct builder *builder)
{
    builder_finish(builder);
    builder_release(builder);
    struct builder model = *builder;
    builder_begin(builder, &model);
}
