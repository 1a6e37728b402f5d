#include "engine/engine.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/escape.h"
#include "base/path.h"
#include "engine/destination.h"
#include "engine/forming.h"
#include "engine/known.h"
#include "engine/programs.h"
#include "engine/reporting.h"
#include "engine/unused_files.h"
#include "engine/verification.h"
#include "pipeline/threads/pipeline.h"
#include "report/terminal/console.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The most sources whose programs run at once.  Each holds its dataset and some descriptors. */
enum { WAITING_LIMIT = 32 };

struct engine {
    const struct settings *settings;
    const struct command_hooks *hooks;
    const void *options;
    struct progress progress;
    struct program_runner runner;
    struct error error; /* keeps every source from being checked */

    /* These belong to the pipeline's `finish` and `end` callbacks, which never run at once. */
    struct report report;
    struct known_findings known;
    enum status status;
    struct job *waiting[WAITING_LIMIT]; /* that have been read and not yet reported, in order */
    size_t waiting_count;
};

static bool claim_destination(struct job *job, const struct command_hooks *hooks)
{
    const struct settings *settings = job->settings;
    struct result *result = &job->result;
    *result =
        (struct result){.path = *job->destination && !settings->dry_run ? job->destination : NULL,
                        .threads = (unsigned)settings->jobs,
                        .force = settings->force,
                        .is_stamped = hooks->is_stamped};
    if (settings->writes_manifest ||
        (settings->output && !hooks->is_stamped && !settings->is_class &&
         path_has_suffix(settings->output, ".xml")))
        result->format.layout = PACK_RAW;
    else if (settings->output)
        result->format = pack_format_of(settings->output);
    return result_claim(result, job->error);
}

static void describe_source(const struct job *job, const struct command_hooks *hooks,
                            struct source *source)
{
    const struct settings *settings = job->settings;
    source_init(source, settings->sources.items[job->task->index]);
    source->recipe = settings->recipe.problem ? &settings->recipe : NULL;
    source->scope.keeps_attributes = hooks->needs_files;
    source->scope.is_compared = hooks->takes_pair;
    source->scope.is_converted = hooks->copies_files;
    source->needs_rereading = hooks->needs_files || settings->run || settings->tolerance > 0;
    source->scope.programs = settings->run ? PROGRAMS_RUN : hooks->programs;
    if (settings->search_seconds > 0)
        source->scope.programs = PROGRAMS_SEARCHED;
    /* Programs and copies must not get the user's other files through a link in someone else's
     * data. */
    if (settings->run || settings->solutions.count > 0 || hooks->copies_files)
        source->scope.link_folders = &settings->link_folders;
    source->scope.hashes_all = settings->manifest || settings->writes_manifest;
    source->scope.lists_all = source->scope.hashes_all || hooks->takes_pair;
    source->excluded = settings->manifest;
    source->scope.selection = &settings->selection;
    source->scope.splitter = job->task->splitter;
    source->scope.meter = job->progress->shown ? &job->progress->read : NULL;
    source->scope.reads_answers = hooks->reads_answers || hooks->takes_pair;
    source->scope.checks_digests =
        hooks->reads_answers && !hooks->skips_digests && !settings->no_checksums;
}

/* The pipeline calls this before it reads a source.  Returns false if it is not to be read. */
static bool start(struct task *task)
{
    struct engine *engine = task->pipeline->context;
    const struct settings *settings = engine->settings;
    const struct command_hooks *hooks = engine->hooks;
    struct job *job = job_of(task);
    struct source *source = &task->source;
    *job = (struct job){.settings = settings,
                        .options = engine->options,
                        .progress = &engine->progress,
                        .report = &engine->report,
                        .known = &engine->known,
                        .builder = &engine->runner.builder,
                        .task = task,
                        .dataset = &job->own_dataset,
                        .error = &task->error,
                        .oracles = {.task = task, .is_overruled = settings->compare != NULL},
                        .accounts_for_files = hooks->reads_answers || hooks->has_report,
                        .store = STORE_EMPTY,
                        .fetcher = {.dataset = &job->own_dataset, .kept = &job->store},
                        .state = job + 1};
    task->dataset = job->dataset;
    known_watch_warnings(job);
    describe_source(job, hooks, source);
    if (settings->output || settings->output_dir) {
        source->excluded = job->destination;
        if (!destination_of(settings, source->scope.path, job->destination, job->error))
            return false;
    }
    if (settings->lost)
        return error_set(job->error, "%s", settings->lost);
    if (error_is_set(&engine->error))
        return error_copy(job->error, &engine->error);
    if (!source_probe(source, job->error))
        return false;
    if (source->is_directory)
        progress_add_work(job->progress, source->size);
    return claim_destination(job, hooks) && (!hooks->prepare || hooks->prepare(job)) &&
           !job->is_skipped && result_begin(&job->result, job->error) &&
           source_open(source, job->error);
}

