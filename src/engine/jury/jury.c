#include "engine/jury/jury.h"

#include "engine/jury/casting.h"
#include "engine/jury/chores.h"
#include "engine/jury/named.h"

#include <stdlib.h>

struct sitting {
    struct jury *jury;
    struct supply supply;
};

/* What the progress bar expects of a package: a build and a run on each test for each program, of
 * the jury's solutions only the first unless all are run. */
static uint64_t expected_steps(const struct jury *jury, const struct package *package)
{
    uint64_t programs = 0;
    bool has_jury = false;
    for (struct casting casting = {.jury = jury, .package = package}; casting_next(&casting);) {
        enum program_role role = casting.program->role;
        programs += role == PROGRAM_VALIDATOR ||
                    (role == PROGRAM_SOLUTION &&
                     (!has_jury || casting.is_submission || jury->charge.audits));
        has_jury |= role == PROGRAM_SOLUTION;
    }
    return programs * (1 + package->tests.end - package->tests.first);
}

static struct chore_batch *fetch_docket(void *context, struct error *error)
{
    struct sitting *sitting = context;
    size_t package = supply_next(&sitting->supply, error);
    struct docket *docket =
        package == SIZE_MAX ? NULL : docket_open(sitting->jury, &sitting->supply, package, error);
    if (docket)
        docket->steps_left = (int64_t)expected_steps(sitting->jury, docket->package);
    if (docket && !agenda_draw_up(docket, error)) {
        docket_free(docket);
        return NULL;
    }
    return docket ? &docket->batch : NULL;
}

static void rest(void *context)
{
    struct worker *worker = context;
    runner_close(&worker->own);
    runner_close(&worker->checker);
    runner_close(&worker->interactor);
}

static void close_docket(struct chore_batch *batch, bool is_done, struct error *error)
{
    struct docket *docket = (struct docket *)batch;
    if (is_done) {
        findings_conclude(docket, error);
        probes_conclude(docket, error);
    }
    if (is_done && docket->jury->charge.audits)
        intents_conclude(docket, error);
    if (docket->steps_left > 0)
        progress_add_steps(docket->jury->job->progress, (uint64_t)docket->steps_left);
    docket_free(docket);
}

static void warn_of_unchecked(const struct jury *jury, const struct package *package)
{
    const struct job *job = jury->job;
    bool needs_solution = jury->charge.verifies || jury->charge.answers_all, is_unchecked = false,
         has_program = false;
    for (size_t i = package->tests.first; !is_unchecked && i < package->tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        const struct test_result *test_result = &job->oracles.test_results[i];
        struct finding finding;
        finding.is_unchecked = !oracle_validates(job_oracle(job, test)) || test->generation;
        if (needs_solution)
            oracle_check(job_oracle(job, test), test, &finding);
        is_unchecked = test->input && finding.is_unchecked && !test_result->is_checked &&
                       test_result->fault == FAULT_NONE && !test_result->has_warning;
    }
    for (struct casting casting = {.jury = jury, .package = package}; casting_next(&casting);)
        has_program |= needs_solution ? casting.program->is_accepted
                                      : casting.program->role == PROGRAM_VALIDATOR;
    const char *place = *package->path ? package->path : NULL;
    if (!is_unchecked || (!needs_solution && !jury->charge.validates))
        return;
    if (needs_solution && package->unsupported_feature)
        warnings_add(&job->dataset->warnings, "lacking", place,
                     "no solution was run: it has %s, which luckypipe does not apply",
                     package->unsupported_feature);
    else if (has_program)
        warnings_add(&job->dataset->warnings, "lacking", place,
                     "not checked: some %s, for which its programs could not all be run",
                     needs_solution ? "answers" : "inputs");
    else
        warnings_add(&job->dataset->warnings, "lacking", place, "not checked: %s",
                     needs_solution ? "its answers, as it has no accepted solution; see --jury"
                                    : "its inputs, as it has no validator; see --validator");
}

