#include "run/search/steps.h"

#include "base/system.h"
#include "run/search/trial.h"
#include "run/search/walk.h"

#include <string.h>

static void plan_search(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    package->search = search_plan(package);
}

const struct work_type work_plan_search = {.finish = plan_search};

static enum readiness build_trapping(struct work *work, struct error *error)
{
    struct program_run *solution = work->context;
    struct package_run *package = solution->package;
    struct built_program *trapping = &solution->trapping;
    if (package->search->refusal ||
        package->search->target_count == package->search->accepted_count ||
        solution->built.state != PROGRAM_READY ||
        !language_is_like_c(solution->built.resolved.language))
        return WORK_SKIPPED;
    if (!trapping->traps_undefined) {
        trapping->resolved.program = solution->program;
        trapping->counts = solution->built.counts;
        trapping->traps_undefined = true;
        built_program_start(trapping, &package->files, package->context->builder, error);
    }
    enum program_state state =
        built_program_build(trapping, &package->files, package->context->builder, error);
    return state == PROGRAM_NOT_BUILT || state == PROGRAM_BUILDING ? WORK_BUSY : WORK_SKIPPED;
}

const struct work_type work_build_trapping = {.prepare = build_trapping, .is_lazy = true};

/* A checker may need more in an answer than an output has.  Every new input would then seem to be a
 * disagreement. */
static void check_search(void *worker, struct work *work, size_t index, struct error *error)
{
    (void)index;
    struct package_run *package = work->context;
    struct search *search = package->search;
    struct buffer input = {0};
    double start = system_seconds();
    struct trial trial = {search, worker, search_test_at(&search->secret, 0),
                          start + package->plan->search_seconds, .error = error};
    const struct test_run *test = &package->tests[trial.test];
    enum trial_result result =
        blob_load(test->testcase.input, &input, error) && trial_validate(&trial, &input)
            ? trial_answer(&trial)
            : TRIAL_UNDECIDED;
    for (size_t i = 0; result == TRIAL_PASSES && i < search->accepted_count; i++) {
        search->targets[i].may_be_undefined = !trial_is_defined(&trial, &search->targets[i]);
        if (i == 1)
            result = trial_run(&trial, &search->targets[i]);
    }
    if (result == TRIAL_FAILS)
        search->refusal = package_run_format(
            package, "on %s, an accepted solution's output does not serve as the answer: %s",
            test->name, trial.failure);
    search->check_seconds = system_seconds() - start;
    trial_free(&trial);
    buffer_free(&input);
}

/* These two set the number of items, once it is known whether there is a search. */
static enum readiness prepare_check(struct work *work, struct error *error)
{
    (void)error;
    work->end = 1;
    return ((struct package_run *)work->context)->search->refusal ? WORK_SKIPPED : WORK_READY;
}

static enum readiness prepare_walks(struct work *work, struct error *error)
{
    enum readiness readiness = prepare_check(work, error);
    work->end = WALK_LIMIT;
    return readiness;
}

const struct work_type work_check_search = {
    .prepare = prepare_check, .run = check_search, .is_lazy = true};

static void start_clock_once(struct search *search)
{
    struct package_run *package = search->package;
    struct search_progress *progress = package->context->search_progress;
    pthread_mutex_lock(&package->lock);
    if (search->deadline == 0) {
        double start = system_seconds() - search->check_seconds;
        search->deadline = start + package->plan->search_seconds;
        progress->start_ms = (uint64_t)(1000 * start);
        progress->end_ms = (uint64_t)(1000 * search->deadline);
        progress->running++;
    }
    pthread_mutex_unlock(&package->lock);
}

static void run_walk(void *worker, struct work *work, size_t index, struct error *error)
{
    struct search *search = ((struct package_run *)work->context)->search;
    bool has_open_target = false;
    start_clock_once(search);
    for (size_t i = 0; i < search->target_count; i++)
        has_open_target |= search->targets[i].found_by > index;
    if (has_open_target && system_seconds() < search->deadline)
        walk_run(search, worker, index, error);
    else
        work_stop_at(work, index);
}

static void stop_clock(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    const struct search *search = package->search;
    if (!search->refusal)
        package->result->search = (struct search_record){
            package->package->path, search->candidates, search->judged,
            system_seconds() - search->deadline + package->plan->search_seconds};
}

const struct work_type work_search = {
    .prepare = prepare_walks, .run = run_walk, .finish = stop_clock, .is_lazy = true};

/* The groups that only tell samples from secret tests are no subtasks. */
static const char *subtask_of(const struct package_run *package, size_t test)
{
    const char *group = package->tests[test].test->group;
    return group && strcmp(group, "secret") != 0 && !scheme_case(&package->scheme, test)->is_sample
               ? group
               : NULL;
}

static void add_counterexample(struct package_run *package, const struct target *target,
                               struct error *error)
{
    struct counterexample *own =
        &package->result->counterexamples[package->result->counterexample_count++];
    *own = (struct counterexample){
        .is_disagreement = target->is_accepted,
        .solution = target->solution->result,
        .group = subtask_of(package, target->test),
        .message =
            package_run_format(package, "%s%s", target->message,
                               target->is_unfinished ? "; the input is not fully shrunk" : "")};
    if (target->input.length > 0)
        store_add_bytes(package->context->store, target->input.bytes, target->input.length,
                        &own->input, error);
    if (!target->is_accepted && target->answer.length > 0)
        store_add_bytes(package->context->store, target->answer.bytes, target->answer.length,
                        &own->answer, error);
}

void search_conclude(struct package_run *package, struct error *error)
{
    const struct search *search = package->search;
    if (search->refusal) {
        package_run_warn(package, "not-searched", NULL, "not searched: %s", search->refusal);
        return;
    }
    if (search->judged == 0)
        package_run_warn(package, "not-searched", NULL,
                         "not searched: no new valid input was made and judged in %g s",
                         package->plan->search_seconds);
    package->result->counterexamples =
        package_run_take(package, search->target_count * sizeof(struct counterexample));
    for (const struct target *target = search->targets;
         target < search->targets + search->target_count; target++) {
        if (target->found_by != SIZE_MAX)
            add_counterexample(package, target, error);
        if (target->was_undefined)
            package_run_warn(
                package, "undefined", target->solution->program->name,
                "%s, so an input that broke another solution was dropped",
                target->may_be_undefined
                    ? "it has undefined behaviour on a stored test, or cannot be built to detect "
                      "that"
                    : "it has undefined behaviour on an input that the validator accepts");
    }
}
