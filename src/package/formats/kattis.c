/* Kattis's problem package format, which DOMjudge reads too: problem.yaml beside data/. */
#include "package/formats/kattis.h"

#include "base/array.h"
#include "base/path.h"
#include "package/formats/packages.h"

#include <stdlib.h>

/* The words of a type, or of a way of validating. */
struct kinds {
    struct builder *builder;
    const json_t *where;
    const char *key, *known;
    bool is_scored, is_custom, is_interactive, is_other, gives_scores;
};

static size_t take_kind(void *context, const char *word, const char *next)
{
    (void)next;
    struct kinds *kinds = context;
    if (!words_contain(kinds->known, word))
        builder_add_fault(kinds->builder, kinds->where, "\"%s\" has \"%s\", but allows only: %.*s",
                          kinds->key, word, (int)strlen(kinds->known) - 1, kinds->known);
    kinds->is_scored |= strcmp(word, "scoring") == 0;
    kinds->gives_scores |= strcmp(word, "score") == 0;
    kinds->is_custom |= strcmp(word, "custom") == 0;
    kinds->is_interactive |= strcmp(word, "interactive") == 0;
    kinds->is_other |= words_contain("multi-pass submit-answer ", word);
    return 1;
}

static bool read_kinds(struct builder *builder, const json_t *config, bool is_legacy)
{
    struct kinds kinds = {.builder = builder,
                          .where = config,
                          .key = "type",
                          .known = "pass-fail scoring interactive multi-pass submit-answer "};
    kattis_each_flag(configuration_get(config, kinds.key), take_kind, &kinds);
    kinds.key = "validation";
    kinds.known = "default custom interactive score multi-pass ";
    kattis_each_flag(configuration_get(config, kinds.key), take_kind, &kinds);

    /* DOMjudge takes a validator whether or not it is declared.  So do the later formats, whose
     * drafts still had the folder's old name. */
    bool has_new = builder_has_folder(builder, "output_validator/"),
         has_old = builder_has_folder(builder, "output_validators/");
    if (kinds.is_interactive)
        builder->package.own_checker = "interactor";
    else if (kinds.is_other)
        builder->package.own_checker = "way of judging (multi-pass or submit-answer)";
    else if (kinds.is_custom || has_new ||
             (has_old && (!is_legacy || builder->package.format == &format_domjudge)))
        builder->package.own_checker = "checker";
    else if (has_old)
        settings_warn(builder,
                      "output_validators/ is not used, because \"validation: custom\" is not set");
    if (kinds.is_other)
        builder->package.unsupported_feature = "the type multi-pass or submit-answer";
    enum points_way points = POINTS_NONE;
    if (kinds.gives_scores)
        points = POINTS_KATTIS;
    else if (kinds.is_scored && !is_legacy)
        points = POINTS_KATTIS_2025;
    if (builder->package.own_checker)
        kattis_add_output_validator(builder, kinds.is_interactive, points);
    return kinds.is_scored;
}

static const char *title_of(const json_t *config)
{
    json_t *names = json_object_get(config, "name");
    if (!json_is_object(names))
        return configuration_text(config, "name");
    const char *key, *title = configuration_text(names, "en");
    json_t *value;
    json_object_foreach(names, key, value) title = title ? title : json_string_value(value);
    return title;
}

static void read_limits(struct builder *builder, const json_t *limits)
{
    static const struct keys keys = {
        "time_limit memory output code compilation_time compilation_memory time_multiplier "
        "time_safety_margin time_multipliers time_resolution validation_time validation_memory ",
        "validation_output validation_passes ", ""};
    settings_account(builder, limits, &keys);
    struct rules *rules = &builder->top.rules;
    rules->limits = (struct limits){settings_amount(builder, limits, "time_limit", 0),
                                    settings_amount(builder, limits, "memory", 0)};
    rules->output_mib = settings_amount(builder, limits, "output", 0);
    static const char *const names[] = {"code", "compilation_time", "compilation_memory"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!configuration_get(limits, names[i]))
            continue;
        struct language_rules *language_rules =
            settings_language_rules(builder, names[i], configuration_get(limits, names[i]));
        double *fields[] = {&language_rules->code_kib, &language_rules->compiling.seconds,
                            &language_rules->compiling.mib};
        *fields[i] = settings_amount(builder, limits, names[i], 0);
    }
}

