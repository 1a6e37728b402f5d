#include "command/reporting.h"

#include "base/cancel.h"
#include "package/builder.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

struct report reporting_open(const struct options *options)
{
    const char *no_colour = getenv("NO_COLOR");
    return (struct report){.format = options->dry_run ? &report_text : options->report,
                           .out = console_out,
                           .quiet = options->quiet,
                           .verbose = options->verbose,
                           .colour =
                               console_is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour),
                           .omits_warnings = console_is_shared()};
}

enum status reporting_close(struct report *report, enum status status)
{
    struct error error = {0};
    if (report_end(report, !cancel_requested(), &error))
        return status;
    console_say("cannot write the report: %s", error.text);
    return STATUS_FAILED;
}

static bool start(struct task *task)
{
    const struct reporting_steps *steps = job_of(task)->steps;
    job_init_source(task);
    task->source.scope.reads_answers = steps->reads_answers;
    task->source.scope.checks_digests =
        steps->reads_answers && !job_of(task)->options->no_checksums;
    if (steps->prepare && !steps->prepare(task))
        return false;
    return job_probe_source(task) && source_open(&task->source, &task->error);
}

void reporting_emit(const struct task *task, struct record record)
{
    struct job *job = job_of(task);
    record.command = job->options->command->name;
    record.source = task->source.scope.label;
    report_write(&job->report, &record);
}

/* Returns false for a sound test of a foreign package, which is neither passed nor failed. */
static bool describe(const struct task *task, const struct dataset *dataset,
                     const struct package *package, size_t test, struct finding *finding)
{
    const struct reporting_steps *steps = job_of(task)->steps;
    finding_clear(finding);
    steps->describe(task, dataset, package, test, finding);
    return !package->is_foreign || finding->fault.kind != FAULT_NONE;
}

/* Returns how many tests repeat another. */
static size_t count_tests(const struct task *task, const struct dataset *dataset,
                          const struct package *package, struct counts *counts)
{
    size_t duplicates = 0;
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        struct finding finding;
        if (!describe(task, dataset, package, i, &finding)) {
            counts->foreign++;
            continue;
        }
        counts_add_test(counts, finding.problem, finding.fault.kind != FAULT_NONE);
        if (finding.tally)
            survey_add(&counts->problems[problem_index(finding.problem)].survey, finding.problem,
                       finding.tally);
        duplicates += finding.same_as != NULL;
    }
    return duplicates;
}

static void report_tests(const struct task *task, const struct dataset *dataset,
                         const struct package *package)
{
    for (size_t i = package->tests.first; i < package->tests.end && console_check_output(); i++) {
        struct finding finding;
        struct finding_record out;
        if (!describe(task, dataset, package, i, &finding))
            continue;
        finding_to_record(&finding, dataset, package, dataset_test(dataset, i), &out);
        reporting_emit(task, out.record);
    }
}

static void report_duplicates(const struct task *task, const struct dataset *dataset,
                              const struct package *package)
{
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        struct finding finding;
        describe(task, dataset, package, i, &finding);
        if (finding.same_as)
            reporting_emit(task,
                           (struct record){.type = RECORD_DUPLICATE,
                                           .duplicate = {dataset_test(dataset, i)->input->name,
                                                         finding.same_as->name}});
    }
}

/* Loose files get a record of their own only beside packages; otherwise the summary is theirs. */
static void report_package(const struct task *task, const struct dataset *dataset,
                           const struct package *package, uint64_t defects)
{
    if (!package->format &&
        (dataset->packages.count == 1 || package->tests.first == package->tests.end))
        return;
    struct counts counts = {.total.failed = defects};
    count_tests(task, dataset, package, &counts);
    struct package_record record = {.path = package->path,
                                    .judge = package->format ? package->format->name : NULL,
                                    .title = package->title,
                                    .problem = package->problem ? package->problem->name : NULL,
                                    .tests = package->tests.end - package->tests.first,
                                    .seconds = package->limits.seconds,
                                    .mib = package->limits.mib,
                                    .counts = &counts};
    reporting_emit(task, (struct record){.type = RECORD_PACKAGE, .package = record});
    for (size_t i = package->groups.first; i < package->groups.end; i++) {
        const struct group *group = dataset_group(dataset, i);
        reporting_emit(task, (struct record){.type = RECORD_GROUP,
                                             .group = {package->path, group->name, group->points}});
    }
}

