/* HUSTOJ: one item of an FPS file, as container/fps lists it. */
#include "base/path.h"
#include "package/packages.h"

#include <stdlib.h>
#include <strings.h>

static double limit_of(const json_t *item, const char *key, const char *unit_key,
                       const char *small_unit, double ratio)
{
    const char *unit = configuration_text(item, unit_key);
    return configuration_number(item, key) /
           (unit && strcasecmp(unit, small_unit) == 0 ? ratio : 1);
}

/* NAME[30] is worth 30 points. */
static double points_of(const char *name)
{
    const char *open = strchr(path_base(name), '[');
    char *end = NULL;
    unsigned long points = open ? strtoul(open + 1, &end, 10) : 0;
    return open && *end == ']' && points < 1000000 ? (double)points : 0;
}

static void add_folder(struct builder *builder, const char *folder, bool is_sample)
{
    /* Not by name: the tests are in the order of the file. */
    struct vector files = builder_list(builder, folder, false);
    builder_sort_by_position(&files);
    uint32_t group = NO_GROUP;
    if (is_sample && files.count > 0)
        group = builder_add_group(builder, (struct group){.name = "sample", .is_sample = true});
    for (size_t i = 0; i < files.count; i++) {
        const struct member *input = member_at(&files, i);
        if (path_has_suffix(input->name, ".in"))
            builder_add_test(
                builder, input,
                builder_find_answer(builder, input, (const char *const[]){"out", NULL}),
                (struct listing){.group = group, .points = points_of(input->name)});
    }
    builder_add_orphans(builder, &files);
    vector_free(&files);
}

static const struct comparison comparison = {
    .name = "HUSTOJ", .tolerated = LINES_OF_A_JUDGE, .minds_lines = true};

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, FPS_ITEM_NAME) != 0)
        return false;
    struct package *package = &builder->package;
    json_t *item = builder_read_json(builder, builder->list);
    package->title = dataset_keep(builder->dataset, configuration_text(item, "title"));
    package->limits =
        (struct limits){limit_of(item, "time_limit", "time_limit_unit", "ms", 1000),
                        limit_of(item, "memory_limit", "memory_limit_unit", "kb", 1024)};
    package->comparison = &comparison;
    package->has_solution = json_object_get(item, "solution") != NULL;
    if (configuration_get(item, "spj") || configuration_get(item, "tpj"))
        package->own_checker = "checker";
    if (configuration_get(item, "interactor"))
        package->own_checker = "interactor";
    json_decref(item);
    add_folder(builder, "sample/", true);
    add_folder(builder, "", false);
    return true;
}

const struct package_format format_hustoj = {.name = "hustoj",
                                             .title = "HUSTOJ",
                                             .read = read,
                                             .comparison = &comparison,
                                             .marks_samples = true};