static void read_timing(struct builder *builder, const json_t *limits, bool is_legacy)
{
    const json_t *multipliers = configuration_get(limits, "time_multipliers");
    double multiplier =
               settings_amount(builder, multipliers, "ac_to_time_limit", is_legacy ? 5 : 2),
           margin = settings_amount(builder, multipliers, "time_limit_to_tle", is_legacy ? 2 : 1.5);
    builder->package.timing =
        (struct timing){settings_amount(builder, limits, "time_multiplier", multiplier),
                        settings_amount(builder, limits, "time_resolution", 1),
                        settings_amount(builder, limits, "time_safety_margin", margin),
                        {settings_amount(builder, limits, "validation_time", 0),
                         settings_amount(builder, limits, "validation_memory", 0)}};
}

static void read_constants(struct builder *builder, json_t *constants)
{
    if (!json_is_object(constants))
        return;
    char *text = json_dumps(constants, JSON_COMPACT);
    builder->constants = json_incref(constants);
    builder->package.constants = dataset_keep(builder->dataset, text);
    free(text);
}

static struct kattis_problem read_problem(struct builder *builder)
{
    static const struct keys keys = {
        "problem_format_version name type validation validator_flags limits languages grading "
        "scoring constants ",
        "uuid version author credits source source_url license rights_owner keywords embargo_until "
        "allow_file_writing ",
        "libraries "};
    const struct member *file = builder_find(builder, "", "problem.yaml");
    json_t *config = builder_read_yaml(builder, file);
    builder->list = file ? file : builder->list;
    settings_account(builder, config, &keys);
    builder->package.title = dataset_keep(builder->dataset, title_of(config));
    const char *version = configuration_text(config, "problem_format_version");
    struct kattis_problem problem = {
        .is_legacy = !version || strncmp(version, "legacy", strlen("legacy")) == 0};
    problem.is_scored = read_kinds(builder, config, problem.is_legacy);
    if (!problem.is_legacy && !words_contain("2025-09 2023-07 2023-07-draft draft ", version))
        settings_refuse(builder, "problem_format_version %.40s", version);
    read_limits(builder, configuration_get(config, "limits"));
    read_timing(builder, configuration_get(config, "limits"), problem.is_legacy);
    read_constants(builder, json_object_get(config, "constants"));
    kattis_read_flags(builder, config, "validator_flags", &builder->top.rules);
    settings_take_languages(builder, config, "languages");
    for (size_t i = 0; i < 2; i++) {
        const json_t *grading = configuration_get(config, i == 0 ? "grading" : "scoring");
        settings_account(builder, grading,
                         &(struct keys){"objective ", "show_test_data_groups ",
                                        "accept_score reject_score range on_reject "});
        if (settings_choice(builder, grading, "objective", "max min ", 0) == 1)
            settings_refuse_scoring(builder, "the objective \"min\"");
    }
    json_decref(config);
    return problem;
}

/* Up to version 9, DOMjudge takes the first of its own two files; later ones put problem.yaml
 * first, and refuse a .timelimit that disagrees. */