void reporting_warn(const struct task *task, const struct dataset *dataset)
{
    const struct warning *warnings = dataset->warnings.kinds.items;
    for (size_t i = 0; i < dataset->warnings.kinds.count; i++) {
        char text[ERROR_BYTES];
        warning_text(&warnings[i], text);
        reporting_emit(task, (struct record){.type = RECORD_WARNING,
                                             .warning = {warnings[i].kind, warnings[i].file, text,
                                                         warnings[i].count}});
    }
    job_warn(task, dataset);
}

/* `defects` is by package, and starts as zeros. */
static void report_source(const struct task *task, const struct dataset *dataset,
                          const struct counts *counts, bool has_duplicates, uint64_t *defects)
{
    const struct reporting_steps *steps = job_of(task)->steps;
    reporting_emit(task, (struct record){.type = RECORD_START, .counts = counts});
    for (size_t i = 0; i < dataset->defects.count; i++) {
        const struct defect *defect = (const struct defect *)dataset->defects.items + i;
        reporting_emit(task, defect_to_record(dataset, defect));
        if (defect->package != NO_PACKAGE)
            defects[defect->package]++;
    }
    for (size_t i = 0; i < dataset->packages.count; i++)
        report_tests(task, dataset, dataset_package(dataset, i));
    if (steps->report)
        steps->report(task);
    for (size_t i = 0; i < dataset->packages.count; i++) {
        report_package(task, dataset, dataset_package(dataset, i), defects[i]);
        if (has_duplicates)
            report_duplicates(task, dataset, dataset_package(dataset, i));
    }
    reporting_warn(task, dataset);
    reporting_emit(task, (struct record){.type = RECORD_SUMMARY, .counts = counts});
}

static bool is_all_foreign(const struct dataset *dataset)
{
    bool has_foreign = false;
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (!package->is_foreign && package->tests.first < package->tests.end)
            return false;
        has_foreign |= package->is_foreign;
    }
    /* An archive or a package that could not be read may have been ours. */
    const struct defect *defects = dataset->defects.items;
    for (size_t i = 0; i < dataset->defects.count; i++)
        if (defects[i].package == NO_PACKAGE ||
            !dataset_package(dataset, defects[i].package)->is_foreign)
            return false;
    return has_foreign;
}

static void count_and_report(struct task *task, const struct dataset *dataset,
                             struct counts *counts)
{
    size_t duplicates = 0;
    for (size_t i = 0; i < dataset->packages.count; i++)
        duplicates += count_tests(task, dataset, dataset_package(dataset, i), counts);
    job_count_rest(dataset, counts);
    counts->packages = dataset->packages.count - 1;
    if (is_all_foreign(dataset)) {
        job_warn(task, dataset);
        error_set(&task->error,
                  "all its packages are foreign, of no problem that luckypipe knows, so no answer "
                  "was checked "
                  "(%" PRIu64 " tests; %" PRIu64 " faults in pairing or digests)",
                  counts->foreign, counts->total.failed);
        return;
    }
    const struct reporting_steps *steps = job_of(task)->steps;
    if (steps->conclude && !steps->conclude(task, counts))
        return;
    uint64_t *defects = calloc(dataset->packages.count + 1, sizeof *defects);
    if (defects)
        report_source(task, dataset, counts, duplicates > 0, defects);
    else
        error_memory(&task->error);
    free(defects);
}

static void finish(struct task *task)
{
    const struct reporting_steps *steps = job_of(task)->steps;
    struct dataset dataset;
    struct counts counts = {0};
    if (job_form_dataset(task, &dataset))
        steps->judge(task, &dataset);
    bool ok = job_check_source(task, &dataset);

    console_hold();
    if (ok)
        count_and_report(task, &dataset, &counts);
    if (error_is_set(&task->error))
        reporting_emit(task, (struct record){.type = RECORD_ERROR, .error = task->error.text});
    job_conclude(task, &counts, "passed");
    console_release();
    steps->release(task);
    dataset_free(&dataset);
}

enum status reporting_run(const struct options *options, const struct reporting_steps *steps,
                          struct pipeline pipeline)
{
    struct job job = {.options = options, .steps = steps, .report = reporting_open(options)};
    pipeline.start = start;
    pipeline.finish = finish;
    report_begin(&job.report);
    return reporting_close(&job.report, job_run(&job, pipeline));
}
