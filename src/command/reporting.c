#include "command/reporting.h"

#include "base/cancel.h"
#include "check/evidence.h"
#include "terminal/console.h"

#include <stdlib.h>
#include <unistd.h>

enum status reporting_run(struct job *job, struct pipeline pipeline)
{
    const struct options *options = job->options;
    const struct report_format *format = options->dry_run ? &report_text : options->report;
    const char *no_colour = getenv("NO_COLOR");
    job->report =
        (struct report){.out = console_out,
                        .validating = options->command == VALIDATE,
                        .quiet = options->quiet,
                        .verbose = options->verbose,
                        .colour = console_is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour)};
    if (format->begin)
        format->begin(&job->report);
    enum status status = job_run(job, pipeline);
    /* Left open, an unfinished report fails in its reader too. */
    if (format->end && !cancel_requested())
        format->end(&job->report);
    return status;
}

bool reporting_start(void *context, struct run *run)
{
    struct job *job = context;
    job_name_source(job, run,
                    (struct source_options){.with_answers = job->options->command == VERIFY,
                                            .shares_results = true});
    return job_probe_source(job, run) && source_open(&run->source, &run->error);
}

static void report_tests(struct job *job, struct source *source, const struct summary *summary)
{
    const struct report_format *format = job->options->report;
    struct evidence evidence = {0};
    struct error excuse = {0};
    bool has_evidence = evidence_gather(&evidence, source, &excuse);
    error_set(&excuse, EVIDENCE_CHANGED);

    console_hold();
    if (format->begin_source)
        format->begin_source(&job->report, summary);
    for (size_t i = 0; i < source->catalog.count && console_check_output(); i++) {
        struct member *member = source->catalog.members[i];
        struct finding finding;
        struct difference difference;
        if (!finding_of(source, member, &finding))
            continue;
        if (finding.fault == FAULT_MISMATCH) {
            bool shown = has_evidence && evidence_show(&evidence, source, member,
                                                       job->options->compare, &difference);
            finding_explain(&finding, shown ? &difference : NULL, excuse.text);
        }
        format->test(&job->report, summary, &finding);
    }
    format->end_source(&job->report, summary);
    console_flush_output();
    console_release();
    evidence_free(&evidence);
}

void reporting_finish(struct job *job, struct run *run, const struct survey *survey)
{
    const struct report_format *format = job->options->report;
    struct summary summary;
    if (job_summarise(job, run, &summary)) {
        summary.survey = survey;
        report_tests(job, &run->source, &summary);
    } else if (format->failed_source) {
        console_hold();
        format->failed_source(&job->report, run->source.label, run->error.text);
        console_release();
    }
    job_conclude(job, run, &summary, "passed");
}