/* Without a dataset, only the inputs are known to count. */
static bool is_used(const void *context, const struct member *member)
{
    const struct dataset *dataset = context;
    if (member->container->scope->lists_all && member->kind == MEMBER_FILE &&
        !member->container->outer && member->purpose != PURPOSE_LEFT_OUT)
        return true;
    if (member->purpose == PURPOSE_MANIFEST)
        return member->container->scope->checks_digests;
    return dataset->parts &&
           (dataset_uses(dataset, member) || dataset->parts[member->id] == PART_CONFIGURATION ||
            dataset->parts[member->id] == PART_PROGRAM);
}

/* Asked even after an error, since a source that is being written looks damaged. */
static bool check_unchanged(struct job *job, bool warns)
{
    if (!cancel_check(job->error))
        return false;
    if (!error_is_set(job->error) && warns)
        unused_files_warn(job);
    if (dataset_is_whole(job->dataset, job->error))
        source_check_unchanged(&job->task->source, (struct member_filter){is_used, job->dataset},
                               job->error);
    return !error_is_set(job->error);
}

static void free_job(struct job *job, const struct command_hooks *hooks)
{
    if (hooks->release)
        hooks->release(job);
    free(job->is_known_test);
    verification_free(&job->verification);
    oracles_free(&job->oracles);
    program_results_free(&job->programs);
    fetcher_free(&job->fetcher);
    strings_free(&job->overwritten);
    store_free(&job->store);
    dataset_free(job->dataset);
    pipeline_free_task(job->task);
}

/* Ends a source's output, and adds its exit status to the run's. */
static void conclude(struct engine *engine, struct job *job)
{
    result_release(&job->result);
    progress_finish_source(job->progress, job->task->source.size);
    if (!error_is_set(job->error))
        known_finish_source(job);
    enum status status = reporting_conclude(job, job->is_skipped ? NULL : engine->hooks->passed);
    engine->status = status_worse(engine->status, status);
}

static void say_skipped_files(const struct job *job)
{
    const struct dataset *dataset = job->dataset;
    for (size_t i = 0; job->settings->verbose && job->is_formed && i < dataset->members.count; i++)
        if (is_skipped_file(dataset, dataset_member(dataset, i)))
            console_say("%s:%s: skipped", job->task->source.scope.label,
                        dataset_member(dataset, i)->name);
}

/* The warnings may say why there are none. */
static void fail_for_no_tests(struct job *job)
{
    unused_files_warn(job);
    reporting_warn(job, false);
    error_set(job->error, "no tests found: no file is named like an input, such as 1.in (-v lists "
                          "the skipped files)");
}

/* Stage 2, and the start of stage 3. */
static void begin_checking(struct engine *engine, struct job *job)
{
    const struct command_hooks *hooks = engine->hooks;
    if (hooks->reads_answers &&
        !verification_run(job, job->settings->is_other ? TRUST_ALL : hooks->trust))
        return;
    if (hooks->before_programs && !hooks->before_programs(job))
        return;
    if (hooks->products)
        programs_start(&engine->runner, job, hooks->products);
}

/* The end of stage 3, and stages 4 and 5. */
static void complete(struct engine *engine, struct job *job)
{
    const struct command_hooks *hooks = engine->hooks;
    while (hooks->while_programs_run && !programs_wait_briefly(&engine->runner, job))
        hooks->while_programs_run(job);
    programs_finish(&engine->runner, job);
    if (job->settings->baseline || job->settings->new_baseline)
        verification_separate_checksums(job);
    say_skipped_files(job);
    if (job->is_formed && !forming_found_tests(job))
        fail_for_no_tests(job);
    if (job->is_formed && !error_is_set(job->error) && hooks->examine)
        hooks->examine(job);
    if (job->is_skipped || check_unchanged(job, true))
        hooks->deliver(job);
    conclude(engine, job);
    free_job(job, hooks);
}

/* Completes the oldest waiting jobs until at most `keep` are left, and after that those whose
 * programs are done. */
static void complete_waiting(struct engine *engine, size_t keep)
{
    while (engine->waiting_count > keep ||
           (engine->waiting_count > 0 && programs_are_done(&engine->runner, engine->waiting[0]))) {
        struct job *job = engine->waiting[0];
        memmove(engine->waiting, engine->waiting + 1,
                --engine->waiting_count * sizeof(struct job *));
        complete(engine, job);
    }
}

/* For a command that takes a pair.  The first job waits for the second, and if either fails, the
 * other is only dropped. */
