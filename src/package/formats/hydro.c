/* Hydro: config.yaml beside the tests, which an export keeps in testdata/ next to problem.yaml. */
#include "package/formats/hydro.h"

#include "base/array.h"
#include "package/formats/packages.h"
#include "package/formats/settings.h"

#include <math.h>
#include <stdlib.h>

/* Those that have a score keep it, and the others share what is left of the total. */
struct scores {
    double left;
    size_t unscored, given;
};

static struct scores count_scores(const json_t *items, double total)
{
    struct scores scores = {.left = total};
    for (size_t i = 0; i < json_array_size(items); i++) {
        double score = configuration_number(json_array_get(items, i), "score");
        scores.left = fmax(0, scores.left - score);
        scores.unscored += score == 0;
    }
    return scores;
}

/* Shares are whole, even if some are then 0, and the last get the remainder. */
static double next_score(struct builder *builder, struct scores *scores, const json_t *item)
{
    double score = settings_amount(builder, item, "score", 0), count = (double)scores->unscored;
    return score > 0 || count == 0
               ? score
               : floor(scores->left / count) +
                     ((double)scores->given++ >= count - fmod(scores->left, count));
}

/* Hydro runs no case of a subtask that already has its final score.  So a subtask that is worth
 * nothing is never failed, unless it is summed. */
static struct place enter_subtask(struct builder *builder, const json_t *subtask, const char *name,
                                  double points, enum scoring usual)
{
    static const enum scoring types[] = {SCORING_SUM, SCORING_MIN, SCORING_MAX};
    settings_account(builder, subtask,
                     &(struct keys){"id score type if time memory cases ", "", ""});
    struct node group = {
        .name = name,
        .points = points,
        .scoring = (uint8_t)
            types[settings_choice(builder, subtask, "type", "sum min max ", usual != SCORING_SUM)]};
    group.stopping = group.scoring == SCORING_MAX ? STOP_AT_SUCCESS : STOP_NEVER;
    group.acceptance = points == 0 && group.scoring != SCORING_SUM ? ACCEPT_ALWAYS : ACCEPT_ALL;
    struct place place = builder_enter(builder, &builder->top, group);
    hydro_read_limits(builder, subtask, &place.rules.limits);
    place.points = points;
    return place;
}

/* Subtasks are the root's children, in the order of the list. */
static void add_needs(struct builder *builder, const json_t *subtasks)
{
    const struct groups *groups = &builder->dataset->groups;
    json_t *by_id = json_object();
    FOR_CHILDREN (group, groups, builder_group(builder, &builder->top))
        if (group->name)
            json_object_set_new_nocheck(by_id, group->name,
                                        json_integer(groups_index(groups, group)));
    size_t index = 0;
    FOR_CHILDREN (group, groups, builder_group(builder, &builder->top)) {
        const json_t *needs = builder_get_list(builder, json_array_get(subtasks, index++), "if");
        for (size_t i = 0; i < json_array_size(needs); i++) {
            const char *id = json_string_value(json_array_get(needs, i));
            uint32_t needed = (uint32_t)json_integer_value(id ? json_object_get(by_id, id) : NULL);
            if (!needed || groups_node(groups, needed)->acceptance == ACCEPT_ALWAYS)
                settings_warn(builder, "a subtask depends on one that %s",
                              needed ? "Hydro never runs, because it is worth nothing; give that "
                                       "subtask the type sum"
                                     : "does not exist");
            if (needed)
                settings_require(builder, &(struct place){.group = groups_index(groups, group)},
                                 needed);
        }
    }
    json_decref(by_id);
}

struct listed {
    double id;
    size_t index;
};

