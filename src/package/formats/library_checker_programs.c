/* The programs that library-checker's info.toml declares, as its generate.py builds and runs them.
 */
#include "base/path.h"
#include "package/formats/library_checker.h"

#include <stdlib.h>

enum { CASES_LIMIT = 1000 };

struct program_list {
    struct builder *builder;
    char *parameters;   /* the text of params.h */
    const char *common; /* the repository's folder of headers, or NULL */
};

static void print_parameter(FILE *out, const char *name, const char *value)
{
    char digits[64], *end;
    size_t length = 0;
    for (const char *at = value; *at && length + 1 < sizeof digits; at++)
        if (*at != '_')
            digits[length++] = *at;
    digits[length] = '\0';
    (void)strtod(digits, &end);
    if (end == digits || *end)
        fprintf(out, "#define %s \"%s\"\n", name, value);
    else
        fprintf(out, "#define %s %s%s\n", name, strpbrk(digits, ".eE") ? "" : "(long long)",
                digits);
}

static char *parameters_of(json_t *parameters)
{
    struct printing printing;
    const char *name;
    json_t *value;
    printing_open(&printing);
    json_object_foreach(parameters, name, value)
    {
        if (json_is_string(value))
            print_parameter(printing.out, name, json_string_value(value));
    }
    printing_close(&printing);
    return printing.text;
}

static const char *find_common(struct builder *builder)
{
    char folder[NAME_BYTES];
    stpcpy(folder, builder->folder);
    for (size_t length = strlen(folder); length > 0;) {
        for (length--; length > 0 && folder[length - 1] != '/';)
            length--;
        stpcpy(folder + length, "common/");
        struct span span = dataset_below(builder->dataset, folder);
        if (span.first < span.end)
            return dataset_keep(builder->dataset, folder);
    }
    return NULL;
}

/* Sources keep their folders, since they include "../params.h". */
static struct program *add(struct program_list *self, const char *folder, const char *name,
                           struct program program)
{
    program.headers = self->common;
    struct program *added = programs_add_file(self->builder, folder, name, program);
    if (added && added->files) {
        added->files->name = builder_relative_name(self->builder, added->files->member);
        files_add(
            self->builder, &added->files,
            (struct program_file){.name = "params.h", .text = self->parameters, .is_extra = true});
    }
    return added;
}

static void add_solution(struct program_list *self, const json_t *settings)
{
    static const char *const keys[] = {"allow_wa", "allow_tle", "allow_re"}, *const words[] = {
                                                                                 "WA", "TLE", "RE"};
    static const unsigned sets[] = {MAY_ERR, MAY_TIME_OUT, MAY_CRASH};
    const char *name = configuration_text(settings, "name"),
               *expected = configuration_text(settings, "expect");
    struct program *program =
        name && strcmp(name, "correct.cpp") != 0
            ? add(self, "sol/", name,
                  (struct program){.role = PROGRAM_SOLUTION, .intended = "allowed to fail"})
            : NULL;
    if (!program)
        return;
    struct expectation expectation = {.permitted = MAY_PASS};
    for (size_t i = 0; i < 3; i++) {
        bool is_expected = expected && strcmp(expected, words[i]) == 0;
        expectation.permitted |= is_expected || configuration_flag(settings, keys[i]) ? sets[i] : 0;
        expectation.required |= is_expected ? sets[i] : 0;
        program->intended = is_expected ? words[i] : program->intended;
    }
    if (expectation.permitted == MAY_PASS) {
        program->intended = NULL;
        program_mark_accepted(self->builder, program);
    } else {
        program_expect(self->builder, program, expectation);
    }
    if (configuration_flag(settings, "function")) {
        program_require(self->builder, program, "grader/", "grader.cpp", false);
        program_require(self->builder, program, "grader/", "solve.hpp", true);
    }
}

/* `name` is that of the generator, or of a file to copy.  A generator in C++ gets the case's number
 * as its seed. */
