/* The programs in Kattis's format: each is a file or a folder, in a folder for its role. */
#include "base/array.h"
#include "base/path.h"
#include "package/formats/kattis.h"
#include "package/formats/packages.h"

#include <strings.h>

#define OUTPUT_VALIDATOR                                                                           \
    "{input_file} {answer_file} {feedback}", READS_OUTPUT, KATTIS_ACCEPTS, "43 ",                  \
        .outranks_solution = true

const struct protocol protocol_kattis = {OUTPUT_VALIDATOR, .points = POINTS_NONE};
static const struct protocol scoring = {OUTPUT_VALIDATOR, .points = POINTS_KATTIS};
static const struct protocol scoring_2025 = {OUTPUT_VALIDATOR, .points = POINTS_KATTIS_2025};
static const struct protocol scoring_domjudge = {OUTPUT_VALIDATOR, .points = POINTS_EITHER_VERDICT,
                                                 .passes_end_of_file = true};
static const struct protocol domjudge_interactor = {OUTPUT_VALIDATOR, .points = POINTS_NONE,
                                                    .passes_end_of_file = true};
static const struct protocol answer_validator = {"{input_file}", READS_ANSWER,
                                                 .accepts = KATTIS_ACCEPTS};
const struct protocol protocol_kattis_validator = {"", READS_INPUT, .accepts = KATTIS_ACCEPTS};

/* Whether a file among programs is clearly not one. */
static bool is_not_a_program(const char *file)
{
    const char *dot = strrchr(file, '.');
    return *file == '.' || strncasecmp(file, "README", strlen("README")) == 0 ||
           words_contain("Makefile LICENSE Thumbs.db __pycache__/ ", file) ||
           path_has_suffix(file, "~") || path_has_suffix(file, ".disabled/") ||
           (dot && words_contain(".h .hpp .hh .md .txt .yaml .tex .pdf .pyc .class .o .exe .in "
                                 ".ans .out .template .disabled ",
                                 dot));
}

/* Lists what a folder holds, by names in the package.  Those of folders end in a slash. */
static struct strings list_entries(struct builder *builder, const char *folder)
{
    struct strings entries = {0};
    struct span span = builder_below(builder, folder);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = builder->dataset->by_name[i];
        char entry[NAME_BYTES];
        stpcpy(entry, builder_relative_name(builder, member));
        char *slash = strchr(entry + strlen(folder), '/');
        if (slash) {
            slash[1] = '\0';
            i = builder_below(builder, entry).end - 1;
        }
        bool is_repeat = entries.count > 0 && strcmp(entries.items[entries.count - 1], entry) == 0;
        if (!is_repeat && !member->is_unsafe && member->container == builder->list->container &&
            (slash || member->purpose != PURPOSE_LEFT_OUT) &&
            !is_not_a_program(entry + strlen(folder)))
            strings_add(&entries, entry);
    }
    return entries;
}

static void add_all(struct builder *builder, const char *folder, struct program program)
{
    struct strings entries = list_entries(builder, folder);
    for (size_t i = 0; i < entries.count; i++)
        programs_add_entry(builder, entries.items[i], program);
    strings_free(&entries);
}

/* The newer folder is the program itself, though in the drafts it held one. */
void kattis_add_output_validator(struct builder *builder, const struct kattis_problem *problem,
                                 bool is_interactive, enum points_way points)
{
    bool is_new = builder_has_folder(builder, "output_validator/");
    const char *folder = is_new ? "output_validator/" : "output_validators/";
    struct strings entries = list_entries(builder, folder);
    struct program program = {.role = is_interactive ? PROGRAM_INTERACTOR : PROGRAM_CHECKER,
                              .protocol = &protocol_kattis};
    if (points == POINTS_EITHER_VERDICT)
        program.protocol = &scoring_domjudge;
    else if (is_interactive && problem->is_domjudge)
        program.protocol = &domjudge_interactor;
    else if (points != POINTS_NONE)
        program.protocol = points == POINTS_KATTIS ? &scoring : &scoring_2025;
    struct span all = builder_below(builder, folder);
    if (entries.count == 0 && all.first < all.end &&
        builder->dataset->by_name[all.first]->purpose == PURPOSE_LEFT_OUT)
        program.unavailable = "it is left out by --include or --exclude";
    else if (entries.count == 0)
        program.fault = "the package needs an output validator, and has none";
    /* Old packages keep one program's files side by side here. */
    bool is_whole = entries.count != 1 || (is_new && !path_has_suffix(entries.items[0], "/"));
    for (size_t i = 0; !is_new && is_whole && i < entries.count; i++)
        if (!path_has_suffix(entries.items[i], "/") &&
            words_contain("build run ", path_base(entries.items[i])))
            is_new = true;
    if (!is_new && entries.count > 1)
        settings_refuse(builder, "more than one output validator");
    const struct program *added =
        programs_add_entry(builder, is_whole ? folder : entries.items[0], program);
    *(is_interactive ? &builder->package.interactor : &builder->top.rules.checker) = added;
    strings_free(&entries);
}

