/* Kattis's problem package format, which DOMjudge reads too: problem.yaml beside data/. */
#include "package/formats/kattis.h"

#include "base/array.h"
#include "base/path.h"
#include "package/formats/bapctools.h"
#include "package/formats/packages.h"

#include <stdlib.h>

/* The words of a type, or of a way of validating. */
struct kinds {
    struct builder *builder;
    const json_t *where;
    const char *key, *known;
    bool is_scored, is_custom, is_interactive, is_multi_pass, takes_answers, gives_scores;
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
    kinds->is_multi_pass |= strcmp(word, "multi-pass") == 0;
    kinds->takes_answers |= strcmp(word, "submit-answer") == 0;
    return 1;
}

/* The first drafts of 2023-07 have a mapping of these words to booleans. */
static void read_validation(struct kinds *kinds, const json_t *validation)
{
    kinds->key = "validation";
    kinds->known = "default custom interactive score multi-pass ";
    if (!json_is_object(validation)) {
        kattis_each_flag(validation, take_kind, kinds);
        return;
    }
    settings_account(kinds->builder, validation,
                     &(struct keys){"interactive multi-pass multipass scoring ", "", ""});
    kinds->is_interactive |= configuration_flag(validation, "interactive");
    kinds->is_multi_pass |=
        configuration_flag(validation, "multi-pass") || configuration_flag(validation, "multipass");
    kinds->gives_scores |= configuration_flag(validation, "scoring");
}

static enum points_way points_way_of(const struct kinds *kinds, bool is_legacy)
{
    if (kinds->builder->package.format == &format_domjudge)
        return kinds->is_scored ? POINTS_EITHER_VERDICT : POINTS_NONE;
    if (kinds->gives_scores)
        return POINTS_KATTIS;
    return kinds->is_scored && !is_legacy ? POINTS_KATTIS_2025 : POINTS_NONE;
}

static void read_passes(struct builder *builder, const json_t *limits)
{
    enum { USUAL_PASSES = 2, PASS_LIMIT = 1000 };
    double passes = settings_amount(builder, limits, "validation_passes", USUAL_PASSES);
    if (passes < USUAL_PASSES || passes > PASS_LIMIT) {
        builder_add_fault(builder, limits, "\"validation_passes\" must be from %d to %d",
                          USUAL_PASSES, PASS_LIMIT);
        passes = USUAL_PASSES;
    }
    builder->package.passes = (unsigned)passes;
}

static void read_kinds(struct builder *builder, const json_t *config,
                       struct kattis_problem *problem)
{
    bool is_legacy = problem->is_legacy;
    struct kinds kinds = {.builder = builder,
                          .where = config,
                          .key = "type",
                          .known = "pass-fail scoring interactive multi-pass submit-answer "};
    kattis_each_flag(configuration_get(config, kinds.key), take_kind, &kinds);
    read_validation(&kinds, configuration_get(config, "validation"));

    /* DOMjudge takes a validator whether or not it is declared.  So do the later formats, whose
     * drafts still had the folder's old name. */
    bool has_new = builder_has_folder(builder, "output_validator/"),
         has_old = builder_has_folder(builder, "output_validators/");
    if (kinds.is_interactive)
        builder->package.own_checker = "interactor";
    else if (kinds.takes_answers)
        builder->package.own_checker = "way of judging (submit-answer)";
    else if (kinds.is_custom || kinds.is_multi_pass || has_new ||
             (has_old && (!is_legacy || builder->package.format == &format_domjudge)))
        builder->package.own_checker = "checker";
    else if (has_old)
        settings_warn(builder,
                      "output_validators/ is not used, because \"validation: custom\" is not set");
    if (kinds.takes_answers)
        builder->package.unsupported_feature = "the type submit-answer";
    if (kinds.is_multi_pass)
        read_passes(builder, configuration_get(config, "limits"));
    builder->package.answers_are_not_outputs =
        kinds.is_multi_pass ||
        (builder->package.own_checker && configuration_get(config, "ans_is_output") &&
         !configuration_flag(config, "ans_is_output"));

