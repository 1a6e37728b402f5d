#include "cli/options.h"

#include "base/array.h"
#include "base/system.h"
#include "cli/source_list.h"
#include "pipeline/pipeline.h"
#include "publish/pack.h"
#include "text/bytes.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_JOBS = 1024, DEFAULT_TESTS = 20, DEFAULT_SEED = 1 };
enum { READERS = SOLVE | VERIFY | VALIDATE, ANY = READERS | GENERATE };

/* The options that have no letter. */
enum {
    OPT_COMPARE = 256,
    OPT_DRY_RUN,
    OPT_FILES_FROM,
    OPT_FORCE,
    OPT_LOST,
    OPT_MANIFEST_ONLY,
    OPT_NULL,
    OPT_OUTPUT_DIR,
    OPT_QUERIES,
    OPT_REPORT,
    OPT_SEED,
    OPT_SHARED,
    OPT_SKIP_UNCHANGED,
    OPT_TESTS,
    OPT_VERSION,
    OPT_WITH_INPUTS,
};

static const struct known {
    const char *name;
    int argument, code;
    unsigned commands;
} known[] = {
    {"compare", required_argument, OPT_COMPARE, VERIFY},
    {"dry-run", no_argument, OPT_DRY_RUN, READERS},
    {"files-from", required_argument, OPT_FILES_FROM, READERS},
    {"force", no_argument, OPT_FORCE, SOLVE | GENERATE},
    {"help", no_argument, 'h', ANY},
    {"jobs", required_argument, 'j', ANY},
    {"lost", required_argument, OPT_LOST, READERS},
    {"manifest-only", no_argument, OPT_MANIFEST_ONLY, SOLVE},
    {"null", no_argument, OPT_NULL, READERS},
    {"output", required_argument, 'o', SOLVE | GENERATE},
    {"output-dir", required_argument, OPT_OUTPUT_DIR, SOLVE},
    {"problem", required_argument, 'p', ANY},
    {"queries", required_argument, OPT_QUERIES, GENERATE},
    {"quiet", no_argument, 'q', ANY},
    {"report", required_argument, OPT_REPORT, VERIFY | VALIDATE},
    {"seed", required_argument, OPT_SEED, GENERATE},
    {"shared", no_argument, OPT_SHARED, SOLVE},
    {"skip-unchanged", no_argument, OPT_SKIP_UNCHANGED, SOLVE},
    {"tests", required_argument, OPT_TESTS, GENERATE},
    {"verbose", no_argument, 'v', ANY},
    {"version", no_argument, OPT_VERSION, ANY},
    {"with-inputs", no_argument, OPT_WITH_INPUTS, SOLVE},
};

static const char *const command_names[] = {"solve", "verify", "validate", "generate"};
static const char *const compare_names[] = {"tokens", "lines", "exact"};

/* Returns `count` if the word is not there. */
static size_t find_word(const char *word, const char *const *words, size_t count)
{
    size_t i = 0;
    while (i < count && strcmp(word, words[i]) != 0)
        i++;
    return i;
}

static bool parse_number(const char *what, const char *text, struct range range, uint64_t *value,
                         struct error *error)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return (is_digit(*text) && !*end && errno == 0 &&
            range_holds(range, (struct range){*value, *value})) ||
           error_set(error, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", what,
                     range.least, range.most, text);
}

static bool apply_choice(struct options *options, int code, const char *text, struct error *error)
{
    if (code == 'p') {
        options->problem = problem_named(text);
        return options->problem || strcmp(text, "auto") == 0 ||
               error_set(
                   error,
                   "unknown problem \"%s\": use auto, lucky-number, lucky-transform or lucky-draw",
                   text);
    }
    if (code == OPT_REPORT) {
        options->report = report_format_named(text);
        return options->report ||
               error_set(error, "unknown report format \"%s\": use text, tap, junit or jsonl",
                         text);
    }
    size_t mode = find_word(text, compare_names, COUNT_OF(compare_names));
    options->compare = (enum compare_mode)mode;
    return mode < COUNT_OF(compare_names) ||
           error_set(error, "unknown comparison \"%s\": use tokens, lines or exact", text);
}

