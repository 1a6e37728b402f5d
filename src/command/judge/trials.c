/* Turns a source's tests into trials. */
#include "command/judge/judging.h"
#include "engine/fetch.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "package/packages.h"

#include <stdlib.h>

static bool choose_package(struct judging *self)
{
    struct job *job = self->job;
    size_t count = 0;
    for (size_t i = 0; i < job->dataset->packages.count; i++) {
        const struct package *package = dataset_package(job->dataset, i);
        char text[64];
        const char *need = oracle_lacks(oracle_of_package(&job->oracles, package), text);
        if (package->tests.first == package->tests.end && !need)
            continue;
        self->package = package;
        count++;
    }
    if (count > 1)
        return error_set(job->error,
                         "it holds %zu problems' tests, and judge takes one package, or loose "
                         "files; choose with --include",
                         count);
    char text[64];
    const char *need =
        count > 0 ? oracle_lacks(oracle_of_package(&job->oracles, self->package), text) : NULL;
    if (need)
        return error_set(job->error, "this %s package needs %s, which judge does not run",
                         self->package->format->title, need);
    return true;
}

/* Returns false, with the fault in the finding, if the test cannot be judged on. */
static bool is_usable(struct job *job, const struct test *test, struct finding *finding)
{
    const struct fault *fault = &finding->fault;
    struct warnings *warnings = &job->dataset->warnings;
    verification_describe(job, test, finding);
    if (fault->kind == FAULT_CHECKSUM || fault->kind == FAULT_NO_INPUT)
        warnings_add(warnings, fault_name(fault->kind), fault->file, "%s", fault->message);
    else if (fault->kind != FAULT_NONE && !oracle_problem(job_oracle(job, test), test))
        return false;
    else if (fault->kind != FAULT_NONE && fault->kind != FAULT_NO_ANSWER)
        warnings_add(
            warnings, "archived", fault->file,
            "this archived answer is wrong, and the right one is used in its place; see verify");
    return true;
}

static bool check_source(struct judging *self)
{
    struct job *job = self->job;
    struct dataset *dataset = job->dataset;
    const struct defect *defects = dataset->defects.items;
    for (size_t i = 0; i < dataset->defects.count; i++) {
        /* Neither a stale digest nor a wrong sample in the statement changes a verdict. */
        if (defects[i].kind == FAULT_CHECKSUM || defects[i].kind == FAULT_MISMATCH ||
            defects[i].kind == FAULT_MALFORMED)
            warnings_add(&dataset->warnings,
                         defects[i].kind == FAULT_CHECKSUM ? "checksum" : "archived",
                         defects[i].file, "%s", defects[i].message);
        else
            reporting_fail_defect(job, &defects[i]);
    }
    struct span tests = self->package ? self->package->tests : (struct span){0};
    for (size_t i = tests.first; i < tests.end; i++) {
        const struct test *test = dataset_test(dataset, i);
        struct finding finding;
        if (test->input && !oracle_has_answers(job_oracle(job, test)))
            return error_set(job->error,
                             "its tests are of no problem that luckypipe knows, or their answers "
                             "are mostly wrong; to compare with the archived answers, use "
                             "--archived, or name the problem with -p");
        if (!is_usable(job, test, &finding))
            reporting_fail(job, test, &finding);
    }
    if (self->package && !oracle_validates(oracle_of_package(&job->oracles, self->package)) &&
        self->package->has_cases_without_files)
        warnings_add(&dataset->warnings, "no-file", NULL,
                     "not run: the tests that are generated, or have no input file");
    return (self->package && job->counts.total.failed == 0) ||
           error_set(job->error, "nothing was judged, as the data is at fault");
}

static bool add_trial(struct judging *self, const struct scheme_case *item)
{
    struct job *job = self->job;
    const struct options *options = job->options;
    const struct test *test = dataset_test(job->dataset, item->test);
    struct limits limits =
        limits_within(options->limits, limits_within(item->limits, self->package->limits));
    struct trial trial = {.name = member_shown_name(test->input),
                          .input = fetch_text(job, test->input),
                          .problem = oracle_problem(job_oracle(job, test), test),
                          .comparison = oracle_comparison(job_oracle(job, test), test),
                          .limits =
                              limits_within(limits, (struct limits){USUAL_SECONDS, USUAL_MIB})};
    if (!fetch_repeat(job, test->input))
        return false;
    if (!trial.problem)
        trial.answer = fetch_text(job, test->answer);
    else if (!fetch_answers(job, test->input, trial.problem, &trial.answer))
        return false;
    return vector_add(&self->trials, &trial, sizeof trial) || error_memory(job->error);
}

/* A test that is in several subtasks is run once, with the limits of the first. */
static bool add_trials(struct judging *self)
{
    struct job *job = self->job;
    uint32_t *numbers = calloc(job->dataset->tests.count, sizeof *numbers);
    if (!numbers)
        return error_memory(job->error);
    bool ok = true;
    for (size_t i = 0; ok && i < self->scheme.cases.count; i++) {
        struct scheme_case *item = scheme_case(&self->scheme, i);
        if (numbers[item->test] == 0) {
            ok = add_trial(self, item);
            numbers[item->test] = (uint32_t)self->trials.count;
        }
        item->test = numbers[item->test] - 1;
    }

    free(numbers);
    return ok;
}

bool trials_prepare(struct job *job)
{
    struct judging *self = job->state;
    struct dataset *dataset = job->dataset;
    if (!packages_are_understood(dataset, job->error) || !verification_explain(job) ||
        !choose_package(self) || !check_source(self))
        return false;
    if (!scheme_of_package(&self->scheme, dataset, self->package, (struct test_filter){0}))
        return error_memory(job->error);
    if (self->scheme.cases.count == 0)
        return error_set(job->error, "it has no test to run");
    for (size_t i = 0; i < self->scheme.cases.count; i++) {
        const struct test *test = dataset_test(dataset, scheme_case(&self->scheme, i)->test);
        fetch_want(job, test->input);
        if (!oracle_solves(job_oracle(job, test)))
            fetch_want(job, test->answer);
    }
    return fetch_all(job) && add_trials(self);
}
