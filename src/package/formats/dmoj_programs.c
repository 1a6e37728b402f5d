/* The programs that DMOJ's init.yml declares.  See dmoj/contrib/ and dmoj/graders/ there. */
#include "base/array.h"
#include "base/path.h"
#include "package/formats/dmoj.h"
#include "package/formats/folders.h"
#include "package/formats/packages.h"

#include <stdlib.h>

#define TYPES "default testlib coci peg "

/* By type: as a checker, and as an interactor. */
const struct protocol dmoj_protocols[][2] = {
    {{TESTLIB_ARGUMENTS, .rejects = "1 "}, {"{input_file} {answer_file}", .rejects = "1 "}},
    {{TESTLIB_ARGUMENTS, .rejects = "1 2 ", .blames_jury = TESTLIB_FAIL, .points = POINTS_DMOJ},
     {TESTLIB_ARGUMENTS, .rejects = "1 2 ", .blames_jury = TESTLIB_FAIL, .points = POINTS_DMOJ}},
    {{TESTLIB_ARGUMENTS, .rejects = "1 2 ", .blames_jury = TESTLIB_FAIL, .points = POINTS_COCI},
     {"{input_file} {answer_file}", .rejects = "1 2 ", .blames_jury = TESTLIB_FAIL,
      .points = POINTS_COCI}},
    {{"{answer_file} {output_file} {input_file}", .rejects = "1 ", .points = POINTS_PEG},
     {"{input_file} {answer_file}", .rejects = "1 ", .points = POINTS_PEG}},
};

/* A checker in Python is a module that the judge imports.  This script replaces the judge, with the
 * few parts of it that such modules use, and reports as Kattis's output validators do. */
static const char python_driver[] =
    "import importlib.util, json, os, sys, types\n"
    "class CheckerResult:\n"
    "    def __init__(self, passed, points, feedback=None, extended_feedback=None):\n"
    "        self.passed, self.points, self.feedback = passed, points, feedback\n"
    "def utf8text(text, errors='strict'):\n"
    "    return text.decode('utf-8', errors) if isinstance(text, bytes) else text\n"
    "def utf8bytes(text):\n"
    "    return text.encode() if isinstance(text, str) else text\n"
    "def standard(first, second):\n"
    "    lines = lambda text: [line.split() for line in utf8bytes(text).splitlines() if "
    "line.split()]\n"
    "    return lines(first) == lines(second)\n"
    "def module(name, **members):\n"
    "    sys.modules[name] = types.ModuleType(name)\n"
    "    vars(sys.modules[name]).update(members)\n"
    "    if '.' in name:\n"
    "        setattr(sys.modules[name.rpartition('.')[0]], name.rpartition('.')[2], "
    "sys.modules[name])\n"
    "for name in 'dmoj', 'dmoj.utils', 'dmoj.checkers':\n"
    "    module(name)\n"
    "module('dmoj.result', CheckerResult=CheckerResult)\n"
    "module('dmoj.error', InternalError=RuntimeError)\n"
    "module('dmoj.utils.unicode', utf8text=utf8text, utf8bytes=utf8bytes)\n"
    "module('dmoj.checkers._checker', standard=standard)\n"
    "module('dmoj.checkers.standard', check=lambda got, wanted, **rest: standard(got, wanted))\n"
    "def typed(value):\n"
    "    if isinstance(value, dict):\n"
    "        return {key: typed(value[key]) for key in value if key >= ' '}\n"
    "    try:\n"
    "        return list(map(typed, value)) if isinstance(value, list) else json.loads(value)\n"
    "    except (ValueError, TypeError):\n"
    "        return value\n"
    "here, read = os.path.dirname(__file__), lambda path: open(path, 'rb').read()\n"
    "settings = typed(json.loads(read(here + '/luckypipe.json')))\n"
    "spec = importlib.util.spec_from_file_location('checker', here + '/' + "
    "os.path.basename(settings['name']))\n"
    "checker = importlib.util.module_from_spec(spec)\n"
    "spec.loader.exec_module(checker)\n"
    "test, answer, feedback, points = sys.argv[1:]\n"
    "output = sys.stdin.buffer.read()\n"
    "known = dict(judge_input=read(test), point_value=float(points), "
    "submission_source=read('code'),\n"
    "             binary_data=False, problem_id=str(settings['problem']))\n"
    "if os.path.exists('context'):\n"
    "    context = json.loads(read('context'))\n"
    "    keys = {'cpp': 'CPP17', 'python3': 'PY3', 'python2': 'PY2', 'pascal': 'PAS', "
    "'javascript': 'V8JS'}\n"
    "    case = types.SimpleNamespace(position=context['position'], batch=context['batch'], "
    "points=float(points),\n"
    "                                 input_data=lambda: read(test), output_data=lambda: "
    "read(answer))\n"
    "    known.update(case=case, case_position=case.position, batch=case.batch, "
    "execution_time=context['seconds'],\n"
    "                 submission_language=keys.get(context['language'], "
    "context['language'].upper()),\n"
    "                 result=types.SimpleNamespace(case=case, proc_output=output, result_flag=0,\n"
    "                                              execution_time=context['seconds']))\n"
    "try:\n"
    "    result = checker.check(output, read(answer), **{**(settings.get('args') or {}), "
    "**known})\n"
    "except UnicodeDecodeError:\n"
    "    result = False\n"
    "if isinstance(result, CheckerResult):\n"
    "    open(feedback + 'judgemessage.txt', 'w').write(str(utf8text(result.feedback or '', "
    "'replace')))\n"
    "    open(feedback + 'score.txt', 'w').write(str(result.points))\n"
    "sys.exit(42 if getattr(result, 'passed', result) else 43)\n";

