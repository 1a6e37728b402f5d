#include "command/job.h"

#include "base/cancel.h"
#include "dataset/loose.h"
#include "naming/name.h"
#include "report/prose.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <unistd.h>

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
    pipeline.threads = (unsigned)options->jobs;
    pipeline.slot_bytes = (size_t)options->slot_bytes;
    pipeline.parse.problem = options->problem;

    /* An ordered pipeline prints answers, which a bar would garble wherever they are shown. */
    bool shows_answers = pipeline.ordered && isatty(STDOUT_FILENO);
    if (!options->quiet && !shows_answers && console_is_terminal(STDERR_FILENO))
        progress_start(&job->progress, options->command->operands ? &options->sources : NULL);
    struct error error = {0};
    bool ok = pipeline_run(&pipeline, &error);
    progress_stop(&job->progress);
    if (!ok) {
        console_say("%s", error.text);
        cancel_request();
    }
    return cancel_requested() ? STATUS_FAILED : job->status;
}

void job_init_source(struct task *task)
{
    struct job *job = job_of(task);
    source_init(&task->source, job->options->sources.items[task->index]);
    task->source.scope.meter = job->progress.shown ? &job->progress.read : NULL;
}

bool job_probe_source(struct task *task)
{
    struct job *job = job_of(task);
    if (job->options->lost)
        return error_set(&task->error, "%s", job->options->lost);
    if (!source_probe(&task->source, &task->error))
        return false;
    if (task->source.is_directory)
        progress_add_work(&job->progress, task->source.size);
    return true;
}

static void mention_skipped(const struct options *options, const struct dataset *dataset)
{
    const char *label = dataset->source->scope.label;
    for (size_t i = 0; !options->quiet && i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (dataset_uses(dataset, member))
            continue;
        if (member->name[name_without_archive(member->name)] && !strstr(member->name, "__MACOSX/"))
            console_say("%s:%s: warning: an archive within a source is not opened", label,
                        member->name);
        else if (options->verbose)
            console_say("%s:%s: skipped", label, member->name);
    }
}

static bool has_input(const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++)
        if (dataset_test(dataset, i)->input)
            return true;
    return false;
}

bool job_form_dataset(struct task *task, struct dataset *dataset)
{
    struct error *error = &task->error;
    *dataset = (struct dataset){0};
    if (error_is_set(error) || !console_flush_output())
        return false;
    if (!dataset_begin(dataset, &task->source, error) || !loose_add_tests(dataset, error))
        return false;
    mention_skipped(job_of(task)->options, dataset);
    if (has_input(dataset))
        return true;
    /* A link that leads nowhere may be why. */
    job_warn(task, dataset, &(struct counts){0});
    return error_set(error,
                     "no tests found: no file is named like an input, such as 1.in (-v lists "
                     "the skipped files)");
}

void job_want(struct task *task, const struct dataset *dataset, const struct member *member,
              unsigned uses)
{
    const struct member *content = dataset_content(dataset, member);
    if (!content || member_has_bad_name(member))
        return;
    struct reading *reading = reading_of(&task->readings, content);
    if (!(reading->fault && (uses & USE_PARSE)))
        reading->wanted |= (uint16_t)uses;
}

/* Without a dataset, only the inputs are known to count. */
static bool is_used(const void *context, const struct member *member)
{
    const struct dataset *dataset = context;
    return dataset->parts && dataset_uses(dataset, member);
}

bool job_check_source(struct task *task, const struct dataset *dataset)
{
    if (dataset->warnings.ran_out_of_memory)
        error_memory(&task->error);
    if (cancel_check(&task->error))
        source_check_unchanged(&task->source, (struct member_filter){is_used, dataset},
                               &task->error);
    return !error_is_set(&task->error);
}

const struct reading *job_reading(const struct task *task, const struct dataset *dataset,
                                  const struct member *member)
{
    const struct member *content = dataset_content(dataset, member);
    return content ? reading_of(&task->readings, content) : NULL;
}

bool job_find_fault(const struct task *task, const struct dataset *dataset,
                    const struct member *member, unsigned uses, struct fault *fault)
{
    if (fault_of_member(dataset, member, fault))
        return true;
    const struct reading *reading = job_reading(task, dataset, member);
    if ((uses & USE_PARSE) && reading->fault) {
        fault_set(fault, task->pipeline->parse.strict ? FAULT_INVALID : FAULT_MALFORMED, member,
                  "%s", reading->fault->message);
        fault->line = reading->fault->line;
        return true;
    }
    if (uses & ~reading->uses)
        return fault_set(fault, FAULT_NO_CONTENT, member, LINK_FROM_PIPE);
    return false;
}

void job_warn(const struct task *task, const struct dataset *dataset, struct counts *counts)
{
    for (size_t i = 0; i < dataset->members.count; i++)
        counts->skipped += !dataset_uses(dataset, dataset_member(dataset, i));
    const struct warning *warnings = dataset->warnings.kinds.items;
    counts->warnings = dataset->warnings.kinds.count;
    for (size_t i = 0; i < counts->warnings; i++) {
        char text[ERROR_BYTES];
        warning_text(&warnings[i], text);
        const char *file = warnings[i].file;
        console_say("%s%s%s: warning: %s", task->source.scope.label, file ? ":" : "",
                    file ? file : "", text);
    }
}

enum status status_of_counts(const struct counts *counts, bool strict)
{
    return counts->total.failed > 0 || (strict && counts->warnings > 0) ? STATUS_BAD_DATA
                                                                        : STATUS_OK;
}

void job_conclude(struct task *task, const struct counts *counts, const char *passed)
{
    struct job *job = job_of(task);
    const struct source *source = &task->source;
    progress_finish_source(&job->progress, source->size);
    /* Whoever cancelled the run says why. */
    if (!console_flush_output() || cancel_requested())
        return;
    if (error_is_set(&task->error)) {
        console_say("%s: %s", source->scope.label, task->error.text);
        job->status = STATUS_FAILED;
        return;
    }
    job->status = status_worse(job->status, status_of_counts(counts, job->options->strict));
    if (!passed || source->root->type->is_lone_file)
        return;
    if (counts->total.failed > 0 || !job->options->quiet)
        console_say("%s: %" PRIu64 " %s, %" PRIu64 " failed, %" PRIu64 " skipped",
                    source->scope.label, counts->total.passed, passed, counts->total.failed,
                    counts->skipped);
}