const struct program *kattis_grader(struct builder *builder)
{
    if (builder->package.grader)
        return builder->package.grader;
    struct strings entries = list_entries(builder, "graders/");
    struct program program = {.role = PROGRAM_GRADER};
    if (entries.count == 0)
        program.fault = "the package has \"grading: custom\", and no program in graders/";
    if (entries.count > 1)
        settings_refuse_scoring(builder, "more than one grader");
    builder->package.grader =
        programs_add_entry(builder, entries.count > 0 ? entries.items[0] : "graders/", program);
    strings_free(&entries);
    return builder->package.grader;
}

static void add_includes(struct builder *builder)
{
    struct strings entries = list_entries(builder, "include/");
    for (size_t i = 0; i < entries.count; i++) {
        char language[64];
        const char *name = entries.items[i] + strlen("include/");
        snprintf(language, sizeof language, "%.*s", (int)strcspn(name, "/"), name);
        struct language_rule *rule =
            path_has_suffix(name, "/") ? settings_rule(builder, language) : NULL;
        if (rule)
            files_add_folder(builder, &rule->files, entries.items[i]);
        settings_note_extras(builder, "code to add to solutions, in include/");
    }
    strings_free(&entries);
}

void kattis_add_programs(struct builder *builder, bool is_legacy)
{
    add_includes(builder);
    struct program validator = {.role = PROGRAM_VALIDATOR, .protocol = &protocol_kattis_validator};
    add_all(builder, "input_validators/", validator);
    add_all(builder, "input_format_validators/", validator);
    add_all(builder, "answer_validators/",
            (struct program){.role = PROGRAM_ANSWER_VALIDATOR, .protocol = &answer_validator});
    struct strings folders = list_entries(builder, "submissions/");
    for (size_t i = 0; i < folders.count; i++)
        if (path_has_suffix(folders.items[i], "/"))
            add_all(builder, folders.items[i], (struct program){.role = PROGRAM_SOLUTION});
    strings_free(&folders);
    if (programs_are_wanted(builder, PROGRAMS_LISTED))
        kattis_read_intents(builder, is_legacy);
    else
        dataset_declare(builder->dataset,
                        builder_find(builder, "submissions/", "submissions.yaml"));
    domjudge_read_entry_points(builder);
}

static const struct arguments *link_arguments(struct builder *builder, const char *only_for,
                                              const json_t *words, const struct arguments *next)
{
    struct arguments arguments = {programs_arguments(builder, NULL, words),
                                  dataset_keep(builder->dataset, only_for), next};
    return arguments.line ? dataset_keep_bytes(builder->dataset, &arguments, sizeof arguments)
                          : next;
}

/* They are for every validator, or are mapped by its name; the legacy format has one such pair. */
static const struct arguments *read_validator_arguments(struct builder *builder, json_t *value)
{
    if (!json_is_object(value))
        return link_arguments(builder, NULL, value, NULL);
    if (configuration_text(value, "name") && configuration_get(value, "flags"))
        return link_arguments(builder, configuration_text(value, "name"),
                              configuration_get(value, "flags"), NULL);
    const struct arguments *list = NULL;
    const char *name;
    json_t *words;
    json_object_foreach(value, name, words) list = link_arguments(builder, name, words, list);
    return list;
}

void kattis_read_arguments(struct builder *builder, const json_t *config, struct rules *rules)
{
    static const char *const keys[] = {"input_validator_flags", "input_validator_args"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (json_object_get(config, keys[i]))
            rules->validator_arguments =
                read_validator_arguments(builder, json_object_get(config, keys[i]));
    if (json_object_get(config, "answer_validator_args"))
        rules->answer_validator_arguments =
            read_validator_arguments(builder, json_object_get(config, "answer_validator_args"));
    if (json_object_get(config, "args"))
        rules->solution_arguments =
            programs_arguments(builder, NULL, configuration_get(config, "args"));
    if (rules->solution_arguments)
        settings_note_extras(builder, "arguments for solutions");
}