static void finish_one_of_pair(struct engine *engine, struct job *job)
{
    say_skipped_files(job);
    if (job->task->index == 0 && job->is_formed) {
        engine->waiting[engine->waiting_count++] = job;
        return;
    }
    struct job *earlier = job->earlier = engine->waiting_count > 0 ? engine->waiting[0] : NULL;
    if (job->is_formed && earlier)
        engine->hooks->examine(job);
    bool is_sound = check_unchanged(job, false);
    if (earlier && check_unchanged(earlier, false) && is_sound)
        engine->hooks->deliver(job);
    if (earlier)
        conclude(engine, earlier);
    conclude(engine, job);
    free_job(job, engine->hooks);
}

/* The pipeline calls this once it has read a source, or has failed to. */
static void finish(struct task *task)
{
    struct engine *engine = task->pipeline->context;
    struct job *job = job_of(task);
    job->is_formed = !job->is_skipped && !error_is_set(job->error) && console_flush_output() &&
                     forming_run(job, engine->hooks->copies_files);
    if (engine->hooks->takes_pair) {
        finish_one_of_pair(engine, job);
        return;
    }
    if (job->is_formed && forming_found_tests(job))
        begin_checking(engine, job);

    /* The next sources are read meanwhile, so that their programs can keep the other threads busy.
     * With one thread, nothing waits. */
    engine->waiting[engine->waiting_count++] = job;
    complete_waiting(engine, size_min(2 * ((size_t)engine->settings->jobs - 1), WAITING_LIMIT - 1));
}

/* The pipeline calls this after the last source. */
static void end(void *context)
{
    struct engine *engine = context;
    if (!engine->hooks->takes_pair)
        complete_waiting(engine, 0);
    else if (engine->waiting_count > 0)
        free_job(engine->waiting[0], engine->hooks);
}

static enum status run_pipeline(struct engine *engine)
{
    const struct settings *settings = engine->settings;
    const struct command_hooks *hooks = engine->hooks;
    struct pipeline pipeline = {.context = engine,
                                .sources = settings->sources.count,
                                .threads = (unsigned)settings->jobs,
                                .slot_bytes = (size_t)settings->slot_bytes,
                                .piece_bytes = (size_t)settings->piece_bytes,
                                .problem = settings->problem,
                                .ordered = hooks->prints_answers,
                                .consumer = hooks->consumer ? *hooks->consumer : reduce_consumer,
                                .task_state_bytes = sizeof(struct job) + hooks->state_bytes,
                                .start = start,
                                .uses = hooks->uses ? hooks->uses : reduce_uses,
                                .finish = finish,
                                .end = end};

    /* A progress bar would garble answers that are printed to the same terminal. */
    if (!settings->quiet && !(hooks->prints_answers && isatty(STDOUT_FILENO)) &&
        console_is_terminal(STDERR_FILENO))
        progress_start(&engine->progress, settings->recipe.problem ? NULL : &settings->sources);
    pipeline_run(&pipeline);
    progress_stop(&engine->progress);
    return cancel_requested() ? STATUS_FAILED : engine->status;
}

/* A baseline that cannot be written fails the run, and so appears in its report. */
static enum status finish_baselines(struct engine *engine)
{
    struct error error = {0};
    if (cancel_requested() || known_finish(&engine->known, &error))
        return STATUS_OK;
    report_write(&engine->report, &(struct record){.type = RECORD_ERROR,
                                                   .command = engine->settings->command,
                                                   .source = engine->settings->new_baseline,
                                                   .error.message = error.text});
    console_say("%s", error.text);
    return STATUS_FAILED;
}

static enum status run_with_report(struct engine *engine)
{
    if (!engine->hooks->has_report)
        return run_pipeline(engine);
    reporting_open(&engine->report, engine->settings);
    enum status status = run_pipeline(engine);
    status = status_worse(status, finish_baselines(engine));
    return reporting_close(&engine->report, status);
}

static void list_sources(const struct settings *settings)
{
    for (size_t i = 0; !settings->quiet && i < settings->sources.count; i++) {
        escape_print(console_out, ESCAPE_TEXT, settings->sources.items[i]);
        fputc('\n', console_out);
    }
}

enum status engine_run(const struct settings *settings, const struct command_hooks *hooks,
                       const void *options)
{
    bool has_destination = settings->output || settings->output_dir;
    if (has_destination && !destination_prepare(settings, hooks->is_stamped))
        return STATUS_FAILED;
    if (settings->dry_run && !hooks->needs_files) {
        list_sources(settings);
        return STATUS_OK;
    }
    if (has_destination || hooks->needs_files || settings->run || settings->new_baseline)
        process_catch_signals();

    struct engine engine = {.settings = settings, .hooks = hooks, .options = options};
    known_open(&engine.known, settings, &engine.error);
    if (hooks->products)
        program_runner_open(&engine.runner, settings, &engine.error);
    else if (hooks->programs == PROGRAMS_LISTED && !hooks->takes_pair)
        program_runner_open_languages(&engine.runner, settings, &engine.error);
    enum status status = run_with_report(&engine);
    program_runner_close(&engine.runner, settings);
    known_close(&engine.known);
    return status;
}
