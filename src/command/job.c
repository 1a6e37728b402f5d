#include "command/job.h"

#include "base/cancel.h"
#include "naming/name.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static void worsen(struct job *job, enum status status)
{
    if (status > job->status)
        job->status = status;
}

static enum status list_sources(const struct options *options)
{
    for (size_t i = 0; !options->quiet && i < options->sources.count; i++) {
        escape_print(console_out, ESCAPE_TEXT, options->sources.items[i]);
        fputc('\n', console_out);
    }
    return STATUS_OK;
}

enum status job_run(struct job *job, struct pipeline pipeline)
{
    const struct options *options = job->options;
    if (options->dry_run)
        return list_sources(options);
    pipeline.context = job;
    pipeline.sources = options->sources.count;
    pipeline.threads = options->jobs;
    pipeline.slot_bytes = options->slot_bytes;
    pipeline.parse.problem = options->problem;

    /* An ordered pipeline prints answers, which a bar would garble wherever they are shown. */
    bool shows_answers = pipeline.ordered && isatty(STDOUT_FILENO);
    if (!options->quiet && !shows_answers && console_is_terminal(STDERR_FILENO))
        progress_start(&job->progress, options->command == GENERATE ? NULL : &options->sources);
    struct error error = {0};
    bool ok = pipeline_run(&pipeline, &error);
    progress_stop(&job->progress);
    if (!ok) {
        console_say("%s", error.text);
        cancel_request();
    }
    return cancel_requested() ? STATUS_FAILED : job->status;
}

void job_name_source(struct job *job, struct run *run, struct source_options options)
{
    options.meter = job->progress.shown ? &job->progress.read : NULL;
    source_init(&run->source, job->options->sources.items[run->index], options);
}

bool job_probe_source(struct job *job, struct run *run)
{
    if (job->options->lost)
        return error_set(&run->error, "%s", job->options->lost);
    bool ok = source_probe(&run->source, &run->error);
    progress_probed(&job->progress, &run->source);
    return ok;
}

static void mention_skipped(const struct options *options, const struct source *source)
{
    for (size_t i = 0; !options->quiet && i < source->catalog.count; i++) {
        const struct member *member = source->catalog.members[i];
        if (member->role != ROLE_OTHER)
            continue;
        if (member->name[name_without_archive(member->name)] && !strstr(member->name, "__MACOSX/"))
            console_say("%s:%s: warning: an archive within a source is not opened", source->label,
                        member->name);
        else if (options->verbose)
            console_say("%s:%s: skipped", source->label, member->name);
    }
}

bool job_summarise(struct job *job, struct run *run, struct summary *summary)
{
    if (error_is_set(&run->error) || (job->options->command == SOLVE && !console_flush_output()))
        return false;
    mention_skipped(job->options, &run->source);
    return summary_of(&run->source, summary, &run->error);
}

void job_conclude(struct job *job, struct run *run, const struct summary *summary,
                  const char *passed)
{
    const struct source *source = &run->source;
    progress_finished(&job->progress, source);
    /* Whoever cancelled the run says why. */
    if (!console_flush_output() || cancel_requested())
        return;
    if (error_is_set(&run->error)) {
        console_say("%s: %s", source->label, run->error.text);
        worsen(job, STATUS_FAILED);
    } else if (summary) {
        bool clean = summary->total.failed == 0;
        worsen(job, clean ? STATUS_OK : STATUS_BAD_DATA);
        if (source->kind != SOURCE_SINGLE && !(clean && job->options->quiet))
            console_say("%s: %" PRIu64 " %s, %" PRIu64 " failed, %" PRIu64 " skipped",
                        source->label, summary->total.passed, passed, summary->total.failed,
                        summary->skipped);
    }
}
