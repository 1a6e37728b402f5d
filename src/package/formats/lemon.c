/* Lemon: a contest's NAME.cdf, beside data/.  Each of its tasks is a package. */
#include "package/formats/packages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "package/formats/builder_steps.h"
#include "package/formats/programs.h"
#include "package/formats/settings.h"
#include "pipeline/read/naming/purpose.h"

#define DATA "data/"
#define DEPENDENCY "_lemon_SUbtaskDEPENDENCE_fLAg"
#define USUAL_DIFF "--ignore-space-change --text --brief"

enum { TASK_LIMIT = 100 };
enum mode { BY_LINES, BY_TOKENS, BY_DIFF, BY_REALS, BY_LEMON_CHECKER, BY_TESTLIB_CHECKER, MODES };

static const struct comparison by_mode[] = {
    [BY_LINES] = {.name = "Lemon's lines",
                  .tolerated = ODD_CRLF | ODD_NO_FINAL_LF | ODD_END | ODD_BLANK_TAIL,
                  .lines_matter = true,
                  .last_line_matters = true,
                  .trailing_newlines = NEWLINES_NO_MORE},
    [BY_TOKENS] = {.name = "Lemon",
                   .tolerated = ANY_BLANKS & ~ODD_EMPTY_LINE,
                   .lines_matter = true},
    [BY_DIFF] = {.name = "diff -b",
                 .tolerated = ANY_BLANKS & ~(ODD_EMPTY_LINE | ODD_INDENT),
                 .lines_matter = true},
    [BY_REALS] = {.name = "Lemon's reals",
                  .tolerated = ANY_BLANKS,
                  .tokens = TOKENS_REAL,
                  .has_tolerance = true},
};

/* Contests are mostly made on Windows.  NULL if the value is no text. */
static const char *path_of(const json_t *value, char path[NAME_BYTES])
{
    if (!json_is_string(value))
        return NULL;
    snprintf(path, NAME_LIMIT, "%s", json_string_value(value));
    name_from_windows(path);
    return path;
}

/* Lemon is given a binary, which is never run here; its source often lies beside it. */
static void add_checker(struct builder *builder, const json_t *task,
                        const struct protocol *protocol)
{
    static const char *const suffixes[] = {".cpp", ".cc", ".c", ".pas", ".py"};
    char stated[NAME_BYTES] = "", name[NAME_BYTES + 8];
    path_of(json_object_get(task, "specialJudge"), stated);
    const char *dot = strrchr(path_base(stated), '.'), *file = stated;
    for (size_t i = 0; file == stated && i < COUNT_OF(suffixes); i++) {
        snprintf(name, sizeof name, "%.*s%s", (int)(dot ? (size_t)(dot - stated) : strlen(stated)),
                 stated, suffixes[i]);
        file = builder_find(builder, DATA, name) ? name : stated;
    }
    builder->package.own_checker = "checker";
    dataset_declare(builder->dataset, builder_find(builder, DATA, stated));
    if (file == stated && path_has_suffix(stated, ".exe") && builder_find(builder, DATA, stated))
        builder->top.rules.checker = programs_add(
            builder, stated,
            (struct program){.role = PROGRAM_CHECKER,
                             .protocol = protocol,
                             .unavailable =
                                 "it is a binary; put its source beside it, under the same name"});
    else
        builder->top.rules.checker = programs_add_file(
            builder, DATA, file, (struct program){.role = PROGRAM_CHECKER, .protocol = protocol});
}

static void read_comparison(struct builder *builder, const json_t *task)
{
    double mode = settings_amount(builder, task, "comparisonMode", BY_TOKENS);
    const char *arguments = configuration_text(task, "diffArguments");
    struct comparison *comparison = &builder->top.rules.comparison;
    if (mode >= MODES)
        builder_add_fault(builder, task, "its comparisonMode, %g, is unknown", mode);
    else if (mode >= BY_LEMON_CHECKER)
        add_checker(builder, task, &hydro_protocols[mode == BY_LEMON_CHECKER ? 2 : 0]);
    else
        *comparison = by_mode[(size_t)mode];
    if (mode == BY_REALS)
        comparison->absolute = comparison->relative =
            pow(10, -settings_amount(builder, task, "realPrecision", 3));
    if (mode == BY_DIFF && arguments && strcmp(arguments, USUAL_DIFF) != 0)
        settings_refuse(builder, "diffArguments other than " USUAL_DIFF);
}

/* Compilers, and their sets of options, are named in the settings of the machine that judges. */
static void read_compilers(struct builder *builder, const json_t *task)
{
    const char *name;
    json_t *choice;
    json_object_foreach(json_object_get(task, "compilerConfiguration"), name, choice)
    {
        const char *text = json_is_string(choice) ? json_string_value(choice) : "default";
        if (strcmp(text, "disable") == 0)
            settings_refuse(builder, "a compilerConfiguration that disables %.100s", name);
        else if (strcmp(text, "default") != 0)
            warnings_add_alike(&builder->dataset->warnings, "unsupported", builder->list->name,
                               "the options \"%s\" for %s are in Lemon's own settings, and are not "
                               "applied; see $CXX and --languages",
                               text, name);
    }
}

