/* The programs that problem.xml declares.  Each is built from its source; the binaries beside it
 * are never used. */
#include "base/array.h"
#include "base/path.h"
#include "package/formats/polygon.h"

#define SCORING(way)                                                                               \
    {                                                                                              \
        TESTLIB_ARGUMENTS, .rejects = TESTLIB_REJECTS, .blames_jury = TESTLIB_FAIL,                \
                           .points = (way), .outranks_solution = true, .feeds_checker = true       \
    }

static const struct protocol protocols[] = {SCORING(POINTS_ABSOLUTE), SCORING(POINTS_PERCENT)};

static const struct tag {
    const char *name;
    unsigned permitted, required;
} tags[] = {
    {"main", MAY_PASS, 0},
    {"accepted", MAY_PASS, 0},
    {"rejected", MAY_DO_ANYTHING, MAY_FAIL},
    {"failed", MAY_DO_ANYTHING, MAY_FAIL},
    {"wrong-answer", MAY_PASS | MAY_ERR, MAY_ERR},
    {"presentation-error", MAY_PASS | MAY_ERR, MAY_ERR},
    {"time-limit-exceeded", MAY_PASS | MAY_TIME_OUT, MAY_TIME_OUT},
    {"memory-limit-exceeded", MAY_PASS | MAY_CRASH, MAY_CRASH},
    {"time-limit-exceeded-or-accepted", MAY_PASS | MAY_TIME_OUT, 0},
    {"time-limit-exceeded-or-memory-limit-exceeded", MAY_PASS | MAY_TIME_OUT | MAY_CRASH,
     MAY_TIME_OUT | MAY_CRASH},
};

static const char *suffix_of(const char *path)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot : "";
}

static bool is_for_solutions(const json_t *resource)
{
    const json_t *assets = element_list(resource, "assets/asset");
    for (size_t i = 0; i < json_array_size(assets); i++) {
        const char *name = configuration_text(json_array_get(assets, i), "name");
        if (name && strcmp(name, "solution") == 0)
            return true;
    }
    return false;
}

/* A program may import the resources in its own language.  Headers are found as they are included.
 */
static struct program *add(struct builder *builder, const json_t *problem, const json_t *element,
                           struct program program)
{
    const json_t *source = element_find(element, "source"),
                 *resources = element_list(problem, "files/resources/file");
    const char *path = configuration_text(source, "path"),
               *type = configuration_text(source, "type");
    char headers[NAME_BYTES + 8];
    if (!path || name_is_unsafe(path)) {
        builder_add_fault(builder, element, "its %s has no source inside the package",
                          program_role_name(program.role));
        return NULL;
    }
    /* Under --run, an absent one is a fault of another kind. */
    if (!programs_are_wanted(builder, PROGRAMS_RUN) && !builder_require(builder, "", path, source))
        return NULL;
    stpcpy(stpcpy(headers, builder->folder), "files/");
    program.headers = dataset_keep(builder->dataset, headers);
    program.language = type ? settings_language(builder, type) : NULL;
    /* Polygon compiles all Pascal as Delphi, whose integer has 32 bits. */
    if (program.language && strcmp(program.language, "pascal") == 0)
        program.flags = "-Mdelphi";
    struct program *added = programs_add_file(builder, "", path, program);
    bool takes_modules =
        program.role != PROGRAM_SOLUTION && words_contain(".py .pas .dpr .pp ", suffix_of(path));
    for (size_t i = 0; takes_modules && i < json_array_size(resources); i++) {
        const char *name = configuration_text(json_array_get(resources, i), "path");
        if (name &&
            strcmp(suffix_of(name),
                   strcmp(suffix_of(path), ".dpr") == 0 ? ".pas" : suffix_of(path)) == 0 &&
            strcmp(name, path) != 0 && !is_for_solutions(json_array_get(resources, i)))
            program_require(builder, added, "", name, true);
    }
    return added;
}

static const char *source_path(const json_t *element)
{
    return configuration_text(element_find(element, "source"), "path");
}

