#include "engine/reporting.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "engine/known.h"
#include "engine/missing_files.h"
#include "engine/unused_files.h"
#include "package/formats/builder.h"
#include "report/prose.h"
#include "report/terminal/console.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

void reporting_open(struct report *report, const struct settings *settings)
{
    const char *no_colour = getenv("NO_COLOR");
    *report = (struct report){
        .format = settings->report,
        .out = console_out,
        .strict = settings->strict,
        .quiet = settings->quiet,
        .verbose = settings->verbose,
        .colour = console_is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour),
        .omits_warnings =
            console_is_shared() || (settings->run && strcmp(settings->command, "audit") == 0)};
    report_begin(report);
}

enum status reporting_close(struct report *report, enum status status)
{
    struct error error = {0};
    if (report_end(report, !cancel_requested(), &error))
        return status;
    console_say("cannot write the report: %s", error.text);
    return STATUS_FAILED;
}

void reporting_emit(const struct job *job, struct record record)
{
    record.command = job->settings->command;
    record.source = job->task->source.scope.label;
    report_write(job->report, &record);
}

/* The record points into the finding, and into `texts`. */
static struct record record_of_test(const struct job *job, const struct test *test,
                                    const struct finding *finding,
                                    char texts[2][EXCERPT_TEXT_BYTES])
{
    const struct source *source = &job->task->source;
    const struct package *owner = dataset_package_of(job->dataset, test);
    const struct difference *difference = finding->difference;
    bool shows_answer = test->input && test->answer && source->scope.reads_answers;
    struct test_record record = {.name = member_shown_name(test_member(test)),
                                 .answer = shows_answer ? member_shown_name(test->answer) : NULL,
                                 .problem = finding->problem ? finding->problem->name : NULL,
                                 .package = owner->format ? owner->path : NULL,
                                 .group = test->group,
                                 .is_lone_file = source->root->type->is_lone_file};
    if (finding->fault.kind != FAULT_NONE) {
        record.fault = fault_name(finding->fault.kind);
        record.file = finding->fault.file;
        record.line = finding->fault.line;
        record.message = finding->fault.message;
        record.is_mismatch = finding->fault.kind == FAULT_MISMATCH;
        record.is_folded = finding->is_folded;
    }
    if (difference) {
        record.query = difference_query(difference, finding->problem);
        record.archived =
            difference->has_archived ? excerpt_text(&difference->archived, texts[0]) : NULL;
        record.expected = difference->has_right ? excerpt_text(&difference->right, texts[1]) : NULL;
    }
    return (struct record){.type = RECORD_TEST, .source = source->scope.label, .test = record};
}

static struct record record_of_defect(const struct dataset *dataset, const struct defect *defect)
{
    return (struct record){
        .type = RECORD_TEST,
        .source = dataset->source->scope.label,
        .test = {.name = defect->file,
                 .package = defect->package == NO_PACKAGE
                                ? NULL
                                : dataset_package(dataset, defect->package)->path,
                 .fault = fault_name(defect->kind),
                 .file = defect->file,
                 .line = defect->line,
                 .message = defect->message,
                 .is_known = defect->is_known}};
}

static void say_fault(struct job *job, struct record record)
{
    if (job->report->format && command_lists_changes(job->settings->command))
        reporting_emit(job, record);
    job->counts.total.failed++;
    if (record.test.is_folded && !job->settings->verbose)
        return;
    console_hold();
    fputs(CONSOLE_PREFIX, console_err);
    prose_test_fault(console_err, ESCAPE_TEXT, &record);
    fputc('\n', console_err);
    console_release();
}

void reporting_fail(struct job *job, const struct test *test, const struct finding *finding)
{
    char texts[2][EXCERPT_TEXT_BYTES];
    say_fault(job, record_of_test(job, test, finding, texts));
}

void reporting_fail_defect(struct job *job, const struct defect *defect)
{
    say_fault(job, record_of_defect(job->dataset, defect));
}

