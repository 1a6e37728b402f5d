#include "cli/options.h"

#include "base/array.h"
#include "convert/target/target.h"
#include "package/formats/configuration.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/write/writer.h"

#include <getopt.h>
#include <stddef.h>
#include <string.h>

extern const struct command command_solve, command_verify, command_validate, command_generate,
    command_mend, command_convert, command_judge, command_audit, command_diff, command_merge;

const struct command *const commands[] = {
    &command_solve,
    &command_verify,
    &command_validate,
    &command_generate,
    &command_mend,
    &command_convert,
    &command_judge,
    &command_audit,
    &command_diff,
    &command_merge,
    NULL,
};

bool command_takes(const struct command *command, const char *option)
{
    return words_contain(command->options, option);
}

static const char *problem_word(size_t index)
{
    static const char *const words[] = {"auto", "other"};
    if (index < COUNT_OF(words))
        return words[index];
    return problems[index - COUNT_OF(words)] ? problems[index - COUNT_OF(words)]->name : NULL;
}

static void choose_problem(struct options *options, size_t index)
{
    options->settings.is_other = index == 1;
    options->settings.problem = index > 1 ? problems[index - 2] : NULL;
}

static const char *report_word(size_t index)
{
    return report_formats[index] ? report_formats[index]->name : NULL;
}

static void choose_report(struct options *options, size_t index)
{
    options->settings.report = report_formats[index];
}

static const char *comparison_word(size_t index)
{
    return comparisons[index] ? comparisons[index]->name : NULL;
}

static void choose_comparison(struct options *options, size_t index)
{
    options->settings.compare = comparisons[index];
}

static const char *target_word(size_t index)
{
    return targets[index] ? targets[index]->name : NULL;
}

static void choose_target(struct options *options, size_t index)
{
    options->convert.target = targets[index];
}

static const char *change_word(size_t index)
{
    return index < DIFF_KINDS ? diff_kind_names[index] : NULL;
}

static void choose_change(struct options *options, size_t index)
{
    options->ignored |= 1U << index;
}

static const char *io_word(size_t index)
{
    static const char *const words[] = {"standard", "files", "either", NULL};
    return words[index];
}

static void choose_io(struct options *options, size_t index)
{
    options->settings.io = (enum io_way)index;
}

static const struct choices io_choices = {"way", io_word, choose_io};
static const struct choices change_choices = {"kind of change", change_word, choose_change};
static const struct choices target_choices = {"judge", target_word, choose_target};
static const struct choices problem_choices = {"problem", problem_word, choose_problem};
static const struct choices report_choices = {"report format", report_word, choose_report};
static const struct choices comparison_choices = {"comparison", comparison_word, choose_comparison};

#define FLAG(field) .kind = OPTION_FLAG, .offset = offsetof(struct options, field)
#define TEXT(field) .kind = OPTION_TEXT, .offset = offsetof(struct options, field)
#define LIST(field) .kind = OPTION_LIST, .offset = offsetof(struct options, field)
#define NUMBER(field, least, most)                                                                 \
    .kind = OPTION_NUMBER, .offset = offsetof(struct options, field), .range = {least, most}
#define AMOUNT(type, field, most)                                                                  \
    .kind = (type), .offset = offsetof(struct options, field), .range = {0, most}
#define CHOICE(list) .kind = OPTION_CHOICE, .choices = &(list)

