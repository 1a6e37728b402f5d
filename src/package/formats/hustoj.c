/* HUSTOJ: one item of an FPS file, as container/fps lists it. */
#include "base/path.h"
#include "package/formats/packages.h"
#include "package/formats/programs.h"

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

/* Gives the number that `map` has for the start of a test's name, up to the first dot; 0 for none.
 */
static json_int_t number_of(const json_t *map, const struct member *input, char start[NAME_BYTES])
{
    const char *base = path_base(input->name);
    snprintf(start, NAME_BYTES, "%.*s", (int)strcspn(base, "."), base);
    return json_integer_value(json_object_get(map, start));
}

static void set_number(json_t *map, const char *start, json_int_t number)
{
    json_object_set_new_nocheck(map, start, json_integer(number));
}

/* Tests whose names agree up to the first dot are a subtask.  The judge sorts by name, so they need
 * not be neighbours here. */
static void add_with_points(struct builder *builder, const struct vector *inputs)
{
    char start[NAME_BYTES];
    json_t *counts = json_object(), *groups = json_object();
    for (size_t i = 0; i < inputs->count; i++)
        set_number(counts, start, number_of(counts, member_at(inputs, i), start) + 1);
    for (size_t i = 0; i < inputs->count; i++) {
        const struct member *input = member_at(inputs, i);
        struct place place = builder->top;
        json_int_t group = number_of(groups, input, start);
        if (group == 0 && json_integer_value(json_object_get(counts, start)) > 1) {
            struct node subtask = {.name = start, .scoring = SCORING_ALL};
            group = builder_enter(builder, &place, subtask).group;
            set_number(groups, start, group);
        }
        place.points = points_of(input) < 0 ? HUSTOJ_USUAL_POINTS : points_of(input);
        if (group > 0) {
            place.group = (uint32_t)group;
            place.group_name = builder_group(builder, &place)->name;
            builder_group(builder, &place)->points += place.points;
        }
        add_test(builder, input, &place);
    }
    json_decref(counts);
    json_decref(groups);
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
        /* A template is only shown in the editor. */
        if (strncmp(key, "template", strlen("template")) == 0) {
            settings_keep_metadata(builder, key, code);
            continue;
        }
        if (space && !json_is_string(code))
            settings_refuse(builder, "code to %s that is too long", key);
        if (!space || !json_is_string(code))
            continue;
        settings_language_rules(builder, key, code);
        struct language_rule *rule = settings_rule(builder, space + 1);
        if (rule)
            *(*key == 'p' ? &rule->prepended : &rule->appended) =
                dataset_keep(builder->dataset, json_string_value(code));
    }
    if (configuration_get(item, "remote_oj"))
        settings_refuse(builder, "a remote_oj");
}

const struct protocol protocol_hustoj = {"{input_file} {answer_file} {output_file}",
                                         .points = POINTS_SHARE};

static const struct program *add_program(struct builder *builder, const json_t *item,
                                         const char *key, struct program program)
{
    char language_key[32];
    snprintf(language_key, sizeof language_key, "%s_language", key);
    const char *language = configuration_text(item, language_key);
    builder->package.own_checker = program_role_name(program.role);
    return programs_add_text(builder, configuration_text(item, key), language ? language : "C++",
                             program);
}

/* The judge prefers a tpj, which is testlib's kind, to an spj. */
static void add_programs(struct builder *builder, const json_t *item)
{
    static const struct protocol interactor = {"{input_file} {output_file}", .accepts = 0};
    const char *checker = configuration_get(item, "tpj") ? "tpj" : "spj";
    if (configuration_get(item, "interactor"))
        builder->package.interactor =
            add_program(builder, item, "interactor",
                        (struct program){.role = PROGRAM_INTERACTOR, .protocol = &interactor});
    else if (configuration_get(item, checker))
        builder->top.rules.checker = add_program(
            builder, item, checker,
            (struct program){.role = PROGRAM_CHECKER,
                             .protocol = *checker == 't' ? &protocol_testlib : &protocol_hustoj});
    const json_t *solutions = configuration_get(item, "solution");
    for (size_t i = 0; i < json_array_size(solutions); i++) {
        const json_t *solution = json_array_get(solutions, i);
        const char *language = configuration_text(solution, "language");
        program_mark_accepted(builder,
                              programs_add_text(builder, configuration_text(solution, "code"),
                                                language ? language : "C++",
                                                (struct program){.role = PROGRAM_SOLUTION}));
    }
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
    add_programs(builder, item);
    read_code(builder, item);
    settings_keep_metadata(builder, "source", json_object_get(item, "source"));
    settings_keep_all_but(builder, json_object_get(item, FPS_OTHERS_KEY), "");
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