bool reporting_fail_all(struct job *job, describe_test *describe)
{
    const struct dataset *dataset = job->dataset;
    for (size_t i = 0; i < dataset->defects.count; i++)
        reporting_fail_defect(job, dataset_defect(dataset, i));
    for (size_t i = 0; i < dataset->tests.count; i++) {
        struct finding finding;
        describe(job, dataset_test(dataset, i), &finding);
        if (finding.fault.kind != FAULT_NONE)
            reporting_fail(job, dataset_test(dataset, i), &finding);
    }
    return job->counts.total.failed == 0;
}

static void write_warnings(const struct job *job, const struct vector *list, bool are_known)
{
    const struct warning *warnings = list->items;
    char text[ERROR_BYTES];
    for (size_t i = 0; i < list->count; i++) {
        struct warning_record record = {warnings[i].kind, warnings[i].file,
                                        warning_text(&warnings[i], text), warnings[i].count,
                                        are_known};
        reporting_emit(job, (struct record){.type = RECORD_WARNING, .warning = record});
    }
}

void reporting_warn(struct job *job, bool in_report)
{
    const struct warning *warnings = job->dataset->warnings.list.items;
    char text[ERROR_BYTES];
    job->counts.warnings = job->dataset->warnings.list.count;
    if (in_report) {
        write_warnings(job, &job->dataset->warnings.known, true);
        write_warnings(job, &job->dataset->warnings.list, false);
    } else
        console_flush_output();
    for (size_t i = 0; i < job->counts.warnings; i++) {
        const char *file = warnings[i].file;
        console_say("%s%s%s: warning: %s", job->task->source.scope.label, file ? ":" : "",
                    file ? file : "", warning_text(&warnings[i], text));
    }
}

void reporting_sum_up(struct job *job)
{
    reporting_warn(job, job->report->format != NULL);
    if (!job->report->format)
        return;
    reporting_emit(job, (struct record){.type = RECORD_SUMMARY, .counts = &job->counts});
    job->is_summed_up = true;
}

void reporting_list(const struct job *job, const char *place, const char *text)
{
    if (job->report->format) {
        reporting_emit(job, (struct record){.type = RECORD_NOTE,
                                            .note = {place && *place ? place : NULL, text}});
        return;
    }
    if (job->settings->quiet && !job->settings->dry_run)
        return;
    console_hold();
    escape_print(console_out, ESCAPE_TEXT, job->task->source.scope.label);
    if (place && *place) {
        fputc(':', console_out);
        escape_print(console_out, ESCAPE_TEXT, place);
    }
    fputs(": ", console_out);
    escape_print(console_out, ESCAPE_TEXT, text);
    fputc('\n', console_out);
    console_release();
}

void reporting_name_foreign(const struct job *job, const char *consequence)
{
    const struct settings *settings = job->settings;
    if (settings->quiet || settings->run || settings->is_other)
        return;
    for (size_t i = 0; i < job->dataset->packages.count; i++) {
        const struct package *package = dataset_package(job->dataset, i);
        if (package->format && !oracle_validates(oracle_of_package(&job->oracles, package)))
            console_say("%s%s%s: foreign %s package: %s", job->task->source.scope.label,
                        *package->path ? ":" : "", package->path, package->format->name,
                        consequence);
    }
}

static bool is_unchecked(const struct finding *finding)
{
    return finding->is_unchecked && finding->fault.kind == FAULT_NONE;
}

static void count_tests(const struct job *job, describe_test *describe, struct span tests,
                        struct counts *counts)
{
    for (size_t i = tests.first; i < tests.end; i++) {
        struct finding finding;
        describe(job, dataset_test(job->dataset, i), &finding);
        if (job->is_known_test[i])
            counts->known++;
        else if (is_unchecked(&finding))
            counts->foreign++;
        else
            counts_add_test(counts, finding.problem, finding.fault.kind != FAULT_NONE);
        if (finding.tally)
            survey_add(&counts->problems[problem_index(finding.problem)].survey, finding.problem,
                       finding.tally);
    }
}

static const char *path_of_package(const struct dataset *dataset, uint32_t index)
{
    return index == NO_PACKAGE ? NULL : dataset_package(dataset, index)->path;
}