static bool apply(struct options *options, int code, const char *text, struct error *error)
{
    struct recipe *recipe = &options->recipe;
    uint64_t jobs;
    switch (code) {
    case 'p':
    case OPT_REPORT:
    case OPT_COMPARE:
        return apply_choice(options, code, text, error);
    case 'j':
        if (!parse_number("--jobs", text, (struct range){1, MAX_JOBS}, &jobs, error))
            return false;
        options->jobs = (unsigned)jobs;
        return true;
    case OPT_SEED:
        return parse_number("--seed", text, (struct range){0, UINT64_MAX}, &recipe->seed, error);
    case OPT_TESTS: /* with its answer and the manifest, the result must be readable again */
        return parse_number("--tests", text, (struct range){1, (MEMBER_LIMIT - 1) / 2},
                            &recipe->tests, error);
    case OPT_QUERIES:
        return parse_number("--queries", text, (struct range){1, INT64_MAX}, &recipe->queries,
                            error);
    default:
        break;
    }
    const struct {
        int code;
        bool *flag;
        const char **text;
    } plain[] = {
        {'h', &options->help, NULL},
        {'o', NULL, &options->output},
        {'q', &options->quiet, NULL},
        {'v', &options->verbose, NULL},
        {OPT_DRY_RUN, &options->dry_run, NULL},
        {OPT_FILES_FROM, NULL, &options->files_from},
        {OPT_FORCE, &options->force, NULL},
        {OPT_LOST, NULL, &options->lost},
        {OPT_MANIFEST_ONLY, &options->manifest_only, NULL},
        {OPT_NULL, &options->null_separated, NULL},
        {OPT_OUTPUT_DIR, NULL, &options->output_dir},
        {OPT_SHARED, &options->shared, NULL},
        {OPT_SKIP_UNCHANGED, &options->skip_unchanged, NULL},
        {OPT_VERSION, &options->version, NULL},
        {OPT_WITH_INPUTS, &options->with_inputs, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (plain[i].code == code && plain[i].flag)
            *plain[i].flag = true;
        if (plain[i].code == code && plain[i].text)
            *plain[i].text = text;
    }
    return true;
}

/* Notes in `given` which of the known options appear. */
static bool read_options(struct options *options, int argc, char **argv, bool *given,
                         struct error *error)
{
    struct option table[COUNT_OF(known) + 1] = {{0}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        table[i] = (struct option){known[i].name, known[i].argument, NULL, known[i].code};
    for (int code; (code = getopt_long(argc, argv, ":hj:o:p:qv", table, NULL)) != -1;) {
        if (code == ':')
            return error_set(error, "%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < OPT_COMPARE)
            return error_set(error, "bad option -%c", optopt);
        if (code == '?')
            return error_set(error, "bad option %s", argv[optind - 1]);
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            given[i] |= known[i].code == code;
            if (known[i].code == code && known[i].argument && !*optarg)
                return error_set(error, "--%s needs a value", known[i].name);
        }
        if (!apply(options, code, optarg, error))
            return false;
    }
    return true;
}

static bool check_outputs(const struct options *options, struct error *error)
{
    bool to_one = options->output || options->manifest_only;
    bool to_directory =
        options->output_dir || (options->output && !pack_format_of(options->output));
    if ((options->output != NULL) + (options->output_dir != NULL) + options->manifest_only > 1)
        return error_set(error, "choose one of -o, --output-dir and --manifest-only");
    if (to_one && options->sources.count > 1)
        return error_set(error, "%s takes one source; use --output-dir for several",
                         options->output ? "-o" : "--manifest-only");
    if (options->with_inputs && !to_one && !options->output_dir)
        return error_set(error, "--with-inputs needs -o, --output-dir or --manifest-only");
    if (options->skip_unchanged && !to_directory)
        return error_set(error,
                         "--skip-unchanged needs a result directory: -o DIR or --output-dir");
    return !options->shared || options->output_dir ||
           error_set(error, "--shared needs --output-dir");
}

static bool prepare_generate(struct options *options, int operands, struct error *error)
{
    if (operands > 0)
        return error_set(error, "generate takes no source");
    if (!options->problem || !options->output)
        return error_set(error, "generate needs %s",
                         options->problem ? "-o DEST" : "-p and a problem's name");
    options->recipe.problem = options->problem;
    options->with_inputs = true;
    return strings_add(&options->sources, options->problem->name) || error_memory(error);
}

/* The tests shrink the slots until every token is cut. */
static bool read_slot_size(struct options *options, struct error *error)
{
    const char *name = "LUCKYPIPE_SLOT_BYTES", *text = getenv(name);
    uint64_t bytes = PIPELINE_SLOT_BYTES;
    bool ok = !text || parse_number(name, text, (struct range){1, 16 << 20}, &bytes, error);
    options->slot_bytes = (size_t)bytes;
    return ok;
}

bool options_parse(struct options *options, int argc, char **argv, struct error *error)
{
    *options = (struct options){.jobs = (unsigned)size_min(system_processors(), MAX_JOBS),
                                .report = &report_text,
                                .recipe = {.seed = DEFAULT_SEED, .tests = DEFAULT_TESTS}};
    bool given[COUNT_OF(known)] = {false};
    if (!read_options(options, argc, argv, given, error) || !read_slot_size(options, error))
        return false;
    const char *name = optind < argc ? argv[optind++] : NULL;
    size_t command = name ? find_word(name, command_names, COUNT_OF(command_names)) : 0;
    if (command == COUNT_OF(command_names))
        return error_set(error, "unknown command \"%s\": use solve, verify, validate or generate",
                         name);
    options->command = name ? (enum command)(1 << command) : COMMAND_NONE;
    if (options->help || options->version)
        return true;
    if (!name)
        return error_set(error, "no command: use solve, verify, validate or generate");

    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (given[i] && !(known[i].commands & options->command))
            return error_set(error, "%s does not take --%s", name, known[i].name);
    options->verbose &= !options->quiet;
    if (options->command == GENERATE)
        return prepare_generate(options, argc - optind, error);
    return source_list_read(options, argv + optind, error) && check_outputs(options, error);
}
