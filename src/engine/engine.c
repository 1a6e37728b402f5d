#include "engine/engine.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/escape.h"
#include "base/path.h"
#include "engine/destination.h"
#include "engine/reporting.h"
#include "engine/unused_files.h"
#include "engine/verification.h"
#include "package/formats/folders.h"
#include "package/formats/manifests.h"
#include "package/formats/packages.h"
#include "package/model/aliases.h"
#include "package/model/loose.h"
#include "pipeline/read/stream/sniff.h"
#include "pipeline/threads/pipeline.h"
#include "report/terminal/console.h"
#include "run/build/builder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct engine {
    const struct settings *settings;
    const struct command_hooks *steps;
    const void *options;
    struct progress progress;
    struct program_builder *builder; /* or NULL */
    struct error builder_error;      /* which is every source's */
    /* These belong to the pipeline's finish callback. */
    struct report report;
    enum status status;
    struct job *held; /* the first of a pair, until the second is done */
};

static bool claim_destination(struct job *job, const struct command_hooks *steps)
{
    const struct settings *settings = job->settings;
    struct result *result = &job->result;
    *result =
        (struct result){.path = *job->destination && !settings->dry_run ? job->destination : NULL,
                        .threads = (unsigned)settings->jobs,
                        .force = settings->force,
                        .is_stamped = steps->is_stamped};
    if (settings->writes_manifest ||
        (settings->output && !steps->is_stamped && path_has_suffix(settings->output, ".xml")))
        result->format.layout = PACK_RAW;
    else if (settings->output)
        result->format = pack_format_of(settings->output);
    return result_claim(result, job->error);
}

static void describe_source(const struct job *job, const struct command_hooks *steps,
                            struct source *source)
{
    const struct settings *settings = job->settings;
    source_init(source, settings->sources.items[job->task->index]);
    source->recipe = settings->recipe.problem ? &settings->recipe : NULL;
    source->scope.keeps_attributes = steps->needs_files;
    source->scope.is_compared = steps->takes_pair;
    source->needs_rereading = steps->needs_files || settings->run || settings->tolerance > 0;
    source->scope.programs = settings->run ? PROGRAMS_RUN : steps->programs;
    /* Programs and copies must not get the user's other files through a stranger's link. */
    if (settings->run || settings->solutions.count > 0 || steps->copies_files)
        source->scope.link_folders = &settings->link_folders;
    source->scope.hashes_all = settings->manifest || settings->writes_manifest;
    source->scope.lists_all = source->scope.hashes_all || steps->takes_pair;
    source->excluded = settings->manifest;
    source->scope.selection = &settings->selection;
    source->scope.splitter = job->task->splitter;
    source->scope.meter = job->progress->shown ? &job->progress->read : NULL;
    source->scope.reads_answers = steps->reads_answers || steps->takes_pair;
    source->scope.checks_digests =
        steps->reads_answers && !steps->skips_digests && !settings->no_checksums;
}

/* Returns true if the pipeline is to read the source. */
static bool start(struct task *task)
{
    struct engine *engine = task->pipeline->context;
    const struct settings *settings = engine->settings;
    const struct command_hooks *steps = engine->steps;
    struct job *job = job_of(task);
    struct source *source = &task->source;
    *job = (struct job){.settings = settings,
                        .options = engine->options,
                        .progress = &engine->progress,
                        .report = &engine->report,
                        .builder = engine->builder,
                        .task = task,
                        .dataset = &job->own_dataset,
                        .error = &task->error,
                        .oracles = {.task = task, .is_overruled = settings->compare != NULL},
                        .accounts_for_files = steps->reads_answers || steps->has_report,
                        .spool = SPOOL_EMPTY,
                        .state = job + 1};
    task->dataset = job->dataset;
    describe_source(job, steps, source);
    if (settings->output || settings->output_dir) {
        source->excluded = job->destination;
        if (!destination_of(settings, source->scope.path, job->destination, job->error))
            return false;
    }
    if (settings->lost)
        return error_set(job->error, "%s", settings->lost);
    if (error_is_set(&engine->builder_error))
        return error_copy(job->error, &engine->builder_error);
    if (!source_probe(source, job->error))
        return false;
    if (source->is_directory)
        progress_add_work(job->progress, source->size);
    return claim_destination(job, steps) && (!steps->prepare || steps->prepare(job)) &&
           !job->is_skipped && result_begin(&job->result, job->error) &&
           source_open(source, job->error);
}

/* A file that is given as a bundle, or that is plainly something else, is not a malformed test. */
static bool check_lone_file(struct task *task)
{
    const struct container *root = task->source.root;
    const struct reading *reading = reading_of(&task->readings, catalog_member(&root->catalog, 0));
    const char *path = task->source.scope.path;
    size_t unpacked_length = root->is_compressed ? name_without_compression(path) : strlen(path);
    bool is_named_as_archive = name_without_archive(path) < unpacked_length;
    if (!reading->fault || reading->has_items || !(reading->placeholder || is_named_as_archive))
        return true;
    return error_set(&task->error, "%s", placeholder_text(reading->placeholder));
}