static int by_id(const void *left, const void *right)
{
    const struct listed *a = left, *b = right;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* A copy of a list, which is sorted if all its items have ids. */
static json_t *in_order(struct builder *builder, const json_t *list)
{
    struct vector order = {0};
    bool has_ids = true;
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct listed item = {.index = i};
        has_ids &= configuration_real(configuration_get(json_array_get(list, i), "id"), &item.id);
        dataset_add(builder->dataset, &order, &item, sizeof item);
    }
    if (has_ids)
        vector_sort(&order, sizeof(struct listed), by_id);
    json_t *copy = json_array();
    for (size_t i = 0; i < order.count; i++)
        json_array_append(copy,
                          json_array_get(list, ((const struct listed *)order.items)[i].index));
    vector_free(&order);
    return copy;
}

static void add_cases(struct builder *builder, const char *folder, const json_t *list,
                      const struct place *outer)
{
    json_t *cases = in_order(builder, list);
    struct scores scores = count_scores(cases, outer->points);
    enum scoring scoring = builder_group(builder, outer)->scoring;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = json_array_get(cases, i);
        const char *input = configuration_text(item, "input"),
                   *answer = configuration_text(item, "output");
        struct place place = *outer;
        settings_account(builder, item,
                         &(struct keys){"id input output score time memory ", "", ""});
        hydro_read_limits(builder, item, &place.rules.limits);
        if (scoring == SCORING_SUM || configuration_number(item, "score") > 0)
            place.points = next_score(builder, &scores, item);
        if (scoring == SCORING_MIN || outer->points == 0)
            place.points =
                scoring == SCORING_SUM ? place.points : fmin(place.points, outer->points);
        if (answer && strcmp(answer, "/dev/null") == 0)
            answer = NULL;
        if (input && strcmp(input, "/dev/null") != 0)
            builder_add_listed(builder, (const char *const[]){folder, NULL}, input, answer, &place,
                               item);
        else if (json_is_object(item))
            settings_lack_file(builder, "a case without an input");
        else
            builder_add_fault(builder, NULL, "a case is not a mapping with an input and an output");
    }
    json_decref(cases);
}

static void add_subtasks(struct builder *builder, const char *folder, const json_t *list)
{
    json_t *subtasks = in_order(builder, list);
    struct scores scores = count_scores(subtasks, 100);
    for (size_t i = 0; i < json_array_size(subtasks); i++) {
        const json_t *subtask = json_array_get(subtasks, i),
                     *cases = configuration_get(subtask, "cases");
        const char *id = configuration_text(subtask, "id");
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        struct place place = enter_subtask(builder, subtask, id ? id : number,
                                           next_score(builder, &scores, subtask), SCORING_MIN);
        add_cases(builder, folder, cases, &place);
        struct node *group = builder_group(builder, &place);
        if (!cases)
            builder_add_fault(builder, subtask, "subtask %s has no list of cases",
                              place.group_name);
        else if (json_array_size(cases) == 0)
            settings_warn(builder, "a subtask has no cases, so %s solution gets its points",
                          group->scoring == SCORING_MIN ? "every" : "no");
        if (json_array_size(cases) == 0 && group->scoring == SCORING_MIN)
            group->scoring = SCORING_ALL;
    }
    add_needs(builder, subtasks);
    json_decref(subtasks);
}

/* Returns false if the configuration lists no case. */
static bool add_listed(struct builder *builder, const char *folder, const json_t *config)
{
    const json_t *cases = builder_get_list(builder, config, "cases");
    if (json_array_size(cases) > 0) {
        struct place place = builder->top;
        place.points = 100;
        add_cases(builder, folder, cases, &place);
        return true;
    }
    const json_t *subtasks = builder_get_list(builder, config, "subtasks");
    size_t listed = 0;
    for (size_t i = 0; i < json_array_size(subtasks); i++)
        listed += json_array_size(builder_get_list(builder, json_array_get(subtasks, i), "cases"));
    if (listed > 0)
        add_subtasks(builder, folder, subtasks);
    return listed > 0;
}