/* A case scores the least of its tests.  `groups` has those of the earlier ones. */
static void add_case(struct builder *builder, const json_t *item, uint32_t *groups, size_t index)
{
    const json_t *inputs = builder_get_list(builder, item, "inputFiles"),
                 *answers = builder_get_list(builder, item, "outputFiles");
    char number[24], input[NAME_BYTES], answer[NAME_BYTES];
    snprintf(number, sizeof number, "%zu", index + 1);
    settings_account(
        builder, item,
        &(struct keys){"fullScore timeLimit memoryLimit inputFiles outputFiles ", "", ""});
    struct place place = builder_enter(builder, &builder->top,
                                       (struct node){.name = number, .scoring = SCORING_MIN});
    groups[index] = place.group;
    place.points = settings_amount(builder, item, "fullScore", 0);
    place.rules.limits = (struct limits){settings_amount(builder, item, "timeLimit", 0) / 1000,
                                         fmax(0, settings_real(builder, item, "memoryLimit", 0))};
    builder->top.rules.limits = index == 0 ? place.rules.limits : builder->top.rules.limits;
    for (size_t i = 0, tests = 0; i < json_array_size(inputs); i++) {
        if (!path_of(json_array_get(inputs, i), input)) {
            builder_add_fault(builder, item, "an input of case %s is not a file name", number);
        } else if (!path_has_suffix(input, DEPENDENCY)) {
            builder_add_listed(builder, (const char *const[]){DATA, NULL}, input,
                               path_of(json_array_get(answers, tests++), answer), &place, item);
        } else if (strtoul(input, NULL, 10) - 1 >= index) {
            builder_add_fault(builder, item, "case %s depends on one that does not come before it",
                              number);
        } else {
            settings_require(builder, &place, groups[strtoul(input, NULL, 10) - 1]);
            if (builder->package.own_checker)
                settings_refuse_scoring(builder, "dependencies on a checker's partial scores");
        }
    }
}

static void read_task(struct builder *builder, const json_t *task, size_t index)
{
    struct package *package = &builder->package;
    const json_t *cases = builder_get_list(builder, task, "testCases");
    const char *id = configuration_text(task, "sourceFileName");
    char name[NAME_MAX], path[NAME_BYTES];
    if (id && *id && !strchr(id, '/') && *id != '.')
        snprintf(name, sizeof name, "%s", id);
    else
        snprintf(name, sizeof name, "%zu", index + 1);
    builder_full_name(builder, DATA, name, path);
    builder->path = dataset_keep(builder->dataset, path);
    package->id = dataset_keep(builder->dataset, id);
    package->title = dataset_keep(builder->dataset, configuration_text(task, "problemTitle"));
    package->insists_on_streams = package->marks_samples = true;
    settings_account(
        builder, task,
        &(struct keys){"problemTitle sourceFileName inputFileName outputFileName "
                       "standardInputCheck standardOutputCheck taskType comparisonMode "
                       "diffArguments realPrecision specialJudge compilerConfiguration testCases ",
                       "subFolderCheck answerFileExtension interactor grader interactorName "
                       "sourceFilesPath sourceFilesName graderFilesPath graderFilesName ",
                       ""});
    if (settings_amount(builder, task, "taskType", 0) != 0)
        settings_refuse(builder, "a taskType other than the traditional one");
    settings_use_files(builder,
                       configuration_flag(task, "standardInputCheck")
                           ? NULL
                           : configuration_text(task, "inputFileName"),
                       configuration_flag(task, "standardOutputCheck")
                           ? NULL
                           : configuration_text(task, "outputFileName"));
    read_comparison(builder, task);
    read_compilers(builder, task);
    uint32_t *groups = xcalloc(json_array_size(cases) + 1, sizeof *groups);
    for (size_t i = 0; i < json_array_size(cases); i++)
        add_case(builder, json_array_get(cases, i), groups, i);
    free(groups);
}

static bool claims_nothing(const char *name)
{
    (void)name;
    return false;
}

/* Other programs use the suffix too.  The last task takes all else in the contest's folder. */
static bool read(struct builder *builder, const char *file)
{
    if (!path_has_suffix(file, LEMON_SUFFIX) || !builder_has_folder(builder, DATA))
        return false;
    struct buffer text;
    bool is_read = builder_read_text(builder, builder->list, &text),
         is_binary = text.length > 4 && memcmp(text.bytes, "\x20\x11\x11\x27", 4) == 0;
    bool is_ours = is_binary || builder_has_folder(builder, "source/") ||
                   (is_read && text.length > 0 &&
                    memmem(text.bytes, text.length, "\"tasks\"", strlen("\"tasks\"")));
    buffer_free(&text);
    if (is_binary)
        builder_add_fault(
            builder, NULL,
            "this is Lemon's older, binary format; open the contest in LemonLime and save it");
    json_t *contest = is_ours && !is_binary ? builder_read_json(builder, builder->list) : NULL;
    const json_t *tasks = builder_get_list(builder, contest, "tasks");
    if (json_array_size(tasks) > TASK_LIMIT)
        builder_add_fault(builder, contest, "too many tasks: the limit is %d", TASK_LIMIT);
    for (size_t i = 0; i < json_array_size(tasks) && json_array_size(tasks) <= TASK_LIMIT &&
                       !error_is_set(builder->error);
         i++) {
        if (i > 0)
            builder_begin_next(builder);
        builder->claims = i + 1 < json_array_size(tasks) ? claims_nothing : NULL;
        read_task(builder, json_array_get(tasks, i), i);
    }
    json_decref(contest);
    return is_ours;
}

/* Contestants' solutions are judged only if -s names them. */
static bool sets_aside(const char *name)
{
    return strncmp(name, "source/", strlen("source/")) == 0;
}

const struct package_format format_lemon = {
    .name = "lemon",
    .title = "Lemon",
    .read = read,
    .sets_aside = sets_aside,
    .rules.comparison = {
        .name = "Lemon", .tolerated = ANY_BLANKS & ~ODD_EMPTY_LINE, .lines_matter = true}};