/* The element of the executable that a command starts with, or NULL.  Moves the command past its
 * name. */
static const json_t *find_executable(const json_t *problem, const char **command)
{
    const json_t *executables = element_list(problem, "files/executables/executable");
    const char *name = *command + strspn(*command, " ");
    size_t length = strcspn(name, " ");
    for (size_t i = 0; i < json_array_size(executables); i++) {
        const char *path = source_path(json_array_get(executables, i));
        if (!path || strncmp(path_base(path), name, length) != 0 ||
            (path_base(path)[length] && path_base(path) + length != suffix_of(path)))
            continue;
        *command = name + length;
        return json_array_get(executables, i);
    }
    return NULL;
}

void polygon_declare_generator(struct builder *builder, const json_t *problem, const char *command)
{
    const json_t *executable = find_executable(problem, &command);
    if (executable)
        dataset_declare(builder->dataset, builder_find(builder, "", source_path(executable)));
}

const struct program *polygon_generator(struct builder *builder, const json_t *problem,
                                        const char **command)
{
    const json_t *executable = find_executable(problem, command);
    if (!executable)
        return NULL;
    char full[NAME_BYTES];
    builder_full_name(builder, "", source_path(executable), full);
    for (const struct program *known = builder->package.programs; known; known = known->next)
        if (known->role == PROGRAM_GENERATOR && strcmp(known->name, full) == 0)
            return known;
    return add(builder, problem, executable, (struct program){.role = PROGRAM_GENERATOR});
}

static const struct member *require_file(struct builder *builder, const json_t *set,
                                         const char *key, size_t number)
{
    char name[NAME_BYTES];
    return polygon_name(builder, set, key, number, name) ? builder_require(builder, "", name, set)
                                                         : NULL;
}

static void add_self_tests(struct builder *builder, const json_t *set, bool is_checkers)
{
    const json_t *tests =
        programs_are_wanted(builder, PROGRAMS_RUN) ? element_list(set, "tests/test") : NULL;
    for (size_t i = json_array_size(tests); i > 0; i--) {
        const json_t *element = json_array_get(tests, i - 1);
        const char *verdict = configuration_text(element, "verdict"),
                   *name = configuration_text(element, "testset");
        struct rules rules = builder->top.rules;
        rules.validator_arguments =
            polygon_arguments(builder, name ? name : "tests", configuration_text(element, "group"));
        const struct member *subject = require_file(builder, set, "input-path-pattern", i);
        struct self_test test = {.files.input.file = subject,
                                 .rules = dataset_keep_rules(builder->dataset, &rules),
                                 .is_accepted = verdict && words_contain("valid ok ", verdict),
                                 .may_crash = verdict && strcmp(verdict, "crashed") == 0};
        if (is_checkers) {
            test.subject = SELF_TEST_OUTPUT;
            subject = test.output.file = require_file(builder, set, "output-path-pattern", i);
            test.files.answer.file = require_file(builder, set, "answer-path-pattern", i);
        }
        if (!subject || !test.files.input.file || (is_checkers && !test.files.answer.file))
            return;
        test.name = subject->name;
        programs_add_self_test(builder, test);
    }
}

static void add_checker(struct builder *builder, const json_t *problem,
                        const struct protocol *protocol)
{
    const json_t *checker = element_find(problem, "assets/checker");
    const char *name = configuration_text(checker, "name");
    struct program program = {.role = PROGRAM_CHECKER, .protocol = protocol};
    for (size_t i = 0; name && standard_checkers[i]; i++) {
        char standard[64];
        snprintf(standard, sizeof standard, "std::%s.cpp", standard_checkers[i]->checker);
        if (strcmp(name, standard) == 0) {
            builder->top.rules.comparison = *standard_checkers[i];
            program.is_replaced_by_comparison = true;
        }
    }
    const char *path = configuration_text(element_find(checker, "source"), "path");
    if (program.is_replaced_by_comparison && path && builder_find(builder, "", path))
        add(builder, problem, checker, program);
    if (checker && !program.is_replaced_by_comparison) {
        builder->package.own_checker = "checker";
        builder->top.rules.checker = add(builder, problem, checker, program);
    }
    add_self_tests(builder, element_find(checker, "testset"), true);
}

