/* Luogu: a flat folder, with a config.yml that is keyed by its tests' names. */
#include "base/array.h"
#include "base/path.h"
#include "package/formats/packages.h"
#include "package/formats/programs.h"

#include <math.h>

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
    json_object_foreach(config, key, value)
    {
        if (*key != *CONFIGURATION_NOTE)
            builder_require(builder, "", key, value);
        settings_account(
            builder, value,
            &(struct keys){"timeLimit memoryLimit score subtaskId ", "isPretest ", ""});
    }
}

/* `groups` maps each subtask's id to its group. */
static struct place place_of(struct builder *builder, json_t *groups, const char *id)
{
    struct place place = builder->top;
    if (id && json_object_get(groups, id)) {
        place.group = (uint32_t)json_integer_value(json_object_get(groups, id));
        place.group_name = builder_group(builder, &place)->name;
    } else if (id) {
        place = builder_enter(builder, &place, (struct node){.name = id});
        json_object_set_new(groups, id, json_integer(place.group));
    }
    return place;
}

static void add_test(struct builder *builder, const struct member *input, const json_t *config,
                     json_t *groups)
{
    static const char *const suffixes[] = {"out", "ans", "OUT", "ANS", NULL};
    const struct member *answer = builder_find_answer(builder, input, suffixes);
    const json_t *settings = configuration_get(config, path_base(input->name));
    if (!settings && answer)
        settings = configuration_get(config, path_base(answer->name));
    struct place place = place_of(builder, groups, configuration_text(settings, "subtaskId"));
    place.points = settings_amount(builder, settings, "score", 0);
    place.rules.limits =
        (struct limits){settings_amount(builder, settings, "timeLimit", 0) / 1000,
                        settings_amount(builder, settings, "memoryLimit", 0) / 1024};
    builder_add_test(builder, input, answer, &place);
}

/* Returns whether the file has any of the comments in which convert says how to score a subtask. */
static bool read_comments(struct builder *builder, const json_t *groups)
{
    struct buffer text;
    bool found = false;
    if (builder_read_text(builder, builder->list, &text))
        buffer_append(&text, "", 1);
    for (const char *at = error_is_set(builder->error) ? NULL : text.bytes;
         at && (at = strstr(at, LUOGU_COMMENT)); at++) {
        char line[80], id[24], word[8];
        snprintf(line, sizeof line, "%.79s", at + strlen(LUOGU_COMMENT));
        if (sscanf(line, "%23s by its %7[a-z]", id, word) != 2 || !json_object_get(groups, id))
            continue;
        groups_node(&builder->dataset->groups,
                    (uint32_t)json_integer_value(json_object_get(groups, id)))
            ->scoring = strcmp(word, "minimum") == 0 ? SCORING_MIN : SCORING_SUM;
        found = true;
    }
    buffer_free(&text);
    return found;
}

/* How a subtask is scored is set on the site, not in the package.  Scores that add up to more than
 * 100 are taken to mean the minimum, where each test carries its whole subtask's points. */
static void guess_scoring(const struct builder *builder)
{
    const struct groups *groups = &builder->dataset->groups;
    const struct node *root = builder_group(builder, &builder->top);
    if (groups_full_score(groups, root) <= 100)
        return;
    FOR_CHILDREN (group, groups, root) {
        group->scoring = SCORING_ALL;
        FOR_CHILDREN (leaf, groups, group)
            group->points = fmax(group->points, leaf->points);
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
    if (json_object_size(groups) > 0 && !read_comments(builder, groups))
        guess_scoring(builder);
    vector_free(&files);
    json_decref(groups);
}

/* Tags on the site say whether these are used; a package that has them is taken to need them. */
static void add_programs(struct builder *builder)
{
    if (builder_find(builder, "", "checker.cpp")) {
        builder->package.own_checker = "checker";
        builder->top.rules.checker = programs_add_file(
            builder, "", "checker.cpp",
            (struct program){.role = PROGRAM_CHECKER, .protocol = &protocol_testlib});
    }
    if (builder_find(builder, "", "interactive_lib.cpp"))
        settings_refuse(builder, "interactive_lib.cpp, whose use is set on the site");
    programs_add_usual_solutions(builder, "");
}

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, "config.yml") != 0)
        return false;
    json_t *config = builder_read_yaml(builder, builder->list);
    bool is_ours = config ? is_keyed_by_names(config) : mentions_settings(builder);
    if (is_ours) {
        builder->claims = is_own_file;

        add_programs(builder);
        check_keys(builder, config);
        add_tests(builder, config);
    }
    json_decref(config);
    return is_ours;
}

const struct package_format format_luogu = {
    .name = "luogu",
    .title = "Luogu",
    .read = read,
    .rules.comparison = {.name = "Luogu", .tolerated = LINES_OF_A_JUDGE, .lines_matter = true}};