/* A fault that a test blames on a program is known only for that test. */
static bool is_known_fault(const struct job *job, const struct test *test,
                           const struct fault *fault)
{
    const char *file = member_shown_name(test_member(test));
    if (test->answer && strcmp(fault->file, member_shown_name(test->answer)) == 0)
        file = fault->file;
    return known_take_failure(job, fault_name(fault->kind),
                              dataset_package_of(job->dataset, test)->path, file);
}

static void look_up_faults(struct job *job, describe_test *describe)
{
    const struct dataset *dataset = job->dataset;
    job->is_known_test = xcalloc(dataset->tests.count, sizeof(bool));
    if (!job->settings->baseline && !job->settings->new_baseline)
        return;
    for (size_t i = 0; i < dataset->defects.count; i++) {
        struct defect *defect = (struct defect *)dataset->defects.items + i;
        defect->is_known = known_take_failure(
            job, fault_name(defect->kind), path_of_package(dataset, defect->package), defect->file);
    }
    for (size_t i = 0; i < dataset->tests.count; i++) {
        struct finding finding;
        describe(job, dataset_test(dataset, i), &finding);
        job->is_known_test[i] = finding.fault.kind != FAULT_NONE &&
                                is_known_fault(job, dataset_test(dataset, i), &finding.fault);
    }
}

static void count_defect(const struct defect *defect, uint64_t *failed, uint64_t *known)
{
    ++*(defect->is_known ? known : failed);
}

void reporting_count(struct job *job, describe_test *describe)
{
    const struct dataset *dataset = job->dataset;
    struct counts *counts = &job->counts;
    missing_files_merge(job->dataset);
    look_up_faults(job, describe);
    count_tests(job, describe, (struct span){0, dataset->tests.count}, counts);
    for (size_t i = 0; i < dataset->defects.count; i++)
        count_defect(dataset_defect(dataset, i), &counts->total.failed, &counts->known);
    counts->skipped = count_skipped_files(dataset);
    counts->packages = dataset->packages.count - 1;
}

/* Returns whether any test repeats another. */
static bool write_tests(const struct job *job, describe_test *describe)
{
    bool has_duplicates = false;
    bool is_cover_known = false; /* the last fault that is not folded, and so covers the next */
    for (size_t i = 0; i < job->dataset->tests.count && console_check_output(); i++) {
        struct finding finding;
        char texts[2][EXCERPT_TEXT_BYTES];
        describe(job, dataset_test(job->dataset, i), &finding);
        struct record record = record_of_test(job, dataset_test(job->dataset, i), &finding, texts);
        record.test.is_known = job->is_known_test[i];
        if (record.test.fault && !record.test.is_folded)
            is_cover_known |= record.test.is_known;
        record.test.is_folded &= record.test.is_known || !is_cover_known;
        if (!is_unchecked(&finding))
            reporting_emit(job, record);
        has_duplicates |= finding.same_as != NULL;
    }
    return has_duplicates;
}

static void write_duplicates(const struct job *job, describe_test *describe, struct span tests)
{
    for (size_t i = tests.first; i < tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        struct finding finding;
        describe(job, test, &finding);
        if (finding.same_as)
            reporting_emit(
                job, (struct record){.type = RECORD_DUPLICATE,
                                     .duplicate = {test->input->name, finding.same_as->name}});
    }
}

struct defect_counts {
    uint64_t failed, known;
};