/* Returns the configuration's subtasks by id, and one more for each that only file names imply. */
static json_t *subtasks_for(const json_t *config, const struct hydro_match *matches, size_t count)
{
    const json_t *described = configuration_get(config, "subtasks");
    json_t *by_id = json_object(), *subtasks = json_array();
    for (size_t i = 0; i < json_array_size(described); i++)
        if (configuration_text(json_array_get(described, i), "id"))
            json_object_set(by_id, configuration_text(json_array_get(described, i), "id"),
                            json_array_get(described, i));
    for (size_t i = 0; i < count; i++) {
        char id[24];
        snprintf(id, sizeof id, "%lu", matches[i].subtask);
        json_t *subtask = json_object_get(by_id, id);
        if (i == 0 || matches[i].subtask != matches[i - 1].subtask)
            json_array_append(subtasks, subtask ? subtask : json_null());
    }
    json_decref(by_id);
    return subtasks;
}

static void add_matches(struct builder *builder, const json_t *config,
                        const struct hydro_match *matches, size_t count)
{
    json_t *subtasks = subtasks_for(config, matches, count);
    struct scores scores = count_scores(subtasks, 100);
    for (size_t first = 0, end = 0, index = 0; first < count; first = end, index++) {
        while (end < count && matches[end].subtask == matches[first].subtask)
            end++;
        const json_t *subtask = json_array_get(subtasks, index);
        char id[24];
        snprintf(id, sizeof id, "%lu", matches[first].subtask);
        struct place place =
            enter_subtask(builder, subtask, id, next_score(builder, &scores, subtask),
                          matches[first].names_subtask ? SCORING_MIN : SCORING_SUM);
        bool is_summed = builder_group(builder, &place)->scoring == SCORING_SUM;
        if (is_summed && end - first == count)
            place.group_name = builder_group(builder, &place)->name = NULL;
        struct scores shares = {place.points, end - first, 0};
        for (size_t i = first; i < end; i++) {
            place.points = is_summed ? next_score(builder, &shares, NULL) : place.points;
            builder_add_test(builder, matches[i].input, matches[i].answer, &place);
        }
    }
    add_needs(builder, subtasks);
    json_decref(subtasks);
}

/* The caller frees the list. */
static struct vector list_files(struct builder *builder, const char *folder)
{
    char inputs[32];
    snprintf(inputs, sizeof inputs, "%sinput/", folder);
    struct vector files = builder_list(builder, folder, false),
                  more = builder_list(builder, inputs, false);
    for (size_t i = 0; i < more.count; i++)
        dataset_add(builder->dataset, &files, &(const struct member *){member_at(&more, i)},
                    sizeof(struct member *));
    vector_free(&more);
    return files;
}

static bool has_numbered_tests(struct builder *builder)
{
    struct vector files = list_files(builder, ""), matches = hydro_match_names(builder, "", &files);
    bool found = matches.count > 0;
    vector_free(&matches);
    vector_free(&files);
    return found;
}

static void add_by_names(struct builder *builder, const char *folder, const json_t *config)
{
    struct vector files = list_files(builder, folder),
                  matches = hydro_match_names(builder, folder, &files);
    add_matches(builder, config, matches.items, matches.count);
    if (matches.count > 0)
        builder_add_orphans(builder, &files);
    vector_free(&matches);
    vector_free(&files);
}

/* The older config.ini: a count, then "input|output|seconds|score|KiB" for each test.  Returns
 * false if it lists none. */
