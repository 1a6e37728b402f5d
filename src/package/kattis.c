/* Kattis's problem package format, which DOMjudge reads too: problem.yaml beside data/. */
#include "base/array.h"
#include "package/packages.h"

/* Of folders of tests.  What lies deeper is left over, and gets a warning. */
enum { DEPTH_LIMIT = 32 };

/* By whether blanks matter, and whether case does. */
static const struct comparison validators[2][2] = {
    {{"the default validator", ANY_BLANKS, false, true},
     {"the default validator", ANY_BLANKS, false, false}},
    {{"the default validator", 0, true, true}, {"the default validator", 0, true, false}},
};

/* What a folder of tests takes over from those above it. */
struct settings {
    bool minds_blanks, minds_case;
    bool is_scored;
    unsigned depth;
    double accept_score;
    enum scoring scoring;
};

/* Flags are one string, or in the newer format a list. */
static bool has_flag(const json_t *flags, const char *flag)
{
    for (size_t i = 0; i < json_array_size(flags); i++)
        if (has_flag(json_array_get(flags, i), flag))
            return true;
    const char *text = json_string_value(flags);
    for (size_t length; text && *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, " \t\n");
        if (length == strlen(flag) && strncmp(text, flag, length) == 0)
            return true;
    }
    return false;
}

static void read_flags(struct builder *builder, const json_t *flags, struct settings *settings)
{
    settings->minds_blanks |= has_flag(flags, "space_change_sensitive");
    settings->minds_case |= has_flag(flags, "case_sensitive");
    if (has_flag(flags, "float_tolerance") || has_flag(flags, "float_absolute_tolerance") ||
        has_flag(flags, "float_relative_tolerance")) {
        builder->package.has_tolerance = true;
        builder->package.validator_flags = NULL;
    }
}

/* Reads the settings of one folder on top of those that it inherits. */
static struct settings read_settings(struct builder *builder, const char *folder,
                                     struct settings settings)
{
    const struct member *file = builder_find(builder, folder, "testdata.yaml");
    json_t *config =
        builder_read_yaml(builder, file ? file : builder_find(builder, folder, "test_group.yaml"));
    read_flags(builder, configuration_get(config, "output_validator_flags"), &settings);
    read_flags(builder, configuration_get(config, "output_validator_args"), &settings);
    if (configuration_get(config, "accept_score"))
        settings.accept_score = configuration_number(config, "accept_score");
    const json_t *flags = configuration_get(config, "grader_flags");
    if (flags)
        settings.scoring = has_flag(flags, "min")   ? SCORING_ALL
                           : has_flag(flags, "max") ? SCORING_BEST
                                                    : SCORING_SUM;
    if (configuration_number(config, "max_score") > 0) {
        settings.accept_score = configuration_number(config, "max_score");
        settings.scoring = SCORING_ALL;
    }
    json_decref(config);
    return settings;
}

/* Each folder of tests is a group.  Plain secret/ is none, unless it says how it is judged or
 * scored. */
static uint32_t add_group(struct builder *builder, const char *folder, struct settings settings)
{
    const struct comparison *comparison = &validators[settings.minds_blanks][settings.minds_case];
    bool is_sample = strncmp(folder, "data/sample/", 12) == 0;
    bool is_scored = settings.is_scored && !is_sample;
    const char *below = folder + strlen("data/secret/");
    if (!is_sample && !*below && comparison == builder->package.comparison &&
        (!is_scored || settings.scoring == SCORING_SUM))
        return NO_GROUP;
    char name[NAME_BYTES];
    stpcpy(name, is_sample || !*below ? folder + strlen("data/") : below);
    name_tidy(name);
    return builder_add_group(builder,
                             (struct group){.name = name,
                                            .points = is_scored && settings.scoring != SCORING_SUM
                                                          ? settings.accept_score
                                                          : 0,
                                            .scoring = is_scored ? settings.scoring : SCORING_ALL,
                                            .is_sample = is_sample,
                                            .comparison = comparison});
}

static void add_files(struct builder *builder, const char *folder, struct settings settings)
{
    struct vector files = builder_list(builder, folder, false);
    struct listing place = {.group = NO_GROUP};
    bool is_summed = settings.is_scored && settings.scoring == SCORING_SUM &&
                     strncmp(folder, "data/secret/", 12) == 0;
    place.points = is_summed ? settings.accept_score : 0;
    for (size_t i = 0, added = 0; i < files.count; i++) {
        const struct member *input = member_at(&files, i);
        const char *suffix = strrchr(input->name, '.');
        if (!suffix || strcmp(suffix, ".in") != 0)
            continue;
        if (added++ == 0)
            place.group = add_group(builder, folder, settings);
        if (place.group != NO_GROUP)
            dataset_group(builder->dataset, place.group)->points += place.points;
        builder_add_test(builder, input,
                         builder_find_answer(builder, input, (const char *const[]){"ans", NULL}),
                         place);
    }
    builder_add_orphans(builder, &files);
    vector_free(&files);
}

