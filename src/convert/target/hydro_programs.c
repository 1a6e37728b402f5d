#include "convert/target/hydro_programs.h"

#include "convert/target/adapter.h"
#include "package/formats/packages.h"

/* The languages that compile_script knows. */
#define SCRIPT_LANGUAGES "cpp c python3 "

/* Hydro's own commands are for C99 and C++14, and it ignores the `lang` of a checker; see
 * readYamlCases in packages/common/cases.ts there.  It allows 10 s, so the script does not
 * optimize.
 */
static const char compile_script[] =
    "# Written by luckypipe.  Hydro runs this to compile the problem's own programs.\n"
    "if [ -f foo.cc ]; then\n"
    "    /usr/bin/g++ -std=gnu++17 -o foo foo.cc || /usr/bin/g++ -std=gnu++20 -o foo foo.cc\n"
    "elif [ -f foo.c ]; then\n"
    "    /usr/bin/gcc -std=gnu11 -o foo foo.c -lm\n"
    "else\n"
    "    /usr/bin/python -c \"import py_compile; py_compile.compile('foo.py', 'foo', "
    "doraise=True)\"\n"
    "fi\n";

const struct program_support hydro_program_support = {
    .checker_types =
        (const struct checker_type[]){{&hydro_protocols[0], "testlib", .needs_testlib = true},
                                      {.protocol = &hydro_protocols[1], .type = "hustoj"},
                                      {.protocol = &hydro_protocols[2], .type = "lemon"},
                                      {.protocol = &hydro_protocols[3], .type = "qduoj"},
                                      {.protocol = &hydro_protocols[4], .type = "syzoj"},
                                      {.protocol = &hydro_protocols[5], .type = "kattis"},
                                      {0}},
    .interactor_types =
        (const struct checker_type[]){{&hydro_protocols[0], "testlib", .needs_testlib = true}, {0}},
    .adapter_protocol =
        &(const struct adapter_protocol){
            .type = "testlib",
            .input = 1,
            .output = 2,
            .answer = 3,
            .share = {"points %.10f ", "points %.10f \n" HYDRO_STATUS_WORD "1) "},
            .points = {TESTLIB_WRONG_WORDS HYDRO_SCORE_WORD "%.0f) ",
                       TESTLIB_OK_WORDS "\n" HYDRO_SCORE_WORD "%.0f) "},
            .share_scale = 1},
    .languages = SCRIPT_LANGUAGES "pascal java rust go javascript executable ",
    .validator_languages = SCRIPT_LANGUAGES,
    .takes_headers = true,
    .takes_data_files = true,
    .needs_java_main = true,
    .has_testlib = true,
    .solutions = KEEPS_MAIN_SOLUTION};

/* Writes a program, and returns its setting.  Adds its other files to `extra_files`, as keys. */
static json_t *write_program(struct exporter *exporter, const struct exported_program *exported,
                             json_t *extra_files)
{
    const struct draft_program *resolved = exported->resolved;
    json_t *name = exported_program_write(
        exporter, "testdata/", program_role_name(resolved->program->role), exported, extra_files);
    if (strcmp(resolved->language->id, "cpp") != 0)
        return name;
    return json_pack("{soss}", "file", name, "lang", "cc.cc20");
}

void hydro_write_programs(struct exporter *exporter, const struct draft *draft, json_t *config)
{
    const struct exported_program *programs[] = {&draft->checker, &draft->interactor,
                                                 &draft->validator};
    json_t *extra_files = json_object(), *value;
    bool has_c = false, has_other_language = false;
    if (draft->checker.resolved)
        export_set(exporter, config, "checker_type", json_string(draft->checker.type));
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const struct draft_program *resolved = programs[i]->resolved;
        if (!resolved)
            continue;
        export_set(exporter, config, program_role_name(resolved->program->role),
                   write_program(exporter, programs[i], extra_files));
        has_c |= language_is_like_c(resolved->language);
        has_other_language |= !words_contain(SCRIPT_LANGUAGES, resolved->language->id);
    }
    if (has_c && !has_other_language) {
        export_text(exporter, "testdata/" HYDRO_COMPILE_SCRIPT, compile_script);
        export_set(exporter, extra_files, HYDRO_COMPILE_SCRIPT, json_true());
    }

    const char *name;
    if (json_object_size(extra_files) > 0)
        export_set(exporter, config, "judge_extra_files", json_array());
    json_object_foreach(extra_files, name, value)
        export_append(exporter, json_object_get(config, "judge_extra_files"), json_string(name));
    json_decref(extra_files);

    for (size_t i = 0; i < draft->program_count; i++)
        if (draft->programs[i].is_taken && draft->programs[i].program->is_accepted)
            json_decref(exported_program_write(
                exporter, "testdata/", "std",
                &(struct exported_program){.resolved = &draft->programs[i]}, NULL));
}