static void describe_generation(struct program_list *self, const char *name, const char *number,
                                const char *input, struct generation *generation)
{
    const char *dot = strrchr(name, '.');
    if (strcmp(dot, ".in") == 0)
        generation->input.file = builder_find(self->builder, "gen/", path_base(input));
    else if (!generation->generator)
        generation->generator =
            add(self, "gen/", name, (struct program){.role = PROGRAM_GENERATOR});
    generation->arguments =
        strcmp(dot, ".py") == 0 ? NULL : dataset_keep(self->builder->dataset, number);
}

/* The cases of random.cpp are random_00 and so on; those of example.in are copies of such files. */
static void add_tests(struct program_list *self, const json_t *settings, const json_t *hashes,
                      json_t *generated)
{
    struct builder *builder = self->builder;
    const char *name = configuration_text(settings, "name"),
               *dot = name ? strrchr(name, '.') : NULL;
    double count = configuration_number(settings, "number");
    if (!dot || count > CASES_LIMIT) {
        builder_add_fault(builder, NULL,
                          "a table of tests needs a file's name, and a number up to %d",
                          CASES_LIMIT);
        return;
    }
    struct generation generation = {0};
    for (unsigned i = 0; i < count; i++) {
        char input[NAME_BYTES], answer[NAME_BYTES], number[16];
        snprintf(input, sizeof input, "in/%.*s_%02u.in", (int)(dot - name) % 256, name, i);
        snprintf(answer, sizeof answer, "out/%.*s_%02u.out", (int)(dot - name) % 256, name, i);
        snprintf(number, sizeof number, "%u", i);
        bool is_stored = builder_find(builder, "", input) != NULL;
        if ((is_stored && !programs_are_wanted(builder, PROGRAMS_SEARCHED)) ||
            json_object_get(generated, path_base(input)))
            continue;
        /* An absent test that hash.json lists is a fault. */
        if (!programs_are_wanted(builder, PROGRAMS_RUN)) {
            if (!json_object_get(hashes, path_base(input)) && builder_has_folder(builder, "in/") &&
                !builder_find_any(builder, "", input, answer))
                settings_lack_file(builder,
                                   "tests that info.toml declares, and that are not stored");
            continue;
        }
        describe_generation(self, name, number, input, &generation);
        if (is_stored) {
            programs_add_origin(builder, input, generation);
            continue;
        }
        generation.digests[0] =
            dataset_keep(builder->dataset, configuration_text(hashes, path_base(input)));
        generation.digests[1] =
            dataset_keep(builder->dataset, configuration_text(hashes, path_base(answer)));
        builder_add_makeable(builder, input, answer,
                             generation.generator || generation.input.file ? &generation : NULL,
                             &builder->top);
        json_object_set_new_nocheck(generated, path_base(input), json_null());
    }
}

json_t *library_checker_add_programs(struct builder *builder, const json_t *info,
                                     const json_t *hashes)
{
    static const struct protocol checking = {TESTLIB_ARGUMENTS, .blames_jury = TESTLIB_FAIL};
    const char *checker = configuration_text(info, "checker"),
               *verifier = configuration_text(info, "verifier");
    builder->package.has_checker_file = checker || builder_find(builder, "", "checker.cpp");
    struct program_list self = {builder, parameters_of(json_object_get(info, "params")),
                                find_common(builder)};
    json_t *generated = json_object();
    if (builder->package.has_checker_file)
        builder->top.rules.checker =
            add(&self, "", checker ? checker : "checker.cpp",
                (struct program){.role = PROGRAM_CHECKER, .protocol = &checking});
    if (verifier || builder_find(builder, "", "verifier.cpp"))
        add(&self, "", verifier ? verifier : "verifier.cpp",
            (struct program){.role = PROGRAM_VALIDATOR, .protocol = &protocol_testlib_validator});
    if (builder_find(builder, "sol/", "correct.cpp"))
        program_mark_accepted(
            builder, add(&self, "sol/", "correct.cpp", (struct program){.role = PROGRAM_SOLUTION}));
    const json_t *solutions = configuration_get(info, "solutions"),
                 *tests = configuration_get(info, "tests");
    for (size_t i = 0; i < json_array_size(solutions); i++)
        add_solution(&self, json_array_get(solutions, i));
    for (size_t i = 0; i < json_array_size(tests); i++)
        add_tests(&self, json_array_get(tests, i), hashes, generated);
    free(self.parameters);
    return generated;
}
