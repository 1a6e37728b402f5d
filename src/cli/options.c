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
#define REAL(field, most)                                                                          \
    .kind = OPTION_REAL, .offset = offsetof(struct options, field), .range = {0, most}
#define CHOICE(list) .kind = OPTION_CHOICE, .choices = &(list)

const struct option_row option_rows[] = {
    {"accept-changes", no_argument, 0, NULL,
     "also refresh the digests of files that have changed since they were listed",
     FLAG(accept_changes)},
    {"answers", required_argument, 0, "PATTERN",
     "the names of answers; its * stands for the same text as in --inputs",
     TEXT(settings.selection.answers)},
    {"archived", no_argument, 0, NULL, "compare with the archived answers, whatever the problem",
     FLAG(archived)},
    {"cache", required_argument, 0, "DIR",
     "keep built programs and the results of runs there, and use those that are",
     TEXT(settings.cache)},
    {"cache-size", required_argument, 0, "SIZE",
     "in MiB, or with K, M or G (default 4G); what was used longest ago goes first",
     .kind = OPTION_SIZE, .offset = offsetof(struct options, settings.cache_bytes)},
    {"checker", required_argument, 0, "PROGRAM",
     "in place of a package's own, called as testlib's are; or a standard one's name, such as "
     "rcmp6, which needs no --run",
     TEXT(settings.named[PROGRAM_CHECKER])},
    {"class", no_argument, 0, NULL,
     "-s has each entrant's folder, or is an export of Moodle or Canvas, and the source may hold "
     "several problems",
     FLAG(settings.is_class)},
    {"compare", required_argument, 0, "MODE",
     "in place of a package's own, or of tokens for loose files; tokens: only the words count; "
     "lines: ignore trailing blanks and final empty lines; "
     "exact: every byte counts",
     CHOICE(comparison_choices)},
    {"dry-run", no_argument, 0, NULL,
     "write nothing: list the sources, or the changes that a copy would have",
     FLAG(settings.dry_run)},
    {"encoding", required_argument, 0, "NAME",
     "of the solutions' names that are not UTF-8, such as GBK", TEXT(settings.encoding)},
    {"exclude", required_argument, 0, "GLOB", "leave out matching members; may be repeated",
     LIST(settings.selection.exclude)},
    {"files-from", required_argument, 0, "FILE", "read more operands from FILE, one a line",
     TEXT(settings.files_from)},
    {"follow-links", required_argument, 0, "DIR",
     "let links lead out of a source folder into DIR, for programs and copies; may be repeated",
     LIST(settings.link_folders)},
    {"force", no_argument, 0, NULL, "replace an existing archive or manifest",
     FLAG(settings.force)},
    {"help", no_argument, 'h', NULL, "show help, for the command if one is given", FLAG(help)},
    {"ignore", required_argument, 0, "KIND", "leave out such changes; may be repeated",
     CHOICE(change_choices)},
    {"include", required_argument, 0, "GLOB", "take only matching members; may be repeated",
     LIST(settings.selection.include)},
    {"include-dir", required_argument, 0, "DIR",
     "has headers that a package expects of its judge, such as testlib.h; may be repeated",
     LIST(settings.include_folders)},
    {"inputs", required_argument, 0, "PATTERN", "the names of inputs, with one *, such as 'q*.dat'",
     TEXT(settings.selection.inputs)},
    {"interactor", required_argument, 0, "PROGRAM",
     "in place of a package's own, called as testlib's are",
     TEXT(settings.named[PROGRAM_INTERACTOR])},
    {"io", required_argument, 0, "WAY",
     "how solutions read and write, where the package does not say; the files are NAME.in and "
     "NAME.out",
     CHOICE(io_choices)},
    {"io-name", required_argument, 0, "NAME", "for those files (default: the problem's folder)",
     TEXT(settings.io_name)},
    {"jobs", required_argument, 'j', "N", "threads (default: the processors this process may use)",
     NUMBER(settings.jobs, 1, MAX_JOBS)},
    {"jury", required_argument, 0, "PROGRAM", "the right solution, in place of a package's own",
     TEXT(settings.named[PROGRAM_SOLUTION])},
    {"keep-going", no_argument, 0, NULL,
     "leave out the packages that are at fault or that the judge has no room for",
     FLAG(convert.keep_going)},
    {"languages", required_argument, 0, "FILE",
     "YAML that adds to the table of languages, or changes it", TEXT(settings.languages)},
    {"lost", required_argument, 0, "REASON", "report every source as failed, for luckypipe-slurm",
     TEXT(settings.lost)},
    {"manifest", required_argument, 0, "FILE",
     "hold the source to these SHA-256 sums: a changed or missing file fails, and a new one gets a "
     "warning",
     TEXT(settings.manifest)},
    {"manifest-only", no_argument, 0, NULL, "print what SHA256SUMS would hold, and write nothing",
     FLAG(manifest_only)},
    {"memory-limit", required_argument, 0, "MIB", "in place of the package's own",
     REAL(settings.limits.mib, 1 << 20)},
    {"no-checksums", no_argument, 0, NULL, "do not check SHA256SUMS files",
     FLAG(settings.no_checksums)},
    {"no-sandbox", no_argument, 0, NULL,
     "run compilers and programs without bubblewrap, with all your rights",
     FLAG(settings.no_sandbox)},
    {"null", no_argument, 0, NULL, "the list's names end with NUL, as from find -print0",
     FLAG(null_separated)},
    {"output", required_argument, 'o', "DEST", "write to a directory, or a " PACK_SUFFIXES,
     TEXT(settings.output)},
    {"output-dir", required_argument, 0, "DIR",
     "write a directory for each source: a.zip gives DIR/a", TEXT(settings.output_dir)},
    {"output-limit", required_argument, 0, "MIB", "for each run (default: 8, and twice the answer)",
     REAL(settings.output_mib, 1 << 20)},
    {"parents", no_argument, 0, NULL, "keep each source's folders: 2024/a.zip gives DIR/2024/a",
     FLAG(settings.parents)},
    {"problem", required_argument, 'p', "NAME",
     "the tests' problem; auto (default) tells it from the tests, and other checks all but the "
     "answers",
     CHOICE(problem_choices)},
    {"queries", required_argument, 0, "N",
     "queries or rounds in each test; may exceed the statement",
     NUMBER(settings.recipe.queries, 1, INT64_MAX)},
    {"quiet", no_argument, 'q', NULL, "say nothing unless something is wrong",
     FLAG(settings.quiet)},
    {"report", required_argument, 0, "FORMAT",
     "the report's format (default text; csv is for judge)", CHOICE(report_choices)},
    {"run", no_argument, 0, NULL, "build and run the packages' own programs, in isolation",
     FLAG(settings.run)},
    {"seed", required_argument, 0, "S", "the same seed gives the same bytes (default 1)",
     NUMBER(settings.recipe.seed, 0, UINT64_MAX)},
    {"shared", no_argument, 0, NULL, "let other runs write other results into DIR meanwhile",
     FLAG(settings.shared)},
    {"skip-unchanged", no_argument, 0, NULL, "do not read a source whose result is up to date",
     FLAG(skip_unchanged)},
    {"solution", required_argument, 's', "PROGRAM",
     "a source file or an executable, or a folder or an archive of those; may be repeated",
     LIST(settings.solutions)},
    {"strict", no_argument, 0, NULL, "exit with 1 if there is a warning", FLAG(settings.strict)},
    {"strong", no_argument, 0, NULL,
     "varied tests, in order of subtask, that catch every mistake that audit knows",
     FLAG(settings.recipe.is_strong)},
    /* With its answers and the manifest, the result must be readable again. */
    {"tests", required_argument, 0, "N", "how many tests (default 20; with --strong, 30 to 40)",
     NUMBER(settings.recipe.tests, 1, (MEMBER_LIMIT - 1) / 2)},
    {"time-limit", required_argument, 0, "SECONDS", "in place of the package's own",
     REAL(settings.limits.seconds, 86400)},
    {"title", required_argument, 0, "TEXT", "in place of the package's own", TEXT(convert.title)},
    {"to", required_argument, 0, "JUDGE", "the judge to write for", CHOICE(target_choices)},
    {"tolerance", required_argument, 0, "E", "accept real numbers within E, absolute or relative",
     REAL(settings.tolerance, 1000000), .is_tiny = true},
    {"validator", required_argument, 0, "PROGRAM",
     "in place of a package's own, called as testlib's are",
     TEXT(settings.named[PROGRAM_VALIDATOR])},
    {"verbose", no_argument, 'v', NULL, "also list skipped files and passed tests",
     FLAG(settings.verbose)},
    {"version", no_argument, 0, NULL, "show the version, kernel, inflater and libraries",
     FLAG(version)},
    {"with-inputs", no_argument, 0, NULL, "copy the inputs beside the answers", FLAG(with_inputs)},
    {"write-manifest", required_argument, 0, "FILE",
     "write the SHA-256 of every file, those in inner archives too", TEXT(settings.output)},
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
