/* What Hydro's configuration says of running and checking a solution. */
#include "base/array.h"
#include "base/path.h"
#include "package/formats/hydro.h"
#include "package/formats/packages.h"
#include "package/formats/programs.h"

#include <math.h>
#include <strings.h>

const struct comparison *const hydro_comparisons[] = {
    &(const struct comparison)HYDRO_DEFAULT_CHECKER,
    &(const struct comparison){.name = "Hydro",
                               .checker = "strict",
                               .tolerated = ODD_CRLF | ODD_NO_FINAL_LF,
                               .lines_matter = true},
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
double hydro_limit(const json_t *mapping, const char *key)
{
    const char *text = configuration_text(mapping, key);
    bool is_time = *key == 't';
    double value;
    if (!configuration_get(mapping, key) ||
        (json_is_string(configuration_get(mapping, key)) && !text))
        return 0;
    if (configuration_real(configuration_get(mapping, key), &value) && value >= 0 &&
        (value == floor(value) || !configuration_is_quoted(mapping, key)))
        return value / (is_time ? 1000 : 1);
    char number[32] = "";
    size_t length = text && is_digit(*text) ? strspn(text, "0123456789") : 0;
    if (length > 0 && text[length] == '.')
        length += 1 + strspn(text + length + 1, "0123456789");
    if (length > 0 && length < sizeof number)
        memcpy(number, text, length);
    value = *number ? limit_from_text(number) * worth_of(text + length, is_time) : 0;
    if (value > 0)
        return is_time ? fmax(1, floor(value * 1000 + 1e-6)) / 1000 : ceil(value);
    return -1;
}

static double read_limit(struct builder *builder, const json_t *mapping, const char *key,
                         double inherited)
{
    const char *text = configuration_text(mapping, key);
    double value = hydro_limit(mapping, key);
    if (value < 0)
        builder_add_fault(builder, mapping, "Hydro cannot read \"%s: %.40s\"; write it like %s",
                          key, text ? text : "", *key == 't' ? "1s or 500ms" : "256m");
    return value > 0 ? value : inherited;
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

/* By checker_type, from testlib on.  Hydro runs no checker after an interactor. */
const struct protocol hydro_protocols[] = {
    {TESTLIB_ARGUMENTS, .blames_jury = TESTLIB_FAIL, .points = POINTS_HYDRO},
    {"{input_file} {answer_file} {output_file}", .accepts = 0},
    {TESTLIB_ARGUMENTS " {points} {feedback}score {feedback}message", .rejects = "",
     .points = POINTS_LEMON},
    {"{input_file} {output_file}", .accepts = 0},
    {"", .rejects = "", .points = POINTS_SYZOJ, .gets_all_files = true},
    {"{input_file} {answer_file} {feedback}", READS_OUTPUT, KATTIS_ACCEPTS, "43 ",
     .points = POINTS_ON_REJECTION},
};

/* A program is built by luckypipe's own command, even if Hydro would use a script. */
static void add_extra_files(struct builder *builder, const char *folder, const json_t *config,
                            struct program *program)
{
    const json_t *names = configuration_get(config, "judge_extra_files");
    for (size_t i = 0; program && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name)
            continue;
        if (strcmp(name, "execute.sh") == 0)
            settings_refuse(builder, "execute.sh in judge_extra_files");
        if (strcmp(name, HYDRO_COMPILE_SCRIPT) == 0) {
            builder_require(builder, folder, name, config);
            continue;
        }
        program_require(builder, program, folder, name, true);
        program->needs_own_files = true;
    }
}

static const struct program *add_program(struct builder *builder, const char *folder,
                                         const json_t *config, enum program_role role,
                                         const struct protocol *protocol)
{
    const char *key = program_role_name(role), *name = program_of(config, key),
               *language = configuration_text(configuration_get(config, key), "lang");
    if (!name)
        return NULL;
    struct program program = {.role = role, .protocol = protocol};
    program.language =
        language && strcmp(language, "auto") != 0 ? settings_language(builder, language) : NULL;
    if (role == PROGRAM_CHECKER && !strchr(name, '.')) {
        program.unavailable =
            "it is a checker on the judge's server, and is not one of the standard ones";
        return programs_add(builder, name, program);
    }
    struct program *added = programs_add_file(builder, folder, name, program);
    add_extra_files(builder, folder, config, added);
    return added;
}

/* Programs that the configuration names, but that its type or checker_type does not call for.  A
 * checker without a dot in its name is one of testlib's. */
static void check_unused_programs(struct builder *builder, const char *folder, const json_t *config)
{
    const char *checker = program_of(config, "checker"),
               *interactor = program_of(config, "interactor"),
               *manager = program_of(config, "manager");
    if (checker && !builder->top.rules.checker && strchr(checker, '.'))
        builder_require(builder, folder, checker, config);
    if (interactor && !builder->package.interactor)
        builder_require(builder, folder, interactor, config);
    if (manager)
        builder_require(builder, folder, manager, config);
}

/* Some sites build a solution by a script among these, which is no rule of Hydro's own. */
static void read_user_files(struct builder *builder, const char *folder, const json_t *config)
{
    const json_t *names = builder_get_list(builder, config, "user_extra_files");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const struct member *member = name ? builder_require(builder, folder, name, config) : NULL;
        struct language_rule *rule = member ? settings_rule(builder, "default") : NULL;
        if (rule)
            files_add(builder, &rule->files,
                      (struct program_file){
                          .name = path_base(member->name), .member = member, .is_extra = true});
        if (name && words_contain("compile.sh execute.sh ", name))
            settings_refuse(builder, "%s in user_extra_files", name);
        settings_note_extras(builder, "user_extra_files");
    }
}