const struct protocol protocol_dmoj_python = {"{input_file} {answer_file} {feedback} {points}",
                                              READS_OUTPUT,
                                              KATTIS_ACCEPTS,
                                              "43 ",
                                              .points = POINTS_EITHER_VERDICT,
                                              .gets_all_files = true,
                                              .gets_context = true};

/* `files` is a name or a list of names. */
static struct program *add_sources(struct builder *builder, const json_t *files,
                                   const char *language, const json_t *flags,
                                   struct program program)
{
    const char *first = json_string_value(json_is_array(files) ? json_array_get(files, 0) : files);
    if (!first) {
        builder_add_fault(builder, NULL, "its %s names no file", program_role_name(program.role));
        return NULL;
    }
    program.language = language ? settings_language(builder, language) : NULL;
    program.flags = programs_arguments(builder, NULL, flags);
    struct program *added = programs_add_file(builder, "", first, program);
    for (size_t i = 1; i < json_array_size(files); i++)
        if (json_is_string(json_array_get(files, i)))
            program_require(builder, added, "", json_string_value(json_array_get(files, i)), false);
    return added;
}

static struct program *add_bridged(struct builder *builder, const json_t *settings,
                                   enum program_role role)
{
    settings_account(
        builder, settings,
        &(struct keys){"files lang type flags args_format_string unbuffered ",
                       "feedback time_limit memory_limit compiler_time_limit preprocessing_time ",
                       ""});
    const struct protocol *protocol =
        &dmoj_protocols[settings_choice(builder, settings, "type", TYPES, 0)]
                       [role == PROGRAM_INTERACTOR];
    if (configuration_text(settings, "args_format_string")) {
        struct protocol own = *protocol;
        own.arguments =
            dataset_keep(builder->dataset, configuration_text(settings, "args_format_string"));
        const struct protocol *kept = dataset_keep_bytes(builder->dataset, &own, sizeof own);
        protocol = kept ? kept : protocol;
    }
    bool is_unbuffered =
        role == PROGRAM_INTERACTOR &&
        (!configuration_get(settings, "unbuffered") || configuration_flag(settings, "unbuffered"));
    return add_sources(
        builder, configuration_get(settings, "files"), configuration_text(settings, "lang"),
        configuration_get(settings, "flags"),
        (struct program){.role = role, .protocol = protocol, .is_unbuffered = is_unbuffered});
}

const struct program *dmoj_add_checker(struct builder *builder, const json_t *checker)
{
    const char *name =
        json_is_object(checker) ? configuration_text(checker, "name") : json_string_value(checker);
    if (strcmp(name, "bridged") == 0)
        return add_bridged(builder, configuration_get(checker, "args"), PROGRAM_CHECKER);
    struct program *program = programs_add_file(builder, "", name,
                                                (struct program){.role = PROGRAM_CHECKER,
                                                                 .protocol = &protocol_dmoj_python,
                                                                 .language = "python3",
                                                                 .entry = DMOJ_DRIVER_STEM "py"});
    char folder[NAME_BYTES];
    folder_name(builder->dataset, &(struct package){.path = builder->folder}, folder);
    json_t *settings = json_pack("{sssosO?}", "name", name, "problem", json_string_nocheck(folder),
                                 "args", configuration_get(checker, "args"));
    char *text = settings ? json_dumps(settings, JSON_COMPACT) : NULL;
    if (program && text && programs_are_wanted(builder, PROGRAMS_JUDGING)) {
        files_add(builder, &program->files,
                  (struct program_file){.name = DMOJ_DRIVER_STEM "py", .text = python_driver});
        files_add(
            builder, &program->files,
            (struct program_file){.name = DMOJ_DRIVER_STEM "json", .text = text, .is_extra = true});
    }
    free(text);
    json_decref(settings);
    return program;
}