/* Configuration and manifests are kept as they pass, unless they are links to files of other names.
 */
static bool keep_linked_texts(struct task *task)
{
    const struct dataset *dataset = task->dataset;
    for (size_t i = 0; dataset->links && i < dataset->members.count; i++)
        if (task_base_uses(task, dataset_member(dataset, i)) & USE_KEEP)
            task_want(task, dataset_member(dataset, i), USE_KEEP | USE_CONTENT);
    return !dataset->links || pipeline_read_wanted(task);
}

/* A package whose solutions will be run is not guessed to be ours, unless its answers show that. */
static void note_programs(const struct settings *settings, struct package *package)
{
    for (const struct program *program = package->programs; program; program = program->next)
        package->is_self_checking |= program->is_accepted;
    for (size_t role = 0; role < PROGRAM_ROLES; role++)
        package->is_self_checking |= settings->named[role] != NULL;
    if (settings->named[PROGRAM_INTERACTOR] ||
        (settings->named[PROGRAM_CHECKER] && !package->own_checker))
        package->own_checker = settings->named[PROGRAM_INTERACTOR] ? "interactor" : "checker";
}

static bool form_dataset(struct job *job)
{
    struct task *task = job->task;
    struct dataset *dataset = job->dataset;
    struct error *error = job->error;
    if (error_is_set(error) || !console_flush_output() ||
        (task->source.root->type->is_lone_file && !check_lone_file(task)))
        return false;
    if (!dataset_begin(dataset, &task->source, error) || !aliases_add(dataset, error) ||
        !keep_linked_texts(task) || !packages_add(dataset, error) ||
        !loose_add_tests(dataset, error) ||
        (job->settings->is_class && !folders_add(dataset, error)))
        return false;
    if (!readings_reserve(&task->readings, task->source.scope.members))
        return error_memory(error);
    dataset_overrule(dataset, job->settings->compare, job->settings->tolerance);
    for (size_t i = 0; job->settings->run && i < dataset->packages.count; i++)
        note_programs(job->settings, dataset_package(dataset, i));
    for (size_t i = 0; job->settings->verbose && i < dataset->members.count; i++)
        if (is_skipped_file(dataset, dataset_member(dataset, i)))
            console_say("%s:%s: skipped", task->source.scope.label,
                        dataset_member(dataset, i)->name);

    if (job->settings->manifest && !manifests_hold(dataset, job->settings->manifest, error))
        return false;
    const struct command_hooks *steps = ((const struct engine *)task->pipeline->context)->steps;
    outside_links_report(dataset, steps->copies_files);
    bool has_content = dataset->defects.count > 0 || steps->takes_pair;
    for (size_t i = 0; !has_content && i < dataset->tests.count; i++)
        has_content = dataset_test(dataset, i)->input != NULL;
    if (has_content)
        return !task->source.scope.checks_digests || manifests_add(dataset, error);
    /* The warnings may say why. */
    unused_files_warn(job);
    reporting_warn(job, false);
    return error_set(error, "no tests found: no file is named like an input, such as 1.in (-v "
                            "lists the skipped files)");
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

static void free_job(struct job *job, const struct command_hooks *steps)
{
    if (steps->release)
        steps->release(job);
    verification_free(&job->verification);
    oracles_free(&job->oracles);
    free(job->fetched.held);
    strings_free(&job->overwritten);
    spool_free(&job->spool);
    dataset_free(job->dataset);
}

static void conclude(struct engine *engine, struct job *job)
{
    result_release(&job->result);
    progress_finish_source(job->progress, job->task->source.size);
    engine->status = status_worse(
        engine->status, reporting_conclude(job, job->is_skipped ? NULL : engine->steps->passed));
}

/* If either fails, the other is only dropped. */
static void finish_pair(struct engine *engine, struct job *job, bool is_formed)
{
    struct job *earlier = job->earlier = engine->held;
    if (job->task->index == 0 && is_formed) {
        job->task->is_held = true;
        engine->held = job;
        return;
    }
    if (is_formed && earlier)
        engine->steps->examine(job);
    bool is_sound = check_unchanged(job, false);
    if (earlier && check_unchanged(earlier, false) && is_sound)
        engine->steps->deliver(job);
    if (earlier)
        conclude(engine, earlier);
    conclude(engine, job);
    free_job(job, engine->steps);
}

/* Called once the pipeline has read the source, or has failed to. */
static void finish(struct task *task)
{
    struct engine *engine = task->pipeline->context;
    const struct command_hooks *steps = engine->steps;
    struct job *job = job_of(task);
    bool ok = !job->is_skipped && form_dataset(job);
    if (steps->takes_pair) {
        finish_pair(engine, job, ok);
        return;
    }
    if (ok && steps->reads_answers)
        ok = verification_run(job, job->settings->is_other ? TRUST_ALL : steps->trust);
    if (ok && steps->examine)
        steps->examine(job);
    if (job->is_skipped || check_unchanged(job, true))
        steps->deliver(job);
    conclude(engine, job);
    free_job(job, steps);
}

static enum status run_pipeline(struct engine *engine)
{
    const struct settings *settings = engine->settings;
    const struct command_hooks *steps = engine->steps;
    struct pipeline pipeline = {.context = engine,
                                .sources = settings->sources.count,
                                .threads = (unsigned)settings->jobs,
                                .slot_bytes = (size_t)settings->slot_bytes,
                                .piece_bytes = (size_t)settings->piece_bytes,
                                .problem = settings->problem,
                                .ordered = steps->prints_answers,
                                .consumer = steps->consumer ? *steps->consumer : reduce_consumer,
                                .task_state_bytes = sizeof(struct job) + steps->state_bytes,
                                .start = start,
                                .uses = steps->uses ? steps->uses : reduce_uses,
                                .finish = finish};

    /* A bar would garble answers wherever they are shown. */
    if (!settings->quiet && !(steps->prints_answers && isatty(STDOUT_FILENO)) &&
        console_is_terminal(STDERR_FILENO))
        progress_start(&engine->progress, settings->recipe.problem ? NULL : &settings->sources);
    struct error error = {0};
    bool ok = pipeline_run(&pipeline, &error);
    progress_stop(&engine->progress);
    if (engine->held) {
        free_job(engine->held, steps);
        pipeline_free_task(engine->held->task);
    }
    if (!ok) {
        console_say("%s", error.text);
        cancel_request();
    }
    return cancel_requested() ? STATUS_FAILED : engine->status;
}

/* No program is to see the user's own files. */
static bool open_builder(struct program_builder *builder, const struct settings *settings,
                         struct error *error)
{
    const struct strings *lists[] = {&settings->sources, &settings->solutions};
    const char *paths[] = {".", getenv("HOME"), settings->output, settings->output_dir,
                           settings->cache};
    bool ok = program_builder_open(builder, settings->languages, !settings->no_sandbox,
                                   (size_t)settings->jobs, error);
    /* Outside the sandbox a program can read any file, so no key could cover all that it has read.
     */
    if (settings->cache && settings->no_sandbox && !settings->quiet)
        console_say("--cache is not used with --no-sandbox, since programs can then read any file");
    if (ok && settings->cache && !settings->no_sandbox)
        ok = (builder->cache = cache_open(settings->cache,
                                          settings->cache_bytes ? settings->cache_bytes
                                                                : (uint64_t)CACHE_USUAL_MIB << 20,
                                          error)) != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(paths); i++)
        ok = !paths[i] || sandbox_hide(&builder->sandbox, paths[i], error);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; ok && j < lists[i]->count; j++)
            ok = sandbox_hide(&builder->sandbox, lists[i]->items[j], error);
    return ok;
}

