/* Luogu: a flat folder, with a config.yml that is keyed by its tests' names. */
#include "base/array.h"
#include "base/path.h"
#include "package/packages.h"

static const char *const setting_keys[] = {"timeLimit", "memoryLimit", "score", "subtaskId",
                                           "isPretest"};

/* A test's settings have no other keys than those. */
static bool is_keyed_by_names(json_t *config)
{
    const char *key;
    json_t *value;
    json_object_foreach(config, key,
                        value) for (size_t i = 0; strchr(key, '.') && i < COUNT_OF(setting_keys);
                                    i++) if (json_object_get(value, setting_keys[i])) return true;
    return false;
}

/* For one that cannot be parsed. */
static bool mentions_settings(struct builder *builder)
{
    struct buffer text;
    bool found = false;
    if (builder_read_text(builder, builder->list, &text))
        for (size_t i = 0; text.length > 0 && i < COUNT_OF(setting_keys); i++)
            found |=
                memmem(text.bytes, text.length, setting_keys[i], strlen(setting_keys[i])) != NULL;
    buffer_free(&text);
    return found;
}

static void check_keys(struct builder *builder, json_t *config)
{
    const char *key;
    json_t *value;
    json_object_foreach(config, key, value) if (strcmp(key, CONFIGURATION_LINE_KEY) != 0)
        builder_require(builder, "", key, value);
}

/* `groups` maps each subtask's id to its group. */
static uint32_t group_of(struct builder *builder, json_t *groups, const char *id)
{
    if (!id)
        return NO_GROUP;
    if (!json_object_get(groups, id)) {
        uint32_t group =
            builder_add_group(builder, (struct group){.name = id, .scoring = SCORING_SUM});
        if (json_object_set_new(groups, id, json_integer(group)) != 0)
            error_memory(builder->error);
        return group;
    }
    return (uint32_t)json_integer_value(json_object_get(groups, id));
}

static void add_test(struct builder *builder, const struct member *input, const json_t *config,
                     json_t *groups)
{
    static const char *const suffixes[] = {"out", "ans", "OUT", "ANS", NULL};
    const struct member *answer = builder_find_answer(builder, input, suffixes);
    const json_t *settings = configuration_get(config, path_base(input->name));
    if (!settings && answer)
        settings = configuration_get(config, path_base(answer->name));
    builder_add_test(
        builder, input, answer,
        (struct listing){.group =
                             group_of(builder, groups, configuration_text(settings, "subtaskId")),
                         .points = configuration_number(settings, "score"),
                         .limits = {configuration_number(settings, "timeLimit") / 1000,
                                    configuration_number(settings, "memoryLimit") / 1024}});
}

/* How a subtask is scored is set on the site, not in the package.  Scores that add up to more than
 * 100 are taken to mean the minimum, where each test carries its whole subtask's points. */
static void score_groups(const struct builder *builder)
{
    const struct dataset *dataset = builder->dataset;
    double total = 0;
    for (size_t i = builder->package.listings.first; i < dataset->listings.count; i++)
        total += dataset_listing(dataset, i)->points;
    for (size_t i = builder->package.listings.first; i < dataset->listings.count; i++) {
        struct listing *listing = dataset_listing(dataset, i);
        if (listing->group == NO_GROUP)
            continue;
        struct group *group = dataset_group(dataset, listing->group);
        if (total <= 100) {
            group->points += listing->points;
            continue;
        }
        group->scoring = SCORING_ALL;
        group->points = listing->points > group->points ? listing->points : group->points;
        listing->points = 0;
    }
}

static void add_tests(struct builder *builder, const json_t *config)
{
    json_t *groups = json_object();
    struct vector files = builder_list(builder, "", false);
    for (size_t i = 0; i < files.count; i++)
        if (path_has_suffix(member_at(&files, i)->name, ".in"))
            add_test(builder, member_at(&files, i), config, groups);
    builder_add_orphans(builder, &files);
    score_groups(builder);
    vector_free(&files);
    json_decref(groups);
}

static const struct comparison comparison = {
    .name = "Luogu", .tolerated = LINES_OF_A_JUDGE, .minds_lines = true};

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, "config.yml") != 0)
        return false;
    json_t *config = builder_read_yaml(builder, builder->list);
    bool is_ours = config ? is_keyed_by_names(config) : mentions_settings(builder);
    if (is_ours) {
        builder->claims = is_own_file;
        builder->package.comparison = &comparison;
        if (builder_find(builder, "", "checker.cpp"))
            builder->package.own_checker = "checker";
        check_keys(builder, config);
        add_tests(builder, config);
    }
    json_decref(config);
    return is_ours;
}

const struct package_format format_luogu = {
    .name = "luogu", .title = "Luogu", .read = read, .comparison = &comparison};