static void read_checker(struct builder *builder, const char *folder, const json_t *config)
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
    if (type == INTERACTIVE)
        builder->package.interactor =
            add_program(builder, folder, config, PROGRAM_INTERACTOR, hydro_protocols);
    else if (type != DEFAULT)
        builder->package.unsupported_feature = "a type other than default or interactive";
    else if (!comparison)
        builder->top.rules.checker =
            add_program(builder, folder, config, PROGRAM_CHECKER, &hydro_protocols[kind - TESTLIB]);
    if (kind >= TESTLIB && !checker)
        builder_add_fault(builder, config, "it has a checker_type, but no checker");
    if (kind < TESTLIB && checker && type == DEFAULT)
        settings_warn(builder, "its checker is not used, because checker_type is not set");
    if (type == INTERACTIVE && !program_of(config, "interactor"))
        builder_add_fault(builder, config, "it is interactive, but has no interactor");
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
        settings_language_rules(builder, key, rates);
        struct language_rule *rule = settings_rule(builder, name);
        if (!rule)
            continue;
        double *rate = *key == 't' ? &rule->time_rate : &rule->memory_rate;
        *rate = *rate > 0 && strchr(name, '.') ? *rate : configuration_number(rates, name);
    }
}

void hydro_read_settings(struct builder *builder, const char *folder, const json_t *config)
{
    static const struct keys keys = {
        "type time memory filename checker_type checker interactor validator cases subtasks langs "
        "time_limit_rate memory_limit_rate user_extra_files judge_extra_files ",
        "detail score manager num_processes subType target answers template ",
        "multi_pass redirect key "};
    settings_account(builder, config, &keys);
    hydro_read_limits(builder, config, &builder->top.rules.limits);
    read_checker(builder, folder, config);
    add_program(builder, folder, config, PROGRAM_VALIDATOR, &protocol_testlib_validator);
    programs_add_usual_solutions(builder, "");
    if (*folder)
        programs_add_usual_solutions(builder, folder);
    read_user_files(builder, folder, config);
    check_unused_programs(builder, folder, config);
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
