/* DMOJ: init.yml, usually beside the zip that it names.  See dmoj/problem.py there. */
#include "package/packages.h"
#include "text/bytes.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* The judge turns CRLF and CR into LF, and adds a final LF, before any checker sees an answer. */
static const struct comparison standard = {
    .name = "DMOJ", .tolerated = ANY_BLANKS, .minds_lines = true};
static const struct comparison identical = {
    .name = "DMOJ", .tolerated = ODD_CRLF | ODD_NO_FINAL_LF, .minds_lines = true};

static void read_checker(struct package *package, const json_t *mapping)
{
    const json_t *checker = configuration_get(mapping, "checker");
    const char *name =
        json_is_object(checker) ? configuration_text(checker, "name") : json_string_value(checker);
    if (name && strcmp(name, "identical") == 0)
        package->comparison = &identical;
    else if (name && strcmp(name, "standard") != 0)
        package->own_checker = "checker";
    if (configuration_get(mapping, "interactive"))
        package->own_checker = "interactor";
    if (configuration_get(mapping, "custom_judge") ||
        configuration_get(mapping, "signature_grader"))
        package->own_checker = "grader";
}

/* A case takes what it lacks from its batch, and that from the whole file. */
struct lineage {
    const json_t *mapping;
    const struct lineage *parent;
};

static const json_t *holder_of(const struct lineage *lineage, const char *key)
{
    while (lineage && !configuration_get(lineage->mapping, key))
        lineage = lineage->parent;
    return lineage ? lineage->mapping : NULL;
}

static uint32_t add_batch(struct builder *builder, double points, const json_t *dependencies)
{
    char name[24], needs[NAME_BYTES];
    snprintf(name, sizeof name, "%zu",
             builder->dataset->groups.count - builder->package.groups.first + 1);
    return builder_add_group(builder, (struct group){.name = name,
                                                     .points = points,
                                                     .needs = builder_needs(dependencies, needs)});
}

static void add_cases(struct builder *builder, const char *const *folders, const json_t *cases,
                      const struct lineage *parent, uint32_t group)
{
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = json_array_get(cases, i);
        struct lineage lineage = {item, parent};
        const json_t *batched = builder_get_list(builder, item, "batched");
        const char *input = configuration_text(holder_of(&lineage, "in"), "in");
        double points = configuration_number(holder_of(&lineage, "points"), "points");
        read_checker(&builder->package, item);
        if (!json_is_object(item))
            builder_complain(builder, parent->mapping, "a test case is not a mapping");
        else if (batched && group != NO_GROUP)
            builder_complain(builder, item, "batches may not be nested");
        else if (batched)
            add_cases(builder, folders, batched, &lineage,
                      add_batch(builder, points, configuration_get(item, "dependencies")));
        else if (!input || holder_of(&lineage, "generator"))
            builder->package.has_cases_without_files = true;
        else
            builder_add_listed(
                builder, folders, input, configuration_text(holder_of(&lineage, "out"), "out"),
                (struct listing){.group = group, .points = group == NO_GROUP ? points : 0}, item);
    }
}

/* A file that the default patterns match. */
struct match {
    const struct member *member;
    bool is_answer, is_batched;
    unsigned long batch, number;
};

static bool has_word(const char *name, const char *word)
{
    for (const char *at = name; *at; at++)
        if ((at == name || at[-1] == '.') && strncasecmp(at, word, strlen(word)) == 0)
            return true;
    return false;
}

/* The last number is the case's.  One before it is the batch's, unless it follows a letter. */
static bool match_name(const char *name, struct match *match)
{
    const char *end = name + strlen(name), *start;
    match->is_answer = has_word(name, "out");
    if (!match->is_answer && !has_word(name, "in"))
        return false;
    while (end > name && !is_digit(end[-1]))
        end--;
    for (start = end; start > name && is_digit(start[-1]);)
        start--;
    if (start == end)
        return false;
    match->batch = match->number = strtoul(start, NULL, 10);
    for (end = start; end > name && !is_digit(end[-1]) && !is_blank(end[-1]);)
        end--;
    for (start = end; start > name && is_digit(start[-1]);)
        start--;
    match->is_batched =
        start < end && (start == name || !(isalnum((unsigned char)start[-1]) || start[-1] == '_'));
    if (match->is_batched)
        match->batch = strtoul(start, NULL, 10);
    return true;
}

static int by_place(const void *left, const void *right)
{
    const struct match *a = left, *b = right;
    if (a->batch != b->batch)
        return a->batch < b->batch ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->member->position > b->member->position) -
           (a->member->position < b->member->position);
}

static const char *name_in_archive(const char *folder, const struct member *member)
{
    return member->name + strlen(folder) - strlen(BUILDER_FROM_ROOT);
}