/* Loose files get a record of their own only beside packages; otherwise the summary is theirs. */
static void write_package(const struct job *job, describe_test *describe,
                          const struct package *package, struct defect_counts defects)
{
    if (!package->format &&
        (job->dataset->packages.count == 1 || package->tests.first == package->tests.end))
        return;
    struct counts counts = {.total.failed = defects.failed, .known = defects.known};
    count_tests(job, describe, package->tests, &counts);
    const struct problem *problem = oracle_of_package(&job->oracles, package)->problem;
    struct package_record record = {.path = package->path,
                                    .judge = package->format ? package->format->name : NULL,
                                    .title = package->title,
                                    .problem = problem ? problem->name : NULL,
                                    .tests = package->tests.end - package->tests.first,
                                    .seconds = package->rules->limits.seconds,
                                    .mib = package->rules->limits.mib,
                                    .counts = &counts};
    reporting_emit(job, (struct record){.type = RECORD_PACKAGE, .package = record});
    const struct groups *groups = &job->dataset->groups;
    for (size_t i = package->nodes.first; i < package->nodes.end; i++) {
        const struct node *node = groups_node(groups, (uint32_t)i);
        if (!node->name)
            continue;
        double points = groups_full_score(groups, node);
        if (package->unapplied || isinf(points))
            points = NAN;
        reporting_emit(job, (struct record){.type = RECORD_GROUP,
                                            .group = {package->path, node->name, points}});
    }
}

/* An archive or a package that could not be read may have been a built-in problem's. */
static bool is_past_checking(const struct job *job)
{
    const struct dataset *dataset = job->dataset;
    bool has_foreign = false;
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        bool is_checked =
            !package->format || oracle_validates(oracle_of_package(&job->oracles, package));
        if (is_checked && package->tests.first < package->tests.end)
            return false;
        has_foreign |= !is_checked;
    }
    for (size_t i = 0; i < dataset->defects.count; i++) {
        uint32_t package = dataset_defect(dataset, i)->package;
        if (package == NO_PACKAGE ||
            oracle_validates(oracle_of_package(&job->oracles, dataset_package(dataset, package))))
            return false;
    }
    return has_foreign;
}

/* Whether a test of a built-in problem has a fault, known or not. */
static bool has_built_in_fault(const struct job *job, describe_test *describe)
{
    for (size_t i = 0; problems[i]; i++)
        if (job->counts.problems[i].score.failed > 0)
            return true;
    for (size_t i = 0; i < job->dataset->tests.count; i++) {
        struct finding finding;
        if (!job->is_known_test[i])
            continue;
        describe(job, dataset_test(job->dataset, i), &finding);
        if (finding.problem)
            return true;
    }
    return false;
}

static bool check_something_was_checked(struct job *job, describe_test *describe)
{
    const struct counts *counts = &job->counts;
    bool has_fault = counts->total.failed + counts->known > job->dataset->warnings.known.count;
    if (job->settings->manifest)
        return true;
    for (size_t i = 0; has_fault && i < job->dataset->members.count; i++)
        if (dataset_member(job->dataset, i)->kind == MEMBER_OUTSIDE_LINK)
            return true;
    if (job->settings->run)
        return counts->total.passed > 0 || job->programs_found_fault ||
               has_built_in_fault(job, describe) ||
               error_set(
                   job->error,
                   "nothing was checked, because a program is missing or cannot be run (%" PRIu64
                   " tests; %" PRIu64 " faults in pairing or digests); without --run, -p "
                   "other checks only that the files are intact",
                   counts->foreign, counts->total.failed);
    return job->settings->is_other || !is_past_checking(job) ||
           error_set(job->error,
                     "all its packages are foreign (not built-in problems), so no answer was "
                     "checked (%" PRIu64 " tests; %" PRIu64
                     " faults in pairing or digests); --run checks them with their own programs, "
                     "and -p other checks only that the files are intact",
                     counts->foreign, counts->total.failed);
}

bool reporting_write(struct job *job, describe_test *describe, struct more_records more)
{
    const struct dataset *dataset = job->dataset;
    struct defect_counts *defects = xcalloc(dataset->packages.count, sizeof *defects);
    job->counts.warnings = dataset->warnings.list.count;
    job->counts.known += dataset->warnings.known.count;
    console_hold();
    reporting_emit(job, (struct record){.type = RECORD_START, .counts = &job->counts});
    if (more.before_tests)
        more.before_tests(job);
    for (size_t i = 0; i < dataset->defects.count; i++) {
        const struct defect *defect = dataset_defect(dataset, i);
        reporting_emit(job, record_of_defect(dataset, defect));
        if (defect->package != NO_PACKAGE)
            count_defect(defect, &defects[defect->package].failed, &defects[defect->package].known);
    }
    bool has_duplicates = write_tests(job, describe);
    if (more.after_tests)
        more.after_tests(job);
    for (size_t i = 0; i < dataset->packages.count; i++) {
        write_package(job, describe, dataset_package(dataset, i), defects[i]);
        if (has_duplicates)
            write_duplicates(job, describe, dataset_package(dataset, i)->tests);
    }
    reporting_warn(job, true);
    reporting_emit(job, (struct record){.type = RECORD_SUMMARY, .counts = &job->counts});
    console_flush_output();
    console_release();
    free(defects);
    job->is_summed_up = true;
    return check_something_was_checked(job, describe);
}

