#include "run/source_run.h"

#include "run/evaluate/evaluate.h"
#include "run/search/search.h"
#include "run/steps/generation.h"
#include "run/steps/table.h"

#include <string.h>

struct queue *source_queue_start(size_t threads, struct error *error)
{
    return queue_start(threads, (struct worker_type){sizeof(struct worker), worker_release}, error);
}

static struct package_files files_of(struct source_run *self, size_t index)
{
    return (struct package_files){.package = dataset_package(self->plan.dataset, index),
                                  .fetcher = &self->fetcher,
                                  .group = (uint32_t)index,
                                  .testlib = self->testlib,
                                  .include_folders = self->plan.include_folders,
                                  .check = self->plan.file_check};
}

/* The progress bar expects a build, and a run on each test, for each validator and solution.  Of
 * the accepted solutions only the first is counted, unless all of them are judged. */
static uint64_t expected_progress(const struct plan *plan, const struct package *package,
                                  const struct vector *programs)
{
    uint64_t count = 0;
    bool has_solution = false;
    for (size_t i = 0; i < programs->count; i++) {
        const struct program *program = ((const struct program *const *)programs->items)[i];
        if (program->role == PROGRAM_VALIDATOR)
            count++;
        if (program->role != PROGRAM_SOLUTION)
            continue;
        count +=
            !has_solution || program->is_submission || plan_wants(plan, PRODUCT_SOLUTION_VERDICTS);
        has_solution = true;
    }
    return count * (1 + package->tests.end - package->tests.first);
}

static void want_given_files(const struct package_files *files, const struct generation *generation)
{
    fetch_want_for(files->fetcher, files->group, generation->input.file);
    fetch_want_for(files->fetcher, files->group, generation->answer.file);
}

static void want_test_files(const struct plan *plan, const struct package_files *files)
{
    const struct package *package = files->package;
    bool needs_answers =
        plan_wants(plan, PRODUCT_CHECKED_ANSWERS | PRODUCT_SUBMISSION_VERDICTS | PRODUCTS_TO_WRITE);
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(plan->dataset, i);
        if (!test->generation)
            fetch_want_for(files->fetcher, files->group, test->input);
        if (generation_is_needed(plan, test))
            want_given_files(files, test->declaration);
        if (needs_answers)
            fetch_want_for(files->fetcher, files->group, test->answer);
        package_files_want(files, dataset_rules_of(plan->dataset, package, test)->given);
    }
    for (const struct self_test *test = package->self_tests; test; test = test->next) {
        want_given_files(files, &test->files);
        fetch_want_for(files->fetcher, files->group, test->output.file);
    }
}

static void want_package(struct source_run *self, size_t index)
{
    struct package_files files = files_of(self, index);
    struct vector programs = {0};
    if (steps_choose_programs(&self->plan, files.package, &programs)) {
        fetch_want_group(files.fetcher, files.group);
        want_test_files(&self->plan, &files);
        package_files_want_programs(&files, programs.items, programs.count);
        self->expected_progress += expected_progress(&self->plan, files.package, &programs);
    } else {
        self->context.results->packages[index].is_finished = true;
    }
    vector_free(&programs);
}

static struct work_batch *open_next_package(struct work_source *source, struct error *error)
{
    struct source_run *self = (struct source_run *)source;
    size_t index = fetch_next_group(&self->fetcher, error);
    if (index == FETCH_DONE)
        return NULL;
    struct package_files files = files_of(self, index);
    struct vector programs = {0};
    steps_choose_programs(&self->plan, files.package, &programs);
    struct package_run *package =
        package_run_open(&self->context, files, programs.items, programs.count, error);
    package->progress_left = (int64_t)expected_progress(&self->plan, files.package, &programs);
    vector_free(&programs);
    steps_make_batch(package);
    return &package->batch;
}

static void close_package(struct work_batch *batch, bool is_done, struct error *error)
{
    struct package_run *package = (struct package_run *)batch;
    if (is_done)
        steps_conclude(package, error);
    if (package->progress_left > 0)
        *package->context->progress += (uint64_t)package->progress_left;
    search_free(package->search);
    package_run_close(package);
}

struct source_run *source_run_open(const struct plan *plan, struct run_context context)
{
    const struct dataset *dataset = plan->dataset;
    struct source_run *self = xcalloc(1, sizeof *self);
    self->source.next_batch = open_next_package;
    self->source.close_batch = close_package;
    self->plan = *plan;
    memcpy(&self->context, &context, sizeof context);
    self->context.plan = &self->plan;
    self->shared = STORE_ON_DISK;
    self->fetcher = (struct fetcher){
        .dataset = dataset, .kept = &self->shared, .group_count = dataset->packages.count};
    self->testlib = find_best_testlib(dataset);

    *context.results = (struct program_results){
        .packages = xcalloc(dataset->packages.count, sizeof(struct package_result)),
        .package_count = dataset->packages.count,
        .tests = xcalloc(dataset->tests.count, sizeof(struct test_result))};
    for (size_t i = 0; i < dataset->packages.count; i++)
        want_package(self, i);
    return self;
}

void source_run_close(struct source_run *self)
{
    fetcher_free(&self->fetcher);
    store_free(&self->shared);
    free(self);
}

void program_results_free(struct program_results *results)
{
    for (size_t i = 0; i < results->package_count; i++) {
        vector_free(&results->packages[i].warnings);
        arena_free(&results->packages[i].memory);
    }
    free(results->packages);
    free(results->tests);
}
