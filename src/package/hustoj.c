/* HUSTOJ: one item of an FPS file, as container/fps lists it. */
#include "base/path.h"
#include "package/packages.h"
#include "package/settings.h"

#include <stdlib.h>
#include <strings.h>

static double limit_of(const json_t *item, const char *key, const char *unit_key,
                       const char *small_unit, double ratio)
{
    const char *unit = configuration_text(item, unit_key);
    return configuration_number(item, key) /
           (unit && strcasecmp(unit, small_unit) == 0 ? ratio : 1);
}

/* Negative if the name has none. */
static double points_of(const struct member *input)
{
    const char *file = path_base(input->name), *open = strchr(file, '[');
    char *end = NULL;
    long points = open && open > file ? strtol(open + 1, &end, 10) : -1;
    return end && end > open + 1 && points < 1000000 ? (double)points : -1;
}

static void add_test(struct builder *builder, const struct member *input, const struct place *place)
{
    builder_add_test(builder, input,
                     builder_find_answer(builder, input, (const char *const[]){"out", NULL}),
                     place);
}

/* Not by name: the tests are in the order of the file. */
static struct vector list_inputs(struct builder *builder, const char *folder)
{
    struct vector files = builder_list(builder, folder, false), inputs = {0};
    builder_sort_by_position(&files);
    for (size_t i = 0; i < files.count; i++)
        if (path_has_suffix(member_at(&files, i)->name, ".in"))
            dataset_add(builder->dataset, &inputs, &(const struct member *){member_at(&files, i)},
                        sizeof(struct member *));
    builder_add_orphans(builder, &files);
    vector_free(&files);
    return inputs;
}

/* The importer makes a test of the first. */
static void add_samples(struct builder *builder, bool has_points)
{
    struct vector inputs = list_inputs(builder, "sample/");
    struct place place = inputs.count > 0
                             ? builder_enter(builder, &builder->top,
                                             (struct node){.name = "sample", .is_sample = true})
                             : builder->top;
    for (size_t i = 0; i < inputs.count; i++) {
        place.points = has_points && i == 0 ? HUSTOJ_USUAL_POINTS : 0;
        add_test(builder, member_at(&inputs, i), &place);
    }
    vector_free(&inputs);
}

/* Tests whose names agree up to the first dot are a subtask.  The judge sorts by name, so they need
 * not be neighbours here.  `subtasks` has how many share each start, and then their group, negated.
 */
static void add_with_points(struct builder *builder, const struct vector *inputs)
{
    json_t *subtasks = json_object();
    for (size_t i = 0; i < 2 * inputs->count; i++) {
        const struct member *input = member_at(inputs, i % inputs->count);
        char start[NAME_BYTES];
        snprintf(start, sizeof start, "%.*s", (int)strcspn(path_base(input->name), "."),
                 path_base(input->name));
        json_int_t known = json_integer_value(json_object_get(subtasks, start));
        struct place place = builder->top;
        if (i >= inputs->count && known > 1)
            known = -(json_int_t)builder_enter(builder, &place,
                                               (struct node){.name = start, .scoring = SCORING_ALL})
                         .group;
        if (json_object_set_new_nocheck(subtasks, start,
                                        json_integer(known + (i < inputs->count))) != 0)
            error_memory(builder->error);
        if (i < inputs->count)
            continue;
        place.points = points_of(input) < 0 ? HUSTOJ_USUAL_POINTS : points_of(input);
        if (known < 0) {
            place.group = (uint32_t)-known;
            place.group_name = builder_group(builder, &place)->name;
            builder_group(builder, &place)->points += place.points;
        }
        add_test(builder, input, &place);
    }
    json_decref(subtasks);
}

static void add_tests(struct builder *builder)
{
    struct vector inputs = list_inputs(builder, "");
    bool has_points = false;
    for (size_t i = 0; i < inputs.count; i++)
        has_points |= points_of(member_at(&inputs, i)) >= 0;
    add_samples(builder, has_points);
    if (has_points)
        add_with_points(builder, &inputs);
    for (size_t i = 0; !has_points && i < inputs.count; i++)
        add_test(builder, member_at(&inputs, i), &builder->top);
    vector_free(&inputs);
    double total =
        groups_full_score(&builder->dataset->groups, builder_group(builder, &builder->top));
    builder->package.scale = total > 100 ? 100 / total : 0;
}

/* Code is listed under its element and its language, such as "append C". */
static void read_code(struct builder *builder, json_t *item)
{
    const char *key;
    json_t *code;
    json_object_foreach(item, key, code)
    {
        const char *space = strchr(key, ' ');
        if (space && !json_is_string(code))
            settings_refuse(builder, "code to %s that is too long", key);
        if (!space || !json_is_string(code))
            continue;
        struct language_rule *rules = settings_admission(builder, key, code)->languages;
        enum source_language language = settings_language(space + 1);
        if (language < SOURCE_LANGUAGES)
            *(*key == 'p' ? &rules[language].prepended : &rules[language].appended) =
                dataset_keep(builder->dataset, json_string_value(code));
    }
    if (configuration_get(item, "remote_oj"))
        settings_refuse(builder, "a remote_oj");
}

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, FPS_ITEM_NAME) != 0)
        return false;
    struct package *package = &builder->package;
    json_t *item = builder_read_json(builder, builder->list);
    package->title = dataset_keep(builder->dataset, configuration_text(item, "title"));
    builder->top.rules.limits =
        (struct limits){limit_of(item, "time_limit", "time_limit_unit", "ms", 1000),
                        limit_of(item, "memory_limit", "memory_limit_unit", "kb", 1024)};
    package->marks_samples = true;
    package->has_solution = json_object_get(item, "solution") != NULL;
    if (configuration_get(item, "spj") || configuration_get(item, "tpj"))
        package->own_checker = "checker";
    if (configuration_get(item, "interactor"))
        package->own_checker = "interactor";
    read_code(builder, item);
    json_decref(item);
    add_tests(builder);
    return true;
}

/* Any one blank between two tokens is as good as another. */
const struct package_format format_hustoj = {
    .name = "hustoj",
    .title = "HUSTOJ",
    .read = read,
    .rules = {.comparison = {.name = "HUSTOJ", .tolerated = LINES_OF_A_JUDGE | ODD_TAB},
              .input_ends = ODD_CRLF}};