enum status status_of_counts(const struct counts *counts, bool strict)
{
    bool has_failures = counts->total.failed > 0 || counts->mistakes.failed > 0 ||
                        counts->solutions.failed > 0 || counts->counterexamples > 0 ||
                        counts->changes > 0 || counts->missing > 0;
    return has_failures || (strict && counts->warnings > 0) ? STATUS_BAD_DATA : STATUS_OK;
}

const char *reporting_runs(const struct job *job, char text[RUNS_TEXT_BYTES])
{
    snprintf(text, RUNS_TEXT_BYTES, "; runs: %" PRIu64 " executed, %" PRIu64 " cached",
             job->counts.executed, job->counts.cached);
    return job->settings->cache ? text : "";
}

static void say_counts(const struct job *job, const char *passed)
{
    const struct counts *counts = &job->counts;
    char known[48] = "", foreign[80] = "", mistakes[96] = "", solutions[96] = "";
    if (counts->known > 0)
        snprintf(known, sizeof known, ", %" PRIu64 " known", counts->known);
    if (counts->foreign > 0)
        snprintf(foreign, sizeof foreign, ", %" PRIu64 " foreign%s", counts->foreign,
                 job->settings->is_other && !job->settings->run ? "; answers were not checked"
                                                                : "");
    if (counts->mistakes.passed + counts->mistakes.failed > 0)
        snprintf(mistakes, sizeof mistakes, "; %" PRIu64 " of %" PRIu64 " mistakes get full marks",
                 counts->mistakes.failed, counts->mistakes.passed + counts->mistakes.failed);
    if (counts->solutions.passed + counts->solutions.failed > 0)
        snprintf(solutions, sizeof solutions,
                 "; %" PRIu64 " of %" PRIu64 " solutions get their expected results",
                 counts->solutions.passed, counts->solutions.passed + counts->solutions.failed);
    char found[48] = "", runs[RUNS_TEXT_BYTES];
    if (counts->counterexamples > 0)
        snprintf(found, sizeof found, "; %" PRIu64 " counterexample%s", counts->counterexamples,
                 counts->counterexamples == 1 ? "" : "s");
    console_say("%s: %" PRIu64 " %s, %" PRIu64 " failed, %" PRIu64 " skipped%s%s%s%s%s%s",
                job->task->source.scope.label, counts->total.passed, passed, counts->total.failed,
                counts->skipped, known, foreign, mistakes, solutions, found,
                reporting_runs(job, runs));
}

enum status reporting_conclude(struct job *job, const char *passed)
{
    const struct source *source = &job->task->source;
    bool has_failed = error_is_set(job->error);
    console_hold();
    if (has_failed && job->report->format && !cancel_requested())
        reporting_emit(job, (struct record){.type = RECORD_ERROR,
                                            .error = {job->error->text, job->is_summed_up}});
    /* Whoever cancelled the run says why. */
    bool is_output_written = console_flush_output() && !cancel_requested();
    if (is_output_written && has_failed)
        console_say("%s: %s", source->scope.label, job->error->text);
    else if (is_output_written && passed &&
             (!source->root->type->is_lone_file || job->settings->is_other) &&
             (status_of_counts(&job->counts, false) != STATUS_OK || !job->settings->quiet))
        say_counts(job, passed);
    console_release();
    if (has_failed)
        return job->blames_data ? STATUS_BAD_DATA : STATUS_FAILED;
    return status_of_counts(&job->counts, job->settings->strict);
}