/* A loose file outranks the archive's member of the same name. */
static const struct member *effective(struct builder *builder, const char *folder,
                                      const struct member *member)
{
    const struct member *loose = builder_find(builder, "", name_in_archive(folder, member));
    if (loose)
        builder->dataset->parts[member->id] = PART_ASIDE;
    return loose ? loose : member;
}

static void add_matches(struct builder *builder, const char *folder, const json_t *config,
                        const struct match *matches, size_t count)
{
    const json_t *case_points =
        configuration_get(configuration_get(config, "test_cases"), "case_points");
    struct listing place = {.group = NO_GROUP};
    for (size_t i = 0, batches = 0; i < count;) {
        const struct match *first = &matches[i];
        if (i == 0 || first->batch != first[-1].batch) {
            const char *stated = json_string_value(json_array_get(case_points, batches++));
            double points =
                stated ? limit_from_text(stated) : configuration_number(config, "points");
            points = stated || configuration_get(config, "points") ? points : 1;
            place.group = first->is_batched ? add_batch(builder, points, NULL) : NO_GROUP;
            place.points = first->is_batched ? 0 : points;
        }
        const struct member *files[2] = {NULL, NULL};
        for (; i < count && matches[i].batch == first->batch && matches[i].number == first->number;
             i++)
            files[matches[i].is_answer] = effective(builder, folder, matches[i].member);
        if (files[0])
            builder_add_test(builder, files[0], files[1], place);
        else
            dataset_add_orphan(builder->dataset, files[1]);
    }
}

static void add_by_names(struct builder *builder, const char *folder, const json_t *config)
{
    const json_t *patterns = configuration_get(config, "test_cases");
    if (configuration_get(patterns, "input_format") || configuration_get(patterns, "output_format"))
        warnings_add(&builder->dataset->warnings, "unsupported", builder->list->name,
                     "its own patterns for names are not applied; DMOJ's usual ones were");
    struct vector files = builder_list(builder, folder, true), matches = {0};
    for (size_t i = 0; i < files.count; i++) {
        struct match match = {.member = member_at(&files, i)};
        if (match_name(name_in_archive(folder, match.member), &match))
            dataset_add(builder->dataset, &matches, &match, sizeof match);
    }
    vector_sort(&matches, sizeof(struct match), by_place);
    add_matches(builder, folder, config, matches.items, matches.count);
    vector_free(&matches);
    vector_free(&files);
}

/* Sets `folder` to where the archive's members are, which for a link is by its target's name.
 * Returns false if they cannot be had, which has been reported by then. */
static bool find_archive(struct builder *builder, const json_t *config, char folder[NAME_BYTES])
{
    const char *name = configuration_text(config, "archive");
    *folder = '\0';
    if (!name)
        return true;
    char full[NAME_BYTES];
    const struct member *archive = builder_find_any(builder, "", name, full);
    if (selection_excludes(builder->dataset->source->scope.selection, full)) {
        builder->has_left_out_tests = true;
        return false;
    }
    const struct member *content = archive ? dataset_content(builder->dataset, archive) : NULL;
    const struct container *inner = content ? member_inner(content) : NULL;
    if (inner && !inner->failure) {
        builder->dataset->parts[archive->id] = PART_CONFIGURATION;
        stpcpy(stpcpy(stpcpy(folder, BUILDER_FROM_ROOT), content->name), "/");
        return true;
    }
    builder->has_left_out_tests |= inner != NULL;
    if (!inner)
        builder_complain(builder, config, "its archive %.200s is %s", name,
                         archive ? "not a zip that can be read" : "absent");
    return false;
}

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, "init.yml") != 0)
        return false;
    json_t *config = builder_read_yaml(builder, builder->list);
    const json_t *cases = configuration_get(config, "test_cases");
    if (config && !cases && !configuration_get(config, "archive")) {
        json_decref(config);
        return false;
    }
    builder->has_left_out_tests =
        !selection_takes(builder->dataset->source->scope.selection, builder->list->name);
    builder->package.comparison = &standard;
    read_checker(&builder->package, config);
    char archive[NAME_BYTES];
    if (config && find_archive(builder, config, archive)) {
        const char *const folders[] = {"", archive, NULL};
        struct lineage root = {config, NULL};
        add_cases(builder, folders, builder_get_list(builder, config, "pretest_test_cases"), &root,
                  NO_GROUP);
        if (json_is_array(cases))
            add_cases(builder, folders, cases, &root, NO_GROUP);
        else if (*archive)
            add_by_names(builder, archive, config);
        else
            builder_complain(builder, config, "it has neither a list of test_cases nor an archive");
    }
    json_decref(config);
    return true;
}

const struct package_format format_dmoj = {
    .name = "dmoj", .title = "DMOJ", .read = read, .comparison = &standard};
