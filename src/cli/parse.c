#include "cli/parse.h"

#include "base/array.h"
#include "base/system.h"
#include "base/utf8.h"
#include "cli/options.h"
#include "cli/suggestion.h"
#include "cli/values.h"
#include "pipeline/read/stream/split/splitter.h"
#include "report/terminal/console.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A list of lines may have been saved on Windows. */
static char *trim_line(char *line, size_t length, bool first)
{
    if (length > 0 && line[length - 1] == '\n')
        line[--length] = '\0';
    if (length > 0 && line[length - 1] == '\r')
        line[--length] = '\0';
    return first && strncmp(line, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? line + UTF8_BOM_BYTES : line;
}

static bool read_list(struct options *options, FILE *in, struct error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    bool ok = true, by_lines = !options->null_separated;
    for (bool first = true;
         ok && (length = getdelim(&line, &capacity, by_lines ? '\n' : '\0', in)) > 0;
         first = false) {
        if (by_lines && strlen(line) != (size_t)length)
            ok = error_set(error,
                           "%s: a NUL byte in the list; add --null, or convert UTF-16 with iconv",
                           options->settings.files_from);
        const char *path = by_lines ? trim_line(line, (size_t)length, first) : line;
        if (ok && *path)
            strings_add(&options->settings.sources, path);
    }
    if (ok && !feof(in))
        ok = error_errno(error, "%s: cannot read the list", options->settings.files_from);
    free(line);
    return ok;
}

/* Without a word, a run that waits for the keyboard looks as if it hangs. */
static void announce_terminal(const char *what)
{
    if (isatty(STDIN_FILENO))
        console_say(
            "reading %s from the terminal; end with Ctrl-D, or stop with Ctrl-C and name a file",
            what);
}

/* Fills options->settings.sources from the operands, which end with NULL, and then from
 * --files-from.  With neither, the source is standard input. */
static bool source_list_read(struct options *options, char **operands, struct error *error)
{
    struct strings *sources = &options->settings.sources;
    for (; *operands; operands++)
        strings_add(sources, *operands);

    const char *list = options->settings.files_from;
    size_t stdin_uses = list && strcmp(list, "-") == 0;
    if (list) {
        if (stdin_uses)
            announce_terminal("the list of sources");
        FILE *in = stdin_uses ? stdin : fopen(list, "re");
        if (!in)
            return error_errno(error, "%s: cannot open the list", list);
        bool ok = read_list(options, in, error);
        if (in != stdin)
            fclose(in);
        /* An empty list, as from a find that matched nothing, must not count as success. */
        if (!ok || sources->count == 0)
            return error_set(error, "%s: the list names no source", list);
    } else if (options->null_separated)
        return error_set(error, "--null needs --files-from");

    for (size_t i = 0; i < sources->count; i++)
        stdin_uses += strcmp(sources->items[i], "-") == 0;
    if (stdin_uses > 1)
        return error_set(error, "standard input can be read only once");
    if (sources->count > 0)
        return true;
    strings_add(sources, "-");
    return true;
}

enum { DEFAULT_SEED = 1 };

/* getopt_long returns this plus the row's index for a long option. */
enum { FIRST_LONG_CODE = 256 };

static bool choose(struct options *options, const struct choices *choices, const char *text,
                   struct error *error)
{
    struct suggestion suggestion = {.typed = text};
    for (size_t i = 0; choices->word(i); i++) {
        if (strcmp(choices->word(i), text) == 0) {
            choices->choose(options, i);
            return true;
        }
        suggestion_consider(&suggestion, choices->word(i));
    }
    char words[CHOICES_TEXT_BYTES];
    if (suggestion.best)
        return error_set(error, "unknown %s \"%s\": did you mean \"%s\"?", choices->noun, text,
                         suggestion.best);
    return error_set(error, "unknown %s \"%s\": use %s", choices->noun, text,
                     choices_text(choices->word, words));
}

static bool apply(struct options *options, const struct option_row *row, const char *text,
                  struct error *error)
{
    void *field = (char *)options + row->offset;
    if (row->kind == OPTION_FLAG) {
        *(bool *)field = true;
        return true;
    }
    if (!*text)
        return error_set(error, "--%s needs a value", row->name);
    char name[64];
    double mib;
    snprintf(name, sizeof name, "--%s", row->name);
    switch (row->kind) {
    case OPTION_NUMBER:
        return parse_whole_number(name, text, row->range, field, error);
    case OPTION_REAL:
        return parse_real_number(name, text, row->range.most, field, error);
    case OPTION_SECONDS:
        return parse_seconds(name, text, row->range.most, field, error);
    case OPTION_MIB:
        return parse_mib(name, text, row->range.most, field, error);
    case OPTION_BYTES:
        if (!parse_mib(name, text, row->range.most, &mib, error))
            return false;
        *(uint64_t *)field = (uint64_t)ldexp(mib, 20);
        return true;
    case OPTION_CHOICE:
        return choose(options, row->choices, text, error);
    case OPTION_LIST:
        strings_add(field, text);
        return true;
    default:
        *(const char **)field = text;
        return true;
    }
}

static void describe_to_getopt(struct option *longs, char *letters)
{
    *letters++ = ':';
    for (int i = 0; option_rows[i].name; i++) {
        const struct option_row *row = &option_rows[i];
        longs[i] = (struct option){row->name, row->argument, NULL, FIRST_LONG_CODE + i};
        if (row->letter)
            *letters++ = row->letter;
        if (row->letter && row->argument)
            *letters++ = ':';
    }
}

static size_t index_of(int code)
{
    if (code >= FIRST_LONG_CODE)
        return (size_t)(code - FIRST_LONG_CODE);
    size_t index = 0;
    while (option_rows[index].letter != code)
        index++;
    return index;
}

/* For a command line with an error: returns the command that it seems to be for, or NULL. */
static const struct command *guess_command(char **argv)
{
    while (*++argv)
        for (size_t i = 0; commands[i]; i++)
            if (strcmp(*argv, commands[i]->name) == 0)
                return commands[i];
    return NULL;
}

static bool refuse_long_option(const struct command *command, const char *word, struct error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    struct suggestion suggestion = {.typed = name};
    for (const struct option_row *row = option_rows; row->name; row++)
        if (!command || command_takes(command, row->name))
            suggestion_consider(&suggestion, row->name);
    if (!suggestion.best)
        return error_set(error, "unknown or ambiguous option %s", word);
    if (strcmp(suggestion.best, name) == 0)
        return error_set(error, "--%s takes no value", name);
    return error_set(error, "unknown or ambiguous option %s: did you mean --%s?", word,
                     suggestion.best);
}

/* Notes in `given` which of the options appear. */
static bool read_options(struct options *options, int argc, char **argv, bool given[OPTION_LIMIT],
                         struct error *error)
{
    struct option longs[OPTION_LIMIT] = {{0}};
    char letters[2 * OPTION_LIMIT] = "";
    describe_to_getopt(longs, letters);
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        if (code == ':')
            return error_set(error, "%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_LONG_CODE)
            return error_set(error, "unknown option -%c", optopt);
        if (code == '?')
            return refuse_long_option(options->command, argv[optind - 1], error);
        given[index_of(code)] = true;
        if (!apply(options, &option_rows[index_of(code)], optarg, error))
            return false;
    }
    return true;
}

static const char *command_word(size_t index)
{
    return commands[index] ? commands[index]->name : NULL;
}

static void choose_command(struct options *options, size_t index)
{
    options->command = commands[index];
}

/* The tests shrink slots until every token is cut, and pieces until small files are split. */
static bool read_size(const char *name, uint64_t least, uint64_t *size, struct error *error)
{
    const char *text = getenv(name);
    return !text || parse_whole_number(name, text, (struct range){least, 16 << 20}, size, error);
}

static bool check_patterns(const struct selection *selection, struct error *error)
{
    const char *patterns[] = {selection->inputs, selection->answers};
    if (!patterns[0] && !patterns[1])
        return true;
    if (!patterns[0] || !patterns[1] || strcmp(patterns[0], patterns[1]) == 0)
        return error_set(error, "--inputs and --answers go together, and must differ");
    for (size_t i = 0; i < 2; i++) {
        const char *star = strchr(patterns[i], '*');
        if (!star || strchr(star + 1, '*') || strlen(patterns[i]) > PATTERN_LIMIT ||
            name_is_unsafe(patterns[i]))
            return error_set(
                error,
                "\"%s\" is not a pattern: it must be a relative name of up to %d bytes, with one *",
                patterns[i], PATTERN_LIMIT);
    }
    return true;
}

/* A program that is named implies --run, unless it is a checker that is built in. */
static bool check_programs(struct options *options, struct error *error)
{
    struct settings *settings = &options->settings;
    const char **checker = &settings->named[PROGRAM_CHECKER];
    if (*checker && settings->compare)
        return error_set(error, "choose one of --checker and --compare");
    for (size_t i = 0; *checker && standard_checkers[i]; i++) {
        if (strcmp(*checker, standard_checkers[i]->checker) == 0) {
            settings->compare = standard_checkers[i];
            *checker = NULL;
        }
    }
    if (*checker && settings->tolerance > 0)
        return error_set(
            error, "--tolerance cannot be used with --checker, which replaces the comparison");
    for (size_t role = 0; role < PROGRAM_ROLES; role++)
        settings->run |= settings->named[role] != NULL;
    if (settings->cache_bytes > 0 && !settings->cache)
        return error_set(error, "--cache-size needs --cache");
    if (settings->cache && !settings->run && settings->solutions.count == 0)
        return error_set(error, "--cache keeps the runs of programs, so it needs --run");
    for (size_t i = 0; i < settings->include_folders.count; i++) {
        struct stat status;
        if (stat(settings->include_folders.items[i], &status) != 0 || !S_ISDIR(status.st_mode))
            return error_set(error, "--include-dir: %s is not a folder",
                             settings->include_folders.items[i]);
    }
    return true;
}

static bool resolve_link_folders(struct strings *folders, struct error *error)
{
    for (size_t i = 0; i < folders->count; i++) {
        struct stat status;
        if (stat(folders->items[i], &status) != 0 || !S_ISDIR(status.st_mode))
            return error_set(error, "--follow-links: %s is not a folder", folders->items[i]);
        char *real = realpath(folders->items[i], NULL);
        if (!real)
            return error_errno(error, "--follow-links: %s", folders->items[i]);
        free(folders->items[i]);
        folders->items[i] = real;
    }
    return true;
}

/* `given` says which rows of the table of options were used. */
static bool was_given(const bool *given, const char *name)
{
    for (size_t i = 0; option_rows[i].name; i++)
        if (given[i] && strcmp(option_rows[i].name, name) == 0)
            return true;
    return false;
}

static bool check_options(struct options *options, const bool *given, struct error *error)
{
    const struct command *command = options->command;
    for (size_t i = 0; option_rows[i].name; i++)
        if (given[i] && !command_takes(command, option_rows[i].name))
            return error_set(error, "%s does not take --%s", command->name, option_rows[i].name);
    if (command_takes(command, "search") && was_given(given, "seed") && !was_given(given, "search"))
        return error_set(error, "--seed needs --search");
    const struct report_format *report = options->settings.report;
    if ((report == &report_csv && !command->takes_csv) ||
        (command_lists_changes(command->name) && report != &report_text && report != &report_jsonl))
        return error_set(error, "%s does not take --report %s", command->name, report->name);
    options->settings.command = command->name;
    options->settings.verbose &= !options->settings.quiet;
    if (!check_patterns(&options->settings.selection, error) || !check_programs(options, error) ||
        !resolve_link_folders(&options->settings.link_folders, error))
        return false;
    if (options->settings.is_other && !command->takes_other && !options->settings.run)
        return error_set(error, "%s does not take -p other%s: it needs a built-in problem",
                         command->name, command_takes(command, "run") ? " without --run" : "");
    return true;
}

/* `operands` ends with NULL. */
static bool read_sources(struct options *options, char **operands, struct error *error)
{
    const struct command *command = options->command;
    if (!command->operands && *operands)
        return error_set(error, "%s takes no source", command->name);
    if (command->operands && !source_list_read(options, operands, error))
        return false;
    if (command->check && !command->check(options, error))
        return false;
    const struct strings *sources = &options->settings.sources;
    if (command->takes_one_source && sources->count != 1)
        return error_set(error, "%s takes one source", command->name);
    for (size_t i = 0; command->operands && i < sources->count; i++)
        if (strcmp(sources->items[i], "-") == 0)
            announce_terminal("standard input");
    return true;
}

bool options_parse(struct options *options, int argc, char **argv, struct error *error)
{
    static const struct choices command_choices = {"command", command_word, choose_command};
    *options = (struct options){.settings = {.jobs = size_min(system_processors(), MAX_JOBS),
                                             .slot_bytes = PIPELINE_SLOT_BYTES,
                                             .piece_bytes = SPLIT_PIECE_BYTES,
                                             .report = report_formats[0],
                                             .recipe.seed = DEFAULT_SEED}};
    bool given[OPTION_LIMIT] = {false};
    options->command = guess_command(argv);
    if (!read_options(options, argc, argv, given, error) ||
        !read_size("LUCKYPIPE_SLOT_BYTES", 1, &options->settings.slot_bytes, error) ||
        !read_size("LUCKYPIPE_PIECE_BYTES", 8, &options->settings.piece_bytes, error))
        return false;
    options->command = NULL;
    if (optind < argc && strcmp(argv[optind], "help") == 0) {
        options->help = true;
        optind++;
    }
    if (optind < argc && !choose(options, &command_choices, argv[optind++], error))
        return false;
    if (options->help || options->version)
        return true;
    char words[CHOICES_TEXT_BYTES];
    if (!options->command)
        return error_set(error, "no command: use %s", choices_text(command_word, words));

    return check_options(options, given, error) && read_sources(options, argv + optind, error);
}

void options_free(struct options *options)
{
    strings_free(&options->settings.sources);
    strings_free(&options->settings.solutions);
    strings_free(&options->settings.include_folders);
    strings_free(&options->settings.link_folders);
    strings_free(&options->settings.selection.include);
    strings_free(&options->settings.selection.exclude);
}