static enum status run_reported(struct engine *engine)
{
    if (!engine->steps->has_report)
        return run_pipeline(engine);
    reporting_open(&engine->report, engine->settings);
    return reporting_close(&engine->report, run_pipeline(engine));
}

enum status engine_run(const struct settings *settings, const struct command_hooks *steps,
                       const void *options)
{
    bool has_destination = settings->output || settings->output_dir;
    if (has_destination && !destination_prepare(settings, steps->is_stamped))
        return STATUS_FAILED;
    if (settings->dry_run && !steps->needs_files) {
        for (size_t i = 0; !settings->quiet && i < settings->sources.count; i++) {
            escape_print(console_out, ESCAPE_TEXT, settings->sources.items[i]);
            fputc('\n', console_out);
        }
        return STATUS_OK;
    }
    if (has_destination || steps->needs_files || settings->run)
        process_catch_signals();
    struct engine engine = {.settings = settings, .steps = steps, .options = options};
    struct program_builder builder = {0};
    if (settings->run || settings->solutions.count > 0)
        open_builder(engine.builder = &builder, settings, &engine.builder_error);
    else if (steps->programs == PROGRAMS_LISTED &&
             !steps->takes_pair) /* for its table of languages alone */
        program_builder_open(engine.builder = &builder, settings->languages, false, 1,
                             &engine.builder_error);
    enum status status = run_reported(&engine);
    if (builder.cache && builder.cache->failure && !cancel_requested())
        console_say("%s: warning: not all could be kept in the cache: %s", settings->cache,
                    strerror(builder.cache->failure));
    if (engine.builder)
        program_builder_close(engine.builder);
    return status;
}