static void read_domjudge_files(struct builder *builder)
{
    static const struct keys keys = {
        "name timelimit special_compare special_run special_compare_args ",
        "points color probid externalid allow_submit allow_judge short-name ", ""};
    struct package *package = &builder->package;
    const struct member *file = builder_find(builder, "", "domjudge-problem.ini"),
                        *dotted = builder_find(builder, "", ".timelimit");
    json_t *ini = builder_read_ini(builder, file);
    builder->list = file ? file : builder->list;
    settings_account(builder, ini, &keys);
    package->id =
        dataset_keep(builder->dataset,
                     configuration_text(ini, configuration_text(ini, "short-name") ? "short-name"
                                                                                   : "externalid"));
    if (!package->title)
        package->title = dataset_keep(builder->dataset, configuration_text(ini, "name"));
    /* A validator in the package takes the place of the server's. */
    if (!package->own_checker &&
        (configuration_text(ini, "special_compare") || configuration_text(ini, "special_run"))) {
        package->own_checker = configuration_text(ini, "special_run") ? "interactor" : "checker";
        package->unsupported_feature =
            "special_compare or special_run, which names a program on the judge's server";
    }
    kattis_read_flags(builder, ini, "special_compare_args", &builder->top.rules);
    double *seconds = &builder->top.rules.limits.seconds;
    double stated =
        configuration_text(ini, "timelimit") ? settings_amount(builder, ini, "timelimit", 0) : 0;
    *seconds = *seconds > 0 ? *seconds : stated;
    json_decref(ini);

    struct buffer text;
    if (builder_read_text(builder, dotted, &text)) {
        buffer_append(&text, "", 1);
        double own = limit_from_text(text.bytes);
        builder->list = dotted;
        if (*seconds > 0 && own != *seconds)
            settings_warn(
                builder,
                "it says %g s, and the package's other files %g s; DOMjudge 10 refuses that", own,
                *seconds);
        *seconds = *seconds > 0 ? *seconds : own;
    }
    buffer_free(&text);
}

static void read_package(struct builder *builder)
{
    const struct member *marker = builder->list;
    builder->package.marks_samples = true;
    struct kattis_problem problem = read_problem(builder);
    read_domjudge_files(builder);
    builder->list = marker;
    kattis_add_data(builder, problem);
    kattis_check_declared_tests(builder);
    kattis_add_programs(builder, problem.is_legacy);
}

/* Without problem.yaml, the folder may hold much else. */
static bool is_in_usual_folder(const char *name)
{
    static const char *const starts[] = {"data/",
                                         "submissions/",
                                         "input_validators/",
                                         "input_format_validators/",
                                         "output_validator",
                                         "answer_validators/",
                                         "graders/",
                                         "include/",
                                         "problem_statement/",
                                         "statement/",
                                         "generators/",
                                         "attachments/",
                                         NULL};
    return starts_with_any(name, starts);
}

/* Juries often leave all of data/ to be generated. */
static bool has_usual_folders(const struct builder *builder)
{
    return builder_has_folder(builder, "data/") || builder_has_folder(builder, "submissions/") ||
           builder_has_folder(builder, "generators/");
}

static bool read_kattis(struct builder *builder, const char *file)
{
    if (strncmp(file, KATTIS_SECRET, strlen(KATTIS_SECRET)) == 0)
        builder->claims = is_in_usual_folder;
    else if (strcmp(file, "problem.yaml") != 0 || !has_usual_folders(builder))
        return false;
    read_package(builder);
    return true;
}

static bool read_domjudge(struct builder *builder, const char *file)
{
    if (strcmp(file, "domjudge-problem.ini") != 0)
        return false;
    read_package(builder);
    return true;
}

/* No judge runs the generators.  Beside a test may lie what is shown of it. */
static bool sets_aside(const char *name)
{
    static const char *const starts[] = {
        "problem_statement/", "statement/",  "solution/",    "problem_slide/",
        "attachments/",       "generators/", "visualizers/", "input_visualizer/",
        "output_visualizer/", NULL};
    const char *suffix = strrchr(path_base(name), '.');
    if (strncmp(name, "data/", strlen("data/")) != 0)
        return starts_with_any(name, starts);
    if (!suffix)
        return false;
    return words_contain(".desc .hint .interaction .statement .download ", suffix) ||
           (strcmp(suffix, ".out") == 0 &&
            strncmp(name, "data/sample/", strlen("data/sample/")) == 0);
}

const struct package_format format_kattis = {.name = "kattis",
                                             .title = "Kattis",
                                             .read = read_kattis,
                                             .rules.comparison = KATTIS_DEFAULT_VALIDATOR,
                                             .usual_limits = {0, 2048},
                                             .sets_aside = sets_aside,
                                             .reads_only_ans = true};
const struct package_format format_domjudge = {.name = "domjudge",
                                               .title = "DOMjudge",
                                               .read = read_domjudge,
                                               .refuses_repeated_keys = true,
                                               .rules.comparison = KATTIS_DEFAULT_VALIDATOR,
                                               .usual_limits = {10, 2048},
                                               .sets_aside = sets_aside,
                                               .reads_only_ans = true};
