/* Hydro: config.yaml beside the tests, which an export keeps in testdata/ next to problem.yaml. */
#include "package/hydro.h"

#include "base/array.h"
#include "package/packages.h"

#include <stdlib.h>

/* Hydro's older config.ini: a count, then "input|output|seconds|score|KiB" for each test. */

/* Adds the tests of builder->list, a config.ini.  Returns false if it lists none. */
static bool hydro_add_from_ini(struct builder *builder, const char *folder)
{
    struct buffer text;
    bool has_text = builder_read_text(builder, builder->list, &text) && buffer_append(&text, "", 1);
    char *rest = NULL, *line = has_text ? strtok_r(text.bytes, "\r\n", &rest) : NULL;
    unsigned long count = line ? strtoul(line, NULL, 10) : 0;
    for (unsigned long i = 0; i < count; i++) {
        char *fields[5] = {NULL}, *within = NULL;
        line = strtok_r(NULL, "\r\n", &rest);
        for (size_t field = 0; line && field < COUNT_OF(fields); field++)
            fields[field] = strtok_r(field == 0 ? line : NULL, "|", &within);
        if (!fields[3]) {
            builder_complain(builder, NULL,
                             "test %lu of %lu is not listed as input|output|time|score", i + 1,
                             count);
            break;
        }
        struct listing place = {.group = NO_GROUP, .points = limit_from_text(fields[3])};
        place.limits = (struct limits){limit_from_text(fields[2]),
                                       fields[4] ? limit_from_text(fields[4]) / 1024 : 0};
        builder_add_listed(builder, (const char *const[]){folder, NULL}, fields[0], fields[1],
                           place, NULL);
    }
    buffer_free(&text);
    return count > 0;
}

enum { LINE_ENDS = ODD_CRLF | ODD_NO_FINAL_LF };

/* It trims spaces, tabs and CRs from each line, and then keeps a last line that held only those. */
static const struct comparison by_default = {.name = "Hydro",
                                             .tolerated =
                                                 LINE_ENDS | ODD_LONE_CR | ODD_TRAILING | ODD_END,
                                             .minds_lines = true};
static const struct comparison strictly = {
    .name = "Hydro", .tolerated = LINE_ENDS, .minds_lines = true};
static const struct comparison by_wcmp = {.name = "testlib's wcmp",
                                          .tolerated = ANY_BLANKS & ~ODD_FEED};

/* The letter of the unit after a number, or 0. */
static int unit_of(const json_t *mapping, const char *key)
{
    const char *text = configuration_text(mapping, key);
    return text ? text[strspn(text, "0123456789.")] | 0x20 : 0;
}

/* A bare number is of milliseconds, or of MiB. */
static struct limits read_limits(const json_t *mapping, struct limits inherited)
{
    double time = configuration_number(mapping, "time"),
           memory = configuration_number(mapping, "memory");
    int time_unit = unit_of(mapping, "time"), memory_unit = unit_of(mapping, "memory");
    if (time > 0)
        inherited.seconds = time_unit == 's' ? time : time / (time_unit == 'u' ? 1e6 : 1e3);
    if (memory > 0)
        inherited.mib =
            memory_unit == 'g' ? memory * 1024 : memory / (memory_unit == 'k' ? 1024 : 1);
    return inherited;
}

static void read_checker(struct package *package, const json_t *config)
{
    const char *type = configuration_text(config, "type"),
               *kind = configuration_text(config, "checker_type");
    const char *checker = configuration_text(config, "checker");
    if (!checker)
        checker = configuration_text(configuration_get(config, "checker"), "file");
    package->comparison = &by_default;
    if (type && strcmp(type, "default") != 0)
        package->own_checker = strcmp(type, "interactive") == 0 ? "interactor" : "way of judging";
    else if (kind && strcmp(kind, "strict") == 0)
        package->comparison = &strictly;
    else if (kind && strcmp(kind, "testlib") == 0 && checker && strcmp(checker, "wcmp") == 0)
        package->comparison = &by_wcmp;
    else if (kind && strcmp(kind, "default") != 0)
        package->own_checker = "checker";
}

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
        scores.left = scores.left > score ? scores.left - score : 0;
        scores.unscored += score == 0;
    }
    return scores;
}

static double next_score(struct scores *scores, const json_t *item)
{
    double score = configuration_number(item, "score");
    return score > 0 ? score : share_of(scores->left, scores->given++, scores->unscored);
}

static enum scoring scoring_of(const json_t *subtask, enum scoring usual)
{
    const char *type = configuration_text(subtask, "type");
    if (!type)
        return usual;
    return strcmp(type, "sum") == 0   ? SCORING_SUM
           : strcmp(type, "max") == 0 ? SCORING_BEST
                                      : SCORING_ALL;
}

static void add_cases(struct builder *builder, const char *folder, const json_t *cases,
                      const struct group *group, struct listing place)
{
    struct scores scores = count_scores(cases, group->points);
    struct limits inherited = place.limits;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = json_array_get(cases, i);
        const char *input = configuration_text(item, "input"),
                   *answer = configuration_text(item, "output");
        place.points = group->scoring == SCORING_SUM ? next_score(&scores, item) : 0;
        place.limits = read_limits(item, inherited);
        if (answer && strcmp(answer, "/dev/null") == 0)
            answer = NULL;
        if (input && strcmp(input, "/dev/null") != 0)
            builder_add_listed(builder, (const char *const[]){folder, NULL}, input, answer, place,
                               item);
        else if (json_is_object(item))
            builder->package.has_cases_without_files = true;
        else
            builder_complain(builder, NULL, "a case is not a mapping with an input and an output");
    }
}