/* `folder` is a buffer of NAME_BYTES, which is as it was on return. */
static void add_tree(struct builder *builder, char *folder, struct settings settings)
{
    struct dataset *dataset = builder->dataset;
    if (++settings.depth > DEPTH_LIMIT)
        return;
    settings = read_settings(builder, folder, settings);
    add_files(builder, folder, settings);
    size_t length = strlen(folder);
    struct span span = builder_below(builder, folder);
    for (size_t i = span.first; i < span.end;) {
        const char *name = builder_relative_name(builder, dataset->by_name[i]);
        const char *slash = strchr(name + length, '/');
        if (!slash) {
            i++;
            continue;
        }
        *(char *)mempcpy(folder, name, (size_t)(slash + 1 - name)) = '\0';
        /* An archive among the tests is not unpacked by the judge. */
        if (dataset->by_name[i]->container == builder->list->container)
            add_tree(builder, folder, settings);
        i = builder_below(builder, folder).end;
        folder[length] = '\0';
    }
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

static struct settings read_problem(struct builder *builder)
{
    struct package *package = &builder->package;
    struct settings settings = {.accept_score = 1, .scoring = SCORING_SUM};
    json_t *config = builder_read_yaml(builder, builder_find(builder, "", "problem.yaml"));
    const json_t *limits = configuration_get(config, "limits"),
                 *type = configuration_get(config, "type");
    const json_t *validation = configuration_get(config, "validation");
    package->title = dataset_keep(builder->dataset, title_of(config));
    package->limits = (struct limits){configuration_number(limits, "time_limit"),
                                      configuration_number(limits, "memory")};
    settings.is_scored = has_flag(type, "scoring");
    read_flags(builder, configuration_get(config, "validator_flags"), &settings);
    if (package->has_tolerance)
        package->validator_flags =
            dataset_keep(builder->dataset, configuration_text(config, "validator_flags"));
    if (has_flag(validation, "interactive") || has_flag(type, "interactive"))
        package->own_checker = "interactor";
    else if (has_flag(validation, "custom") || builder_has_folder(builder, "output_validator/"))
        package->own_checker = "checker";
    json_decref(config);
    return settings;
}

static void read_domjudge_files(struct builder *builder)
{
    struct package *package = &builder->package;
    struct buffer text;
    char value[512];
    if (builder_read_text(builder, builder_find(builder, "", ".timelimit"), &text) &&
        buffer_append(&text, "", 1))
        package->limits.seconds = limit_from_text(text.bytes);
    buffer_free(&text);
    builder_read_text(builder, builder_find(builder, "", "domjudge-problem.ini"), &text);
    if (!package->title && configuration_setting(&text, "name", value, sizeof value))
        package->title = dataset_keep(builder->dataset, value);
    if (configuration_setting(&text, "timelimit", value, sizeof value))
        package->limits.seconds = limit_from_text(value);
    if (configuration_setting(&text, "special_compare", value, sizeof value) && *value)
        package->own_checker = "checker";
    buffer_free(&text);
}

static bool read_package(struct builder *builder)
{
    struct settings settings = read_settings(builder, "data/", read_problem(builder));
    read_domjudge_files(builder);
    builder->package.comparison = &validators[settings.minds_blanks][settings.minds_case];
    char folder[NAME_BYTES] = "data/sample/";
    add_tree(builder, folder, settings);
    stpcpy(folder, "data/secret/");
    add_tree(builder, folder, settings);
    return true;
}

/* Without problem.yaml, the folder may hold much else. */
static bool is_in_usual_folder(const char *name)
{
    static const char *const starts[] = {"data/sample/",
                                         KATTIS_SECRET,
                                         "data/invalid_",
                                         "data/valid_output/",
                                         "submissions/",
                                         "input_validators/",
                                         "input_format_validators/",
                                         "output_validator",
                                         "problem_statement/",
                                         "statement/",
                                         "generators/",
                                         "attachments/"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        found |= strncmp(name, starts[i], strlen(starts[i])) == 0;
    return found;
}

static bool read_kattis(struct builder *builder, const char *file)
{
    if (strncmp(file, KATTIS_SECRET, strlen(KATTIS_SECRET)) == 0)
        builder->claims = is_in_usual_folder;
    else if (strcmp(file, "problem.yaml") != 0 || !builder_has_folder(builder, "data/"))
        return false;
    return read_package(builder);
}

static bool read_domjudge(struct builder *builder, const char *file)
{
    return strcmp(file, "domjudge-problem.ini") == 0 && read_package(builder);
}

/* Other folders of data/ hold tests that are invalid on purpose; the rest of the package holds
 * code, the statement and attachments. */
static bool sets_aside(const char *name)
{
    if (strncmp(name, "data/", 5) == 0)
        return strchr(name + 5, '/') && strncmp(name + 5, "sample/", 7) != 0 &&
               strncmp(name + 5, "secret/", 7) != 0;
    return strchr(name, '/') != NULL;
}

const struct package_format format_kattis = {.name = "kattis",
                                             .title = "Kattis",
                                             .read = read_kattis,
                                             .comparison = &validators[false][true],
                                             .marks_samples = true,
                                             .sets_aside = sets_aside,
                                             .reads_only_ans = true};
const struct package_format format_domjudge = {.name = "domjudge",
                                               .title = "DOMjudge",
                                               .read = read_domjudge,
                                               .refuses_repeated_keys = true,
                                               .comparison = &validators[false][true],
                                               .marks_samples = true,
                                               .sets_aside = sets_aside,
                                               .reads_only_ans = true};
