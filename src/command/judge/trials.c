/* Turns a source's tests into trials. */
#include "check/answering.h"
#include "command/families.h"
#include "command/judge/judging.h"
#include "package/builder.h"
#include "package/packages.h"

#include <stdlib.h>

static bool choose_package(struct judging *self)
{
    struct examination *examination = &self->examination;
    size_t count = 0;
    for (size_t i = 0; i < examination->dataset->packages.count; i++) {
        const struct package *package = dataset_package(examination->dataset, i);
        char text[64];
        const char *need = package_needs(package, text);
        if (package->tests.first == package->tests.end && !need)
            continue;
        self->package = package;
        count++;
    }
    if (count > 1)
        return error_set(examination->error,
                         "it holds %zu problems' tests, and judge takes one package, or loose "
                         "files; choose with --include",
                         count);
    char text[64];
    const char *need = count > 0 ? package_needs(self->package, text) : NULL;
    if (need)
        return error_set(examination->error, "this %s package needs %s, which judge does not run",
                         self->package->format->title, need);
    return true;
}

/* Returns false, with the fault in the finding, if the test cannot be judged on. */
static bool is_usable(struct judging *self, size_t index, struct finding *finding)
{
    struct examination *examination = &self->examination;
    const struct test *test = dataset_test(examination->dataset, index);
    struct fault *fault = &finding->fault, ignored;
    verification_describe(examination->task, examination->dataset, self->package, index, finding);
    if (fault->kind == FAULT_NONE)
        return true;
    struct warnings *warnings = &examination->dataset->warnings;
    if (fault->kind == FAULT_CHECKSUM || fault->kind == FAULT_NO_INPUT) {
        warnings_add(warnings, fault_name(fault->kind), fault->file, "%s", fault->message);
        return true;
    }
    if (!test->input || self->package->is_foreign || fault->kind == FAULT_MALFORMED ||
        job_find_fault(examination->task, examination->dataset, test->input, AS_INPUT, &ignored))
        return false;
    if (fault->kind != FAULT_NO_ANSWER)
        warnings_add(
            warnings, "archived", fault->file,
            "this archived answer is wrong, and the right one is used in its place; see verify");
    return true;
}

static bool check_source(struct judging *self)
{
    struct examination *examination = &self->examination;
    struct dataset *dataset = examination->dataset;
    const struct defect *defects = dataset->defects.items;
    for (size_t i = 0; i < dataset->defects.count; i++) {
        if (defects[i].kind == FAULT_CHECKSUM)
            warnings_add(&dataset->warnings, fault_name(FAULT_CHECKSUM), defects[i].file, "%s",
                         defects[i].message);
        else
            examination_fail_defect(examination, &defects[i]);
    }
    struct span tests = self->package ? self->package->tests : (struct span){0};
    for (size_t i = tests.first; i < tests.end; i++) {
        struct finding finding;
        finding_clear(&finding);
        if (!is_usable(self, i, &finding))
            examination_fail(examination, self->package, dataset_test(dataset, i), &finding);
    }
    if (self->package && self->package->is_foreign && self->package->has_cases_without_files)
        warnings_add(&dataset->warnings, "no-file", NULL,
                     "not run: the tests that are generated, or have no input file");
    return (self->package && examination->counts.total.failed == 0) ||
           error_set(examination->error, "nothing was judged, as the data is at fault");
}

static bool add_trial(struct judging *self, const struct families *families,
                      const struct scheme_case *item)
{
    struct examination *examination = &self->examination;
    const struct options *options = examination->job.options;
    const struct test *test = dataset_test(examination->dataset, item->test);
    struct limits limits =
        limits_within(options->limits, limits_within(item->limits, self->package->limits));
    struct trial trial = {
        .name = member_shown_name(test->input),
        .input = examination_text(examination, test->input),
        .comparison = options->compare
                          ? options->compare
                          : comparison_of_judge(examination->dataset, self->package, test),
        .limits = limits_within(limits, (struct limits){USUAL_SECONDS, USUAL_MIB})};
    if (!examination_repeat(examination, test->input))
        return false;
    if (self->package->is_foreign) {
        trial.answer = examination_text(examination, test->answer);
    } else {
        struct spooling answer = {.spool = &examination->spool};
        trial.problem = families_spelling(families, test);
        if (!answer_again(examination_open(examination, test->input), trial.problem,
                          spool_sink(&answer), examination->error))
            return false;
        trial.answer = answer.text;
    }
    return vector_add(&self->trials, &trial, sizeof trial) || error_memory(examination->error);
}

/* A test that is in several subtasks is run once, with the limits of the first. */
static bool add_trials(struct judging *self)
{
    struct examination *examination = &self->examination;
    uint32_t *numbers = calloc(examination->dataset->tests.count, sizeof *numbers);
    if (!numbers)
        return error_memory(examination->error);
    struct families families;
    bool ok = families_find(&families, examination->task, examination->dataset, self->package);
    for (size_t i = 0; ok && i < self->scheme.cases.count; i++) {
        struct scheme_case *item = scheme_case(&self->scheme, i);
        if (numbers[item->test] == 0) {
            ok = add_trial(self, &families, item);
            numbers[item->test] = (uint32_t)self->trials.count;
        }
        item->test = numbers[item->test] - 1;
    }
    families_free(&families);
    free(numbers);
    return ok;
}

bool trials_prepare(struct judging *self)
{
    struct examination *examination = &self->examination;
    struct dataset *dataset = examination->dataset;
    if (!verification_judge_in_full(examination->task, dataset) || !choose_package(self))
        return false;
    if (self->package && !self->package->format && self->package->is_foreign &&
        !examination->job.options->archived)
        return error_set(examination->error, "its tests are of no problem that luckypipe knows; to "
                                             "compare with the archived answers, use --archived");
    if (!check_source(self))
        return false;
    if (!scheme_of_package(&self->scheme, dataset, self->package, (struct test_filter){0}))
        return error_memory(examination->error);
    if (self->scheme.cases.count == 0)
        return error_set(examination->error, "it has no test to run");
    for (size_t i = 0; i < self->scheme.cases.count; i++) {
        const struct test *test = dataset_test(dataset, scheme_case(&self->scheme, i)->test);
        examination_want(examination, test->input);
        if (self->package->is_foreign)
            examination_want(examination, test->answer);
    }
    return examination_fetch(examination) && add_trials(self) &&
           job_check_source(examination->task, dataset);
}