    enum points_way points = points_way_of(&kinds, is_legacy);
    if (builder->package.own_checker)
        kattis_add_output_validator(builder, problem, kinds.is_interactive, points);
    if (points == POINTS_NONE && builder->package.format != &format_domjudge)
        builder->top.rules.score_check = SCORE_IS_FORBIDDEN;
    problem->is_scored = kinds.is_scored;
    problem->checker_gives_scores =
        points != POINTS_NONE && builder->package.own_checker && kinds.gives_scores;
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
        "time_safety_margin time_multipliers time_resolution validation_time validation_memory "
        "validation_passes generator_time ",
        "validation_output visualizer_time ", ""};
    settings_account(builder, limits, &keys);
    settings_keep_all_but(builder, limits,
                          "time_limit memory output validation_passes " KATTIS_LIMITS);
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
    /* The legacy format's wide margins are for a limit that it derives itself. */
    bool is_derived = is_legacy && builder->package.format == &format_kattis &&
                      !configuration_get(limits, "time_limit") &&
                      !builder_find(builder, "", ".timelimit");
    double multiplier =
        settings_amount(builder, multipliers, "ac_to_time_limit", is_derived ? 5 : 2);
    double margin =
        settings_amount(builder, multipliers, "time_limit_to_tle", is_derived ? 2 : 1.5);
    builder->package.timing =
        (struct timing){settings_amount(builder, limits, "time_multiplier", multiplier),
                        settings_amount(builder, limits, "time_resolution", 1),
                        settings_amount(builder, limits, "time_safety_margin", margin),
                        {settings_amount(builder, limits, "validation_time", 0),
                         settings_amount(builder, limits, "validation_memory", 0)},
                        settings_amount(builder, limits, "generator_time", 0)};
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
        "scoring constants ans_is_output ",
        "uuid version author credits source source_url license rights_owner keywords embargo_until "
        "allow_file_writing ",
        "libraries "};
    const struct member *file = builder_find(builder, "", "problem.yaml");
    json_t *config = builder_read_yaml(builder, file);
    builder->list = file ? file : builder->list;
    settings_account(builder, config, &keys);
    builder->package.title = dataset_keep(builder->dataset, title_of(config));
    const json_t *names = configuration_get(config, "name");
    if (json_object_size(names) > 1U + (configuration_line(names) > 0))
        settings_keep_metadata(builder, METADATA_OTHER_TITLES, json_true());
    const char *version = configuration_text(config, "problem_format_version");
    struct kattis_problem problem = {.is_legacy = !version ||
                                                  strncmp(version, "legacy", strlen("legacy")) == 0,
                                     .is_domjudge = builder->package.format == &format_domjudge};
    read_kinds(builder, config, &problem);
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

static void read_package(struct builder *builder)
{
    const struct member *marker = builder->list;
    builder->package.marks_samples = true;
    struct kattis_problem problem = read_problem(builder);
    domjudge_read_files(builder);
    builder->list = marker;
    problem.rules = builder->top.rules;
    kattis_add_programs(builder, problem.is_legacy);
    bapctools_read(builder, &problem.declarations);
    if (!programs_are_wanted(builder, PROGRAMS_RUN))
        declarations_warn_of_unstored(builder, &problem.declarations);
    kattis_add_data(builder, &problem);
    kattis_add_self_tests(builder, &problem);
    declarations_free(&problem.declarations);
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
    if (domjudge_is_judge(builder))
        builder->package.format = &format_domjudge;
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
                                             .runs_pypy = true,
                                             .sets_aside = sets_aside,
                                             .reads_only_ans = true};
const struct package_format format_domjudge = {.name = "domjudge",
                                               .title = "DOMjudge",
                                               .read = read_domjudge,
                                               .refuses_repeated_keys = true,
                                               .rules.comparison = KATTIS_DEFAULT_VALIDATOR,
                                               .usual_limits = {10, 2048},
                                               .runs_pypy = true,
                                               .sets_aside = sets_aside,
                                               .reads_only_ans = true};
