/* What Hydro's configuration says of running and checking a solution. */
#include "base/array.h"
#include "package/hydro.h"
#include "package/packages.h"
#include "package/settings.h"

#include <math.h>
#include <strings.h>

const struct comparison *const hydro_comparisons[] = {
    &format_hydro.rules.comparison,
    &(const struct comparison){.name = "Hydro",
                               .checker = "strict",
                               .tolerated = ODD_CRLF | ODD_NO_FINAL_LF,
                               .minds_lines = true},
    NULL,
};

/* Of a limit's unit, in seconds or MiB; 0 if Hydro does not know it. */
static double worth_of(const char *unit, bool is_time)
{
    static const struct {
        const char *name;
        double worth;
    } units[2][6] = {
        {{"k", 1.0 / 1024}, {"kb", 1.0 / 1024}, {"m", 1}, {"mb", 1}, {"g", 1024}, {"gb", 1024}},
        {{"", 1}, {"s", 1}, {"m", 1e-3}, {"ms", 1e-3}, {"u", 1e-6}, {"us", 1e-6}}};
    for (size_t i = 0; i < COUNT_OF(*units); i++)
        if (strcasecmp(unit, units[is_time][i].name) == 0)
            return units[is_time][i].worth;
    return 0;
}

/* A bare number is of milliseconds, or of MiB, unless it is in quotes and not whole. */
static double read_limit(struct builder *builder, const json_t *mapping, const char *key,
                         double inherited)
{
    const char *text = configuration_text(mapping, key);
    bool is_time = *key == 't';
    double value;
    if (!configuration_get(mapping, key) ||
        (json_is_string(configuration_get(mapping, key)) && !text))
        return inherited;
    if (configuration_real(configuration_get(mapping, key), &value) && value >= 0 &&
        (value == floor(value) || !configuration_is_quoted(mapping, key)))
        return value > 0 ? value / (is_time ? 1000 : 1) : inherited;
    char number[32] = "";
    size_t length = text && is_digit(*text) ? strspn(text, "0123456789") : 0;
    if (length > 0 && text[length] == '.')
        length += 1 + strspn(text + length + 1, "0123456789");
    if (length > 0 && length < sizeof number)
        memcpy(number, text, length);
    value = *number ? limit_from_text(number) * worth_of(text + length, is_time) : 0;
    if (value > 0)
        return is_time ? fmax(1, floor(value * 1000 + 1e-6)) / 1000 : ceil(value);
    builder_complain(builder, mapping, "Hydro cannot read \"%s: %.40s\"; write it like %s", key,
                     text ? text : "", is_time ? "1s or 500ms" : "256m");
    return inherited;
}

void hydro_read_limits(struct builder *builder, const json_t *mapping, struct limits *limits)
{
    *limits = (struct limits){read_limit(builder, mapping, "time", limits->seconds),
                              read_limit(builder, mapping, "memory", limits->mib)};
}

/* A name or, with its language, a mapping. */
static const char *program_of(const json_t *config, const char *key)
{
    const char *name = configuration_text(config, key);
    return name ? name : configuration_text(configuration_get(config, key), "file");
}

/* A checker without a dot in its name is one of testlib's. */
static void check_programs(struct builder *builder, const char *folder, const json_t *config)
{
    static const char *const keys[] = {"checker", "interactor", "manager", "validator"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *name = program_of(config, keys[i]);
        if (name && (i > 0 || strchr(name, '.')))
            builder_require(builder, folder, name, config);
    }
}

static void read_checker(struct builder *builder, const json_t *config)
{
    enum { DEFAULT, INTERACTIVE };
    enum { TESTLIB = 2 };
    size_t type = settings_choice(
        builder, config, "type",
        "default interactive communication submit_answer objective remote_judge ", DEFAULT);
    size_t kind =
        settings_choice(builder, config, "checker_type",
                        "default strict testlib hustoj lemon qduoj syzoj kattis ", DEFAULT);
    const char *checker = program_of(config, "checker");
    const struct comparison *comparison = kind < TESTLIB ? hydro_comparisons[kind] : NULL;
    for (size_t i = 0; kind == TESTLIB && checker && standard_checkers[i]; i++)
        comparison =
            strcmp(checker, standard_checkers[i]->checker) == 0 ? standard_checkers[i] : comparison;
    if (type != DEFAULT)
        builder->package.own_checker = type == INTERACTIVE ? "interactor" : "way of judging";
    else if (comparison)
        builder->top.rules.comparison = *comparison;
    else
        builder->package.own_checker = "checker";
    if (kind >= TESTLIB && !checker)
        builder_complain(builder, config, "it has a checker_type, but no checker");
    if (kind < TESTLIB && checker && type == DEFAULT)
        settings_warn(builder, "its checker is not used, for want of a checker_type");
    if (type == INTERACTIVE && !program_of(config, "interactor"))
        builder_complain(builder, config, "it is interactive, but has no interactor");
}

/* Where dialects of a language differ, the first counts. */
static void read_rates(struct builder *builder, const json_t *config, const char *key)
{
    json_t *rates = json_object_get(config, key), *value;
    const char *name;
    json_object_foreach(rates, name, value)
    {
        if (*name == *CONFIGURATION_NOTE)
            continue;
        struct language_rule *rules = settings_admission(builder, key, rates)->languages;
        enum source_language language = settings_language(name);
        if (language == SOURCE_LANGUAGES)
            continue;
        double *rate = *key == 't' ? &rules[language].time_rate : &rules[language].memory_rate;
        *rate = *rate > 0 && strchr(name, '.') ? *rate : configuration_number(rates, name);
    }
}

void hydro_read_settings(struct builder *builder, const char *folder, const json_t *config)
{
    static const struct keys keys = {"type time memory filename checker_type checker interactor "
                                     "cases subtasks langs time_limit_rate memory_limit_rate ",
                                     "detail score validator manager num_processes subType target "
                                     "answers template judge_extra_files ",
                                     "user_extra_files multi_pass redirect key "};
    settings_account(builder, config, &keys);
    hydro_read_limits(builder, config, &builder->top.rules.limits);
    read_checker(builder, config);
    check_programs(builder, folder, config);
    read_rates(builder, config, "time_limit_rate");
    read_rates(builder, config, "memory_limit_rate");
    settings_take_languages(builder, config, "langs");
    const char *stem = configuration_text(config, "filename");
    char input[NAME_BYTES], output[NAME_BYTES];
    if (!stem)
        return;
    snprintf(input, sizeof input, "%.300s.in", stem);
    snprintf(output, sizeof output, "%.300s.out", stem);
    settings_use_files(builder, input, output);
}
