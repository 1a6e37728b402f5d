#include "engine/programs.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "engine/user_programs.h"
#include "report/terminal/console.h"
#include "run/sandbox/box.h"

#include <string.h>

/* No program may see the user's own files, or the temporary files of another program. */
static void hide_user_files(struct sandbox *sandbox, const struct settings *settings)
{
    const char *paths[] = {".",
                           getenv("HOME"),
                           settings->output,
                           settings->output_dir,
                           settings->cache,
                           file_temporary_location()};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            sandbox_hide(sandbox, paths[i]);
    const struct strings *lists[] = {&settings->sources, &settings->solutions};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i]->count; j++)
            sandbox_hide(sandbox, lists[i]->items[j]);
}

/* Returns NULL if the run goes on without a cache.  That changes no result. */
static struct cache *open_cache(const struct settings *settings)
{
    /* Outside the sandbox a program can read any file, so no key could cover all that it has read.
     */
    if (settings->no_sandbox) {
        if (!settings->quiet)
            console_say(
                "--cache is not used with --no-sandbox, since programs can then read any file");
        return NULL;
    }
    struct error error = {0};
    uint64_t bytes =
        settings->cache_bytes ? settings->cache_bytes : (uint64_t)CACHE_USUAL_MIB << 20;
    struct cache *cache = cache_open(settings->cache, bytes, &error);
    if (!cache)
        console_say("warning: %s; all programs are run anew", error.text);
    return cache;
}

void program_runner_open(struct program_runner *runner, const struct settings *settings,
                         struct error *error)
{
    struct program_builder *builder = &runner->builder;
    runner->is_open = true;
    if (!program_builder_open(builder, settings->languages, !settings->no_sandbox,
                              (size_t)settings->jobs, error))
        return;
    if (settings->cache)
        builder->cache = open_cache(settings);
    hide_user_files(&builder->sandbox, settings);
    if (builder->is_isolated)
        box_choose_isolation(&builder->sandbox, error);
}

void program_runner_open_languages(struct program_runner *runner, const struct settings *settings,
                                   struct error *error)
{
    runner->is_open = true;
    program_builder_open(&runner->builder, settings->languages, false, 1, error);
}

void program_runner_close(struct program_runner *runner, const struct settings *settings)
{
    if (!runner->is_open)
        return;
    queue_stop(runner->queue);
    const struct cache *cache = runner->builder.cache;
    if (cache && cache->failure && !cancel_requested())
        console_say("%s: warning: some results could not be written to the cache: %s",
                    settings->cache, strerror(cache->failure));
    program_builder_close(&runner->builder);
}

static const struct problem *solver_of(const void *job, const struct test *test)
{
    const struct oracle *oracle = job_oracle(job, test);
    return oracle_solves(oracle) ? oracle_problem(oracle, test) : NULL;
}

static bool is_built_in(const void *job, const struct package *package)
{
    return oracle_validates(oracle_of_package(&((const struct job *)job)->oracles, package));
}

static bool check_file(const void *task, const struct member *member, struct fault *fault)
{
    return oracle_check_file(task, member, fault);
}

struct plan programs_plan(const struct job *job, unsigned products)
{
    const struct settings *settings = job->settings;
    return (struct plan){.wanted = products,
                         .dataset = job->dataset,
                         .submissions = job->submissions,
                         .built_in = {solver_of, is_built_in, job},
                         .file_check = {check_file, job->task},
                         .limits = settings->limits,
                         .output_mib = settings->output_mib,
                         .search_seconds = settings->search_seconds,
                         .search_seed = settings->recipe.seed,
                         .io = settings->io,
                         .io_name = settings->io_name,
                         .include_folders = &settings->include_folders,
                         .has_comparison = settings->compare != NULL,
                         .runs_all = settings->run};
}

void programs_start(struct program_runner *runner, struct job *job, unsigned products)
{
    struct plan plan = programs_plan(job, products);
    for (enum program_role role = 0; role < PROGRAM_ROLES && !error_is_set(job->error); role++)
        if (job->settings->named[role])
            plan.named[role] = user_program_open(job, job->settings->named[role], role);
    if (error_is_set(job->error))
        return;
    dataset_index(job->dataset);
    if (!runner->queue)
        runner->queue = source_queue_start((size_t)job->settings->jobs, job->error);
    if (!runner->queue)
        return;

    job->source_run =
        source_run_open(&plan, (struct run_context){.builder = &runner->builder,
                                                    .results = &job->programs,
                                                    .store = &job->store,
                                                    .progress = &job->progress->steps_done,
                                                    .search_progress = &job->progress->search});
    progress_expect_steps(job->progress, job->source_run->expected_progress);
    queue_add(runner->queue, &job->source_run->source);
}