static bool add_from_ini(struct builder *builder, const char *folder)
{
    struct buffer text;
    bool has_text = builder_read_text(builder, builder->list, &text);
    if (has_text)
        buffer_append(&text, "", 1);
    char *rest = NULL, *line = has_text ? strtok_r(text.bytes, "\r\n", &rest) : NULL;
    unsigned long count = line ? strtoul(line, NULL, 10) : 0;
    for (unsigned long i = 0; i < count; i++) {
        char *fields[5] = {NULL}, *within = NULL;
        line = strtok_r(NULL, "\r\n", &rest);
        for (size_t field = 0; line && field < COUNT_OF(fields); field++)
            fields[field] = strtok_r(field == 0 ? line : NULL, "|", &within);
        if (!fields[3]) {
            builder_add_fault(builder, NULL,
                              "test %lu of %lu is not listed as input|output|time|score", i + 1,
                              count);
            break;
        }
        struct place place = builder->top;
        place.points = limit_from_text(fields[3]);
        place.rules.limits = (struct limits){limit_from_text(fields[2]),
                                             fields[4] ? limit_from_text(fields[4]) / 1024 : 0};
        builder_add_listed(builder, (const char *const[]){folder, NULL}, fields[0], fields[1],
                           &place, NULL);
    }
    buffer_free(&text);
    return count > 0;
}

/* Many programs have a config.yaml.  An empty one counts as Hydro's. */
static bool has_hydro_keys(const json_t *config)
{
    static const char *const keys[] = {"time",         "memory",  "cases", "subtasks",
                                       "checker_type", "checker", "type",  "filename",
                                       "interactor",   "langs"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (json_object_get(config, keys[i]))
            return true;
    return json_object_size(config) == 0;
}

static void read_tests(struct builder *builder, const char *folder, const json_t *config)
{
    hydro_read_settings(builder, folder, config);
    if (!add_listed(builder, folder, config))
        add_by_names(builder, folder, config);
}

static void read_export(struct builder *builder)
{
    json_t *problem = builder_read_yaml(builder, builder->list);
    builder->package.title = dataset_keep(builder->dataset, configuration_text(problem, "title"));
    builder->package.id = dataset_keep(builder->dataset, configuration_text(problem, "pid"));
    settings_keep_all_but(builder, problem, "title pid ");
    if (problem && !builder->package.title)
        builder_add_fault(builder, problem,
                          "it has no title, without which Hydro will not import it");
    json_decref(problem);

    const struct member *file = builder_find(builder, "testdata/", "config.yaml");
    file = file ? file : builder_find(builder, "testdata/", "config.yml");
    const struct member *ini = file ? NULL : builder_find(builder, "testdata/", "config.ini");
    if (file || ini)
        builder->list = file ? file : ini;

    if (ini && add_from_ini(builder, "testdata/"))
        return;
    json_t *config = builder_read_yaml(builder, file);
    read_tests(builder, "testdata/", config);
    json_decref(config);
}

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, "problem.yaml") == 0 && builder_has_folder(builder, "testdata/")) {
        read_export(builder);
        return true;
    }
    bool is_yml = strcmp(file, "config.yml") == 0;
    if (!is_yml && strcmp(file, "config.yaml") != 0)
        return false;
    json_t *config = builder_read_yaml(builder, builder->list);
    /* Only its keys tell a config.yml from Luogu's or anything else's. */
    bool is_ours = config ? has_hydro_keys(config) : !is_yml;
    builder->claims = is_own_file;
    bool has_list = configuration_get(config, "cases") || configuration_get(config, "subtasks");
    /* Without tests or a list of them it is no package, and its settings are no concern. */
    if (is_ours && (has_list || has_numbered_tests(builder)))
        read_tests(builder, "", config);
    bool has_tests = builder->dataset->tests.count > builder->package.tests.first;

    json_decref(config);
    return is_ours && (has_tests || has_list || !config);
}

static bool sets_aside(const char *name)
{
    return strncmp(name, "additional_file/", 16) == 0;
}

/* It trims spaces, tabs and CRs from each line, and then keeps a last line that held only those. */
const struct package_format format_hydro = {.name = "hydro",
                                            .title = "Hydro",
                                            .read = read,
                                            .rules.comparison = HYDRO_DEFAULT_CHECKER,
                                            .sets_aside = sets_aside,
                                            .refuses_repeated_keys = true};