static struct group group_of(const json_t *subtask, const char *name, double points,
                             enum scoring usual, char needs[NAME_BYTES])
{
    return (struct group){.name = name,
                          .points = points,
                          .scoring = scoring_of(subtask, usual),
                          .needs = builder_needs(configuration_get(subtask, "if"), needs)};
}

/* Returns false if the configuration lists no case. */
static bool add_listed(struct builder *builder, const char *folder, const json_t *config)
{
    const json_t *cases = builder_get_list(builder, config, "cases");
    if (json_array_size(cases) > 0) {
        add_cases(builder, folder, cases, &(struct group){.points = 100, .scoring = SCORING_SUM},
                  (struct listing){.group = NO_GROUP});
        return true;
    }
    const json_t *subtasks = builder_get_list(builder, config, "subtasks");
    size_t listed = 0;
    for (size_t i = 0; i < json_array_size(subtasks); i++)
        listed += json_array_size(builder_get_list(builder, json_array_get(subtasks, i), "cases"));
    struct scores scores = count_scores(subtasks, 100);
    for (size_t i = 0; listed > 0 && i < json_array_size(subtasks); i++) {
        const json_t *subtask = json_array_get(subtasks, i);
        const char *id = configuration_text(subtask, "id");
        char number[24], needs[NAME_BYTES];
        snprintf(number, sizeof number, "%zu", i + 1);
        struct group group =
            group_of(subtask, id ? id : number, next_score(&scores, subtask), SCORING_ALL, needs);
        struct listing place = {.group = builder_add_group(builder, group),
                                .limits = read_limits(subtask, (struct limits){0})};
        add_cases(builder, folder, configuration_get(subtask, "cases"), &group, place);
    }
    return listed > 0;
}

/* The configuration's subtasks by id, and one more for each that only names bring about. */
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
        char id[24], needs[NAME_BYTES];
        snprintf(id, sizeof id, "%lu", matches[first].subtask);
        struct group group =
            group_of(subtask, id, next_score(&scores, subtask),
                     matches[first].names_subtask ? SCORING_ALL : SCORING_SUM, needs);
        bool is_plain = end - first == count && group.scoring == SCORING_SUM;
        struct listing place = {.group = is_plain ? NO_GROUP : builder_add_group(builder, group),
                                .limits = read_limits(subtask, (struct limits){0})};
        for (size_t i = first; i < end; i++) {
            place.points =
                group.scoring == SCORING_SUM ? share_of(group.points, i - first, end - first) : 0;
            builder_add_test(builder, matches[i].input, matches[i].answer, place);
        }
    }
    json_decref(subtasks);
}

static void add_by_names(struct builder *builder, const char *folder, const json_t *config)
{
    char inputs[32];
    snprintf(inputs, sizeof inputs, "%sinput/", folder);
    struct vector files = builder_list(builder, folder, false),
                  more = builder_list(builder, inputs, false);
    for (size_t i = 0; i < more.count; i++)
        dataset_add(builder->dataset, &files, &(const struct member *){member_at(&more, i)},
                    sizeof(struct member *));
    struct vector matches = hydro_match_names(builder, folder, &files);
    add_matches(builder, config, matches.items, matches.count);
    if (matches.count > 0)
        builder_add_orphans(builder, &files);
    vector_free(&matches);
    vector_free(&more);
    vector_free(&files);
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
    builder->package.limits = read_limits(config, (struct limits){0});
    read_checker(&builder->package, config);
    if (!add_listed(builder, folder, config))
        add_by_names(builder, folder, config);
}

static void read_export(struct builder *builder)
{
    json_t *problem = builder_read_yaml(builder, builder->list);
    builder->package.title = dataset_keep(builder->dataset, configuration_text(problem, "title"));
    if (problem && !builder->package.title)
        builder_complain(builder, problem,
                         "it has no title, without which Hydro will not import it");
    json_decref(problem);

    const struct member *file = builder_find(builder, "testdata/", "config.yaml");
    file = file ? file : builder_find(builder, "testdata/", "config.yml");
    const struct member *ini = file ? NULL : builder_find(builder, "testdata/", "config.ini");
    builder->list = file ? file : ini ? ini : builder->list;
    builder->package.comparison = &by_default;
    if (ini && hydro_add_from_ini(builder, "testdata/"))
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
    if (is_ours)
        read_tests(builder, "", config);
    bool has_tests = builder->dataset->tests.count > builder->package.tests.first;
    bool has_list = configuration_get(config, "cases") || configuration_get(config, "subtasks");
    json_decref(config);
    return is_ours && (has_tests || has_list || !config);
}

static bool sets_aside(const char *name)
{
    return strncmp(name, "additional_file/", 16) == 0;
}

const struct package_format format_hydro = {.name = "hydro",
                                            .title = "Hydro",
                                            .read = read,
                                            .comparison = &by_default,
                                            .sets_aside = sets_aside,
                                            .refuses_repeated_keys = true};