const struct option_row option_rows[] = {
    {"accept-changes", no_argument, 0, NULL,
     "also refresh the digests of files that have changed since they were listed",
     FLAG(accept_changes)},
    {"in-place", no_argument, 0, NULL,
     "add the missing inputs and answers to the source folder itself", FLAG(in_place)},
    {"answers", required_argument, 0, "PATTERN",
     "how answers are named; its * stands for the same text as in --inputs",
     TEXT(settings.selection.answers)},
    {"archived", no_argument, 0, NULL,
     "compare with the archived answers, without checking which problem they are for",
     FLAG(archived)},
    {"baseline", required_argument, 0, "FILE",
     "the failures and warnings in FILE are known: they do not affect the status, and -q does not "
     "print them",
     TEXT(settings.baseline)},
    {"cache", required_argument, 0, "DIR",
     "keep built programs and the results of runs in DIR, and reuse them", TEXT(settings.cache)},
    {"cache-size", required_argument, 0, "SIZE",
     "the cache's size in MiB, or with K, M or G (default 4G); the least recently used entries are "
     "removed first",
     AMOUNT(OPTION_BYTES, settings.cache_bytes, UINT64_C(1) << 40)},
    {"checker", required_argument, 0, "PROGRAM",
     "use this testlib-style checker instead of the package's; or name a standard one, such as "
     "rcmp6, which needs no --run",
     TEXT(settings.named[PROGRAM_CHECKER])},
    {"class", no_argument, 0, NULL,
     "judge a whole class: -s has a folder for each student, or is an export from Moodle or "
     "Canvas, and the source may hold several problems",
     FLAG(settings.is_class)},
    {"compare", required_argument, 0, "MODE",
     "how to compare answers (default: as the package's judge does, or tokens); tokens: ignore all "
     "whitespace; lines: ignore trailing whitespace and final empty lines; exact: compare bytes",
     CHOICE(comparison_choices)},
    {"dry-run", no_argument, 0, NULL,
     "write nothing; list the sources, or the changes that would be made", FLAG(settings.dry_run)},
    {"encoding", required_argument, 0, "NAME",
     "the encoding of those submissions and file names that are not UTF-8, such as GBK",
     TEXT(settings.encoding)},
    {"exclude", required_argument, 0, "GLOB", "skip the files that match; may be repeated",
     LIST(settings.selection.exclude)},
    {"feedback", required_argument, 0, "DIR",
     "write a page for each student of the class into DIR, or into an archive such as a .zip",
     TEXT(settings.output)},
    {"files-from", required_argument, 0, "FILE", "read more operands from FILE, one a line",
     TEXT(settings.files_from)},
    {"follow-links", required_argument, 0, "DIR",
     "follow links that lead out of the source into DIR, when running programs or converting; may "
     "be repeated",
     LIST(settings.link_folders)},
    {"force", no_argument, 0, NULL, "replace an existing archive or manifest",
     FLAG(settings.force)},
    {"gradebook", required_argument, 0, "FILE",
     "with --report csv: print Moodle's grading worksheet or Canvas's gradebook, with the marks "
     "filled in",
     TEXT(gradebook)},
    {"gradebook-column", required_argument, 0, "NAME",
     "the column to fill, if the gradebook has several assignments or is not in English",
     TEXT(gradebook_column)},
    {"help", no_argument, 'h', NULL, "show help, for the command if one is given", FLAG(help)},
    {"ignore", required_argument, 0, "KIND", "do not report this kind of change; may be repeated",
     CHOICE(change_choices)},
    {"include", required_argument, 0, "GLOB", "take only the files that match; may be repeated",
     LIST(settings.selection.include)},
    {"include-dir", required_argument, 0, "DIR",
     "look in DIR for headers that a judge would supply, such as testlib.h; may be repeated",
     LIST(settings.include_folders)},
    {"inputs", required_argument, 0, "PATTERN",
     "how inputs are named, with one *, such as 'q*.dat'", TEXT(settings.selection.inputs)},
    {"interactor", required_argument, 0, "PROGRAM",
     "use this testlib-style interactor instead of the package's",
     TEXT(settings.named[PROGRAM_INTERACTOR])},
    {"io", required_argument, 0, "WAY",
     "how solutions read and write if the package does not say; the files are NAME.in and NAME.out",
     CHOICE(io_choices)},
    {"io-name", required_argument, 0, "NAME",
     "the NAME of those files (default: the problem's folder)", TEXT(settings.io_name)},
    {"jobs", required_argument, 'j', "N",
     "the number of threads (default: the processors this process may use)",
     NUMBER(settings.jobs, 1, MAX_JOBS)},
    {"jury", required_argument, 0, "PROGRAM", "use this right solution instead of the package's",
     TEXT(settings.named[PROGRAM_SOLUTION])},
    {"keep-going", no_argument, 0, NULL,
     "skip the packages that have a fault or that the judge does not support, and convert the rest",
     FLAG(convert.keep_going)},
    {"languages", required_argument, 0, "FILE", "add languages, or change them, from a YAML file",
     TEXT(settings.languages)},
    {"lost", required_argument, 0, "REASON", "report every source as failed, for luckypipe-slurm",
     TEXT(settings.lost)},
    {"manifest", required_argument, 0, "FILE",
     "check the source against these SHA-256 sums: a changed or missing file fails, and a new one "
     "gets a warning",
     TEXT(settings.manifest)},
    {"manifest-only", no_argument, 0, NULL, "print what SHA256SUMS would hold, and write nothing",
     FLAG(manifest_only)},
    {"memory-limit", required_argument, 0, "SIZE",
     "use this memory limit instead of the package's; in MiB, or with K, M or G",
     AMOUNT(OPTION_MIB, settings.limits.mib, 1 << 20)},
    {"no-checksums", no_argument, 0, NULL, "do not check SHA256SUMS files",
     FLAG(settings.no_checksums)},
    {"no-sandbox", no_argument, 0, NULL,
     "run compilers and programs without isolation, with all your rights",
     FLAG(settings.no_sandbox)},
    {"null", no_argument, 0, NULL, "the names in that FILE end with NUL, as from find -print0",
     FLAG(null_separated)},
    {"output", required_argument, 'o', "DEST", "write to a directory, or a " PACK_SUFFIXES,
     TEXT(settings.output)},
    {"output-dir", required_argument, 0, "DIR",
     "write a directory for each source: a.zip gives DIR/a", TEXT(settings.output_dir)},
    {"output-limit", required_argument, 0, "SIZE",
     "the output limit of each run, in MiB or with K, M or G (default: 8M plus twice the answer's "
     "size)",
     AMOUNT(OPTION_MIB, settings.output_mib, 1 << 20)},
    {"parents", no_argument, 0, NULL, "keep each source's folders: 2024/a.zip gives DIR/2024/a",
     FLAG(settings.parents)},
    {"problem", required_argument, 'p', "NAME",
     "the problem of the tests; auto (default) detects it, and other checks everything but the "
     "answers",
     CHOICE(problem_choices)},
    {"queries", required_argument, 0, "N",
     "the number of queries or rounds in each test; may exceed the statement's bound",
     NUMBER(settings.recipe.queries, 1, INT64_MAX)},
    {"quiet", no_argument, 'q', NULL, "print no messages unless something is wrong",
     FLAG(settings.quiet)},
    {"report", required_argument, 0, "FORMAT",
     "the report's format (default text; csv is for judge)", CHOICE(report_choices)},
    {"run", no_argument, 0, NULL, "build and run the packages' own programs, in a sandbox",
     FLAG(settings.run)},
    {"search", required_argument, 0, "TIME",
     "with --run: try new inputs on each package for this long, to find those that accepted "
     "solutions disagree on, or that break a wrong one",
     AMOUNT(OPTION_SECONDS, settings.search_seconds, 86400)},
    {"seed", required_argument, 0, "S",
     "the random seed; the same seed gives the same inputs (default 1)",
     NUMBER(settings.recipe.seed, 0, UINT64_MAX)},
    {"shared", no_argument, 0, NULL, "let other runs write other results into DIR at the same time",
     FLAG(settings.shared)},
    {"skip-unchanged", no_argument, 0, NULL, "skip a source whose result is up to date",
     FLAG(skip_unchanged)},
    {"solution", required_argument, 's', "PROGRAM",
     "a submission: a source file or an executable, or a folder or an archive of those; may be "
     "repeated",
     LIST(settings.solutions)},
    {"strict", no_argument, 0, NULL, "exit with 1 if there is a warning", FLAG(settings.strict)},
    {"strong", no_argument, 0, NULL,
     "generate tests that catch every mistake that audit knows, in order of subtask",
     FLAG(settings.recipe.is_strong)},
    /* With its answers and the manifest, the result must be readable again. */
    {"tests", required_argument, 0, "N",
     "the number of tests (default 20; with --strong, 30 to 40)",
     NUMBER(settings.recipe.tests, 1, (MEMBER_LIMIT - 1) / 2)},
    {"time-limit", required_argument, 0, "TIME",
     "use this time limit instead of the package's; in seconds, or with ms, s or min",
     AMOUNT(OPTION_SECONDS, settings.limits.seconds, 86400)},
    {"title", required_argument, 0, "TEXT", "use this title instead of the package's",
     TEXT(convert.title)},
    {"to", required_argument, 0, "JUDGE", "the judge to write for", CHOICE(target_choices)},
    {"tolerance", required_argument, 0, "E", "accept real numbers within E, absolute or relative",
     AMOUNT(OPTION_REAL, settings.tolerance, 1000000)},
    {"validator", required_argument, 0, "PROGRAM",
     "use this testlib-style validator instead of the package's",
     TEXT(settings.named[PROGRAM_VALIDATOR])},
    {"verbose", no_argument, 'v', NULL, "also list skipped files and passed tests",
     FLAG(settings.verbose)},
    {"version", no_argument, 0, NULL, "show the version, kernel, inflater and libraries",
     FLAG(version)},
    {"with-inputs", no_argument, 0, NULL, "copy the inputs beside the answers", FLAG(with_inputs)},
    {"write-baseline", required_argument, 0, "FILE",
     "write this run's failures and warnings to FILE, for --baseline", TEXT(settings.new_baseline)},
    {"write-manifest", required_argument, 0, "FILE",
     "write the SHA-256 of every file to FILE, including files in inner archives",
     TEXT(settings.output)},
    {0},
};

_Static_assert(COUNT_OF(option_rows) <= OPTION_LIMIT, "the parser has room for every option");

const char *choices_text(const char *(*word)(size_t index), char text[CHOICES_TEXT_BYTES])
{
    size_t length = 0;
    for (size_t i = 0; word(i) && length < CHOICES_TEXT_BYTES; i++) {
        const char *joint = word(i + 1) ? ", " : " or ";
        length += (size_t)snprintf(text + length, CHOICES_TEXT_BYTES - length, "%s%s",
                                   i > 0 ? joint : "", word(i));
    }
    return text;
}