const struct program *dmoj_add_generator(struct builder *builder, const json_t *generator)
{
    settings_account(builder, generator,
                     &(struct keys){"source language flags args ",
                                    "time_limit memory_limit compiler_time_limit ", ""});
    return add_sources(
        builder, json_is_object(generator) ? configuration_get(generator, "source") : generator,
        configuration_text(generator, "language"), configuration_get(generator, "flags"),
        (struct program){.role = PROGRAM_GENERATOR});
}

static const struct member *find_in(struct builder *builder, const char *const *folders,
                                    const char *name)
{
    const struct member *member = NULL;
    for (; name && *folders && !member; folders++)
        member = builder_find(builder, *folders, name);
    if (!member)
        builder_add_fault(builder, NULL,
                          "its signature_grader needs an entry and a header, and lacks %.200s",
                          name ? name : "one");
    return member;
}

/* The entry is compiled with each solution, in that one's language. */
static void add_signature(struct builder *builder, const json_t *grader, const char *const *folders)
{
    static const char *const languages[][2] = {{"c", "entry.c"}, {"cpp", "entry.cpp"}};
    const struct member *entry = find_in(builder, folders, configuration_text(grader, "entry")),
                        *header = find_in(builder, folders, configuration_text(grader, "header"));
    settings_account(builder, grader, &(struct keys){"entry header allow_main ", "", ""});
    settings_language_rules(builder, NULL, NULL)->only = "c cpp ";
    settings_note_extras(builder, "its signature_grader");
    for (size_t i = 0; entry && header && i < COUNT_OF(languages); i++) {
        struct language_rule *rule = settings_rule(builder, languages[i][0]);
        char code[NAME_BYTES + 64];
        if (!rule)
            return;
        snprintf(code, sizeof code, "#include \"%s\"\n%s", path_base(header->name),
                 configuration_flag(grader, "allow_main") ? "" : "#define main main_of_solution");
        rule->prepended = dataset_keep(builder->dataset, code);
        rule->flags = "-DSIGNATURE_GRADER";
        files_add(builder, &rule->files,
                  (struct program_file){.name = languages[i][1], .member = entry});
        files_add(builder, &rule->files,
                  (struct program_file){
                      .name = path_base(header->name), .member = header, .is_extra = true});
    }
}

void dmoj_add_programs(struct builder *builder, const json_t *config, const char *const *folders)
{
    const json_t *interactive = configuration_get(config, "interactive"),
                 *validator = configuration_get(config, "validator");
    if (configuration_get(config, "signature_grader"))
        add_signature(builder, configuration_get(config, "signature_grader"), folders);
    if (configuration_flag(config, "unbuffered") && interactive)
        settings_language_rules(builder, NULL, NULL)->is_unbuffered = true;
    if (interactive)
        builder->package.interactor = add_bridged(builder, interactive, PROGRAM_INTERACTOR);
    if (validator)
        add_sources(
            builder, configuration_get(validator, "source"),
            configuration_text(validator, "language"), NULL,
            (struct program){.role = PROGRAM_VALIDATOR, .protocol = &protocol_testlib_validator});
    programs_add_usual_solutions(builder, "");
}

const struct arguments *dmoj_validator_arguments(struct builder *builder, const json_t *config,
                                                 size_t batch, size_t position)
{
    static const char *const places[] = {"{batch_no}", "{case_no}"};
    const json_t *validator = configuration_get(config, "validator");
    if (!validator || !programs_are_wanted(builder, PROGRAMS_LISTED))
        return NULL;
    const char *format = configuration_text(validator, "args_format_string"),
               *type = configuration_text(validator, "type");
    if (!format)
        format =
            type && strcmp(type, "testlib") == 0 ? "--group st{batch_no}" : "{batch_no} {case_no}";
    char line[512];
    size_t used = 0;
    while (*format && used + 32 < sizeof line) {
        bool is_case = strncmp(format, places[1], strlen(places[1])) == 0;
        if (is_case || strncmp(format, places[0], strlen(places[0])) == 0) {
            used += (size_t)sprintf(line + used, "%zu", is_case ? position : batch);
            format += strlen(places[is_case]);
        } else {
            line[used++] = *format++;
        }
    }
    line[used] = '\0';
    return dataset_keep_bytes(builder->dataset,
                              &(struct arguments){.line = dataset_keep(builder->dataset, line)},
                              sizeof(struct arguments));
}