bool programs_wait_briefly(struct program_runner *runner, const struct job *job)
{
    return !job->source_run || queue_wait_briefly(runner->queue, &job->source_run->source);
}

bool programs_are_done(struct program_runner *runner, const struct job *job)
{
    return !job->source_run || queue_is_done(runner->queue, &job->source_run->source);
}

/* Whether some test of the package is checked by nothing, and has no fault or warning of its own.
 */
static bool has_unchecked_test(const struct job *job, const struct package *package,
                               bool is_about_answers)
{
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        const struct test_result *result = &job->programs.tests[i];
        if (!test->input || result->is_checked || result->fault != FAULT_NONE ||
            result->has_warning)
            continue;
        struct finding finding;
        finding.is_unchecked = !oracle_validates(job_oracle(job, test)) || test->generation;
        if (is_about_answers)
            oracle_check(job_oracle(job, test), test, &finding);
        if (finding.is_unchecked)
            return true;
    }
    return false;
}

static bool has_program(const struct plan *plan, const struct package *package,
                        enum program_role role)
{
    for (const struct program *program = package->programs; program; program = program->next)
        if (program->role == role && (role != PROGRAM_SOLUTION || program->is_accepted))
            return true;
    return plan->named[role] != NULL;
}

static void warn_of_unchecked_tests(struct job *job, const struct plan *plan,
                                    const struct package *package)
{
    bool is_about_answers = plan_wants(plan, PRODUCT_CHECKED_ANSWERS | PRODUCT_ALL_ANSWERS);
    if (!(is_about_answers || plan_wants(plan, PRODUCT_VALIDITY)) ||
        !has_unchecked_test(job, package, is_about_answers))
        return;
    struct warnings *warnings = &job->dataset->warnings;
    const char *place = *package->path ? package->path : NULL;
    if (is_about_answers && package->unsupported_feature)
        warnings_add(warnings, "lacking", place,
                     "no solution was run: it has %s, which luckypipe does not apply",
                     package->unsupported_feature);
    else if (has_program(plan, package, is_about_answers ? PROGRAM_SOLUTION : PROGRAM_VALIDATOR))
        warnings_add(warnings, "lacking", place,
                     "not checked: some %s, for which not all its programs could be run",
                     is_about_answers ? "answers" : "inputs");
    else if (is_about_answers)
        warnings_add(warnings, "lacking", place,
                     "not checked: its answers, because it has no accepted solution; see --jury");
    else
        warnings_add(warnings, "lacking", place,
                     "not checked: its inputs, because it has no validator; see --validator");
}

static void add_package_warnings(struct job *job, uint32_t index)
{
    const struct vector *list = &job->programs.packages[index].warnings;
    const struct package_warning *warnings = list->items;
    uint32_t package = dataset_package(job->dataset, index)->format ? index : NO_PACKAGE;
    const char *path = dataset_package(job->dataset, index)->path;
    const char *place = *path ? path : NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (warnings[i].kind) {
            warnings_add(&job->dataset->warnings, warnings[i].kind,
                         warnings[i].file ? warnings[i].file : place, "%s", warnings[i].message);
        } else {
            dataset_add_defect(job->dataset,
                               (struct defect){.kind = FAULT_PROGRAM,
                                               .package = package,
                                               .file = warnings[i].file},
                               "%s", warnings[i].message);
            job->programs_found_fault = true;
        }
    }
}

void programs_finish(struct program_runner *runner, struct job *job)
{
    struct source_run *run = job->source_run;
    if (!run)
        return;
    queue_wait(runner->queue, &run->source);
    error_copy(job->error, &run->source.error);
    job->counts.isolations = 1U << runner->builder.sandbox.isolation;
    job->counts.built += run->context.counts.built;
    job->counts.executed += run->context.counts.executed;
    job->counts.cached += run->context.counts.cached;

    if (!error_is_set(job->error)) {
        job->oracles.test_results = job->programs.tests;
        for (uint32_t i = 0; i < job->dataset->packages.count; i++) {
            add_package_warnings(job, i);
            warn_of_unchecked_tests(job, &run->plan, dataset_package(job->dataset, i));
        }
        for (size_t i = 0; i < job->dataset->tests.count; i++)
            job->programs_found_fault |= job->programs.tests[i].fault != FAULT_NONE;
    }
    source_run_close(run);
    job->source_run = NULL;
}