static void hand_in(struct jury *jury, uint32_t package)
{
    struct job *job = jury->job;
    const struct vector *remarks = &jury->minutes[package].remarks;
    for (size_t i = 0; i < remarks->count; i++) {
        const struct remark *remark = (const struct remark *)remarks->items + i;
        if (remark->kind)
            warnings_add(&job->dataset->warnings, remark->kind, remark->file, "%s",
                         remark->message);
        else
            dataset_add_defect(
                job->dataset,
                (struct defect){.kind = FAULT_PROGRAM,
                                .package = dataset_package(job->dataset, package)->format
                                               ? package
                                               : NO_PACKAGE,
                                .file = remark->file},
                "%s", remark->message);
        job->oracles.programs_found_fault |= !remark->kind;
    }
    warn_of_unchecked(jury, dataset_package(job->dataset, package));
}

static bool convene(struct jury *jury)
{
    struct job *job = jury->job;
    struct dataset *dataset = job->dataset;
    for (size_t role = 0; role < PROGRAM_ROLES; role++)
        if (job->settings->named[role] &&
            !(jury->named[role] =
                  named_program(job, job->settings->named[role], (enum program_role)role)))
            return false;
    bool keeps = charge_writes_answers(&jury->charge);
    jury->minutes = calloc(dataset->packages.count, sizeof *jury->minutes);
    jury->made = keeps && !jury->charge.submissions
                     ? calloc(dataset->tests.count + 1, sizeof *jury->made)
                     : NULL;
    job->oracles.test_results = calloc(dataset->tests.count + 1, sizeof *job->oracles.test_results);
    if (!jury->minutes || !job->oracles.test_results ||
        (keeps && !jury->charge.submissions && !jury->made))
        return error_memory(job->error);
    uint64_t steps = 0;
    for (size_t i = 0; i < dataset->packages.count; i++)
        steps += casting_has_work(jury, dataset_package(dataset, i))
                     ? expected_steps(jury, dataset_package(dataset, i))
                     : 0;
    progress_count_steps(job->progress, steps);
    return dataset_index(dataset, job->error);
}

bool jury_sit(struct jury *jury, struct job *job, struct charge charge)
{
    *jury = (struct jury){.job = job, .charge = charge};
    if (!convene(jury))
        return false;
    struct sitting sitting = {.jury = jury};
    struct queue_steps steps = {&sitting, sizeof(struct worker), fetch_docket, rest, close_docket};
    bool ok = supply_plan(&sitting.supply, jury, job->error) &&
              queue_run(&steps, (size_t)job->settings->jobs, job->error);
    supply_free(&sitting.supply);
    job->counts.built += atomic_exchange(&job->builder->counts.built, 0);
    job->counts.executed += atomic_exchange(&job->builder->counts.executed, 0);
    job->counts.cached += atomic_exchange(&job->builder->counts.cached, 0);
    for (uint32_t i = 0; ok && i < job->dataset->packages.count; i++)
        hand_in(jury, i);
    for (size_t i = 0; ok && i < job->dataset->tests.count; i++)
        job->oracles.programs_found_fault |= job->oracles.test_results[i].fault != FAULT_NONE;
    return ok && dataset_is_whole(job->dataset, job->error);
}

const struct made *jury_made(const struct jury *jury, const struct test *test)
{
    const struct made *made =
        jury->made ? &jury->made[test - dataset_test(jury->job->dataset, 0)] : NULL;
    return made && (made->has_input || made->has_answer) ? made : NULL;
}

void jury_free(struct jury *jury)
{
    for (size_t i = 0; jury->minutes && i < jury->job->dataset->packages.count; i++) {
        struct minutes *minutes = &jury->minutes[i];
        for (size_t j = 0; j < minutes->performance_count; j++) {
            free(minutes->performances[j].runs);
            free(minutes->performances[j].message);
            free(minutes->performances[j].hint);
            free(minutes->performances[j].difference);
        }
        free(minutes->performances);
        free(minutes->names);
        vector_free(&minutes->remarks);
        arena_free(&minutes->texts);
    }
    free(jury->minutes);
    free(jury->made);
}
