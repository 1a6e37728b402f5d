#include "command/reporting.h"

#include "base/cancel.h"
#include "terminal/console.h"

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

static bool start(struct task *task)
{
    const struct reporting_steps *steps = job_of(task)->steps;
    job_init_source(task);
    task->source.scope.reads_answers = steps->reads_answers;
    return job_probe_source(task) && source_open(&task->source, &task->error);
}

static void emit(const struct task *task, struct record record)
{
    struct job *job = job_of(task);
    record.command = job->options->command->name;
    record.source = task->source.scope.label;
    report_write(&job->report, &record);
}

static void describe(const struct task *task, const struct dataset *dataset, size_t test,
                     struct finding *finding)
{
    const struct reporting_steps *steps = job_of(task)->steps;
    finding_clear(finding);
    steps->describe(task, dataset, test, finding);
}

/* Returns how many tests repeat another. */
static size_t count_tests(const struct task *task, const struct dataset *dataset,
                          struct counts *counts)
{
    size_t duplicates = 0;
    for (size_t i = 0; i < dataset->tests.count; i++) {
        struct finding finding;
        describe(task, dataset, i, &finding);
        counts_add_test(counts, finding.problem, finding.fault.kind != FAULT_NONE);
        if (finding.tally)
            survey_add(&counts->problems[problem_index(finding.problem)].survey, finding.problem,
                       finding.tally);
        duplicates += finding.same_as != NULL;
    }
    return duplicates;
}

static void report_tests(const struct task *task, const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count && console_check_output(); i++) {
        struct finding finding;
        struct finding_record out;
        describe(task, dataset, i, &finding);
        finding_to_record(&finding, dataset, dataset_test(dataset, i), &out);
        emit(task, out.record);
    }
}

static void report_duplicates(const struct task *task, const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++) {
        struct finding finding;
        describe(task, dataset, i, &finding);
        if (finding.same_as)
            emit(task, (struct record){.type = RECORD_DUPLICATE,
                                       .duplicate = {dataset_test(dataset, i)->input->name,
                                                     finding.same_as->name}});
    }
}

static void report_warnings(const struct task *task, const struct dataset *dataset)
{
    const struct warning *warnings = dataset->warnings.kinds.items;
    for (size_t i = 0; i < dataset->warnings.kinds.count; i++) {
        char text[ERROR_BYTES];
        warning_text(&warnings[i], text);
        emit(task, (struct record){
                       .type = RECORD_WARNING,
                       .warning = {warnings[i].kind, warnings[i].file, text, warnings[i].count}});
    }
}

static void report_source(const struct task *task, const struct dataset *dataset,
                          struct counts *counts)
{
    size_t duplicates = count_tests(task, dataset, counts);
    emit(task, (struct record){.type = RECORD_START, .counts = counts});
    report_tests(task, dataset);
    if (duplicates > 0)
        report_duplicates(task, dataset);
    report_warnings(task, dataset);
    job_warn(task, dataset, counts);
    emit(task, (struct record){.type = RECORD_SUMMARY, .counts = counts});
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
        report_source(task, &dataset, &counts);
    else
        emit(task, (struct record){.type = RECORD_ERROR, .error = task->error.text});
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
    enum status status = job_run(&job, pipeline);
    /* Left open, an unfinished report fails in its reader too. */
    if (!cancel_requested())
        report_end(&job.report);
    return status;
}