/* How much else a tag allows is not known for certain, so a later verdict gets only a warning. */
static void add_solution(struct builder *builder, const json_t *problem, const json_t *element)
{
    const char *name = configuration_text(element, "tag");
    if (name && strcmp(name, "do-not-run") == 0) {
        if (source_path(element))
            dataset_declare(builder->dataset, builder_find(builder, "", source_path(element)));
        return;
    }
    struct program *program =
        add(builder, problem, element, (struct program){.role = PROGRAM_SOLUTION});
    for (const struct tag *tag = tags; program && name && tag < tags + COUNT_OF(tags); tag++) {
        if (strcmp(name, tag->name) != 0)
            continue;
        program->intended = tag->name;
        program->is_main = tag == tags;
        program->is_accepted = tag->permitted == MAY_PASS;
        program_expect(builder, program,
                       (struct expectation){tag->permitted, tag->required,
                                            .ends_at_failure = tag->required != 0});
    }
}

/* Such as a grader, for the languages that for-types lists like "cpp.*;java.*". */
static void add_resource(struct builder *builder, const json_t *resource)
{
    const char *path = configuration_text(resource, "path"),
               *types = configuration_text(resource, "for-types");
    const struct member *member = path && !name_is_unsafe(path) && is_for_solutions(resource)
                                      ? builder_require(builder, "", path, resource)
                                      : NULL;
    for (const char *type = types ? types : "default"; member && *type;
         type += strspn(type, ";, ")) {
        struct language_rule *rule = settings_rule(builder, *type == '*' ? "default" : type);
        if (rule)
            files_add(builder, &rule->files,
                      (struct program_file){.name = path_base(member->name), .member = member});
        settings_note_extras(builder, "resources that are built with solutions");
        type += strcspn(type, ";, ");
    }
    if (member && configuration_flag(resource, "main") &&
        !words_contain(".c .cpp .cc .h ", suffix_of(path)))
        settings_refuse(builder, "a grader that is not in C or C++");
}

static void account_for_assets(struct builder *builder, const json_t *assets)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)assets, key, value)
    {
        const char *name = element_name_of_key(key);
        if (name && !words_contain("checker interactor validator validators solutions ", name))
            settings_refuse(builder, "the asset <%.100s>", name);
    }
}

void polygon_add_programs(struct builder *builder, const json_t *problem)
{
    const json_t *interactor = element_find(problem, "assets/interactor"),
                 *validators = element_list(problem, "assets/validators/validator"),
                 *solutions = element_list(problem, "assets/solutions/solution"),
                 *resources = element_list(problem, "files/resources/file");
    const struct protocol *protocol = &protocols[configuration_flag(
        element_find(problem, "judging"), "treat-points-from-checker-as-percent")];
    account_for_assets(builder, element_find(problem, "assets"));
    add_checker(builder, problem, protocol);
    if (interactor) {
        builder->package.own_checker = "interactor";
        builder->package.interactor =
            add(builder, problem, interactor,
                (struct program){.role = PROGRAM_INTERACTOR, .protocol = protocol});
    }
    validators = validators ? validators : element_list(problem, "assets/validator");
    for (size_t i = 0; i < json_array_size(validators); i++) {
        add(builder, problem, json_array_get(validators, i),
            (struct program){.role = PROGRAM_VALIDATOR, .protocol = &protocol_testlib_validator});
        add_self_tests(builder, element_find(json_array_get(validators, i), "testset"), false);
    }
    builder->package.has_solution = json_array_size(solutions) > 0;
    for (size_t i = 0; i < json_array_size(solutions); i++)
        add_solution(builder, problem, json_array_get(solutions, i));
    for (size_t i = 0; i < json_array_size(resources); i++)
        add_resource(builder, json_array_get(resources, i));
}
