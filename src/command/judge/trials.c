/* Turns a source's tests into trials. */
#include "check/line_ends.h"
#include "command/judge/judging.h"
#include "engine/fetch.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "package/packages.h"
#include "package/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What a run may write beyond twice the answer, unless a limit is stated. */
enum { OUTPUT_MIB = 8 };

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
    if (count > 0 && self->package->unapplied)
        return error_set(job->error, "this %s package has %s, which judge does not apply",
                         self->package->format->title, self->package->unapplied);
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
    return (self->package && job->counts.total.failed == 0) ||
           error_set(job->error, "nothing was judged, as the data is at fault");
}

static bool respell(struct job *job, struct spooled *text, unsigned oddities)
{
    struct spooling respelt = {.spool = &job->spool};
    bool is_changed = false;
    if (oddities && !line_ends_pour(spool_open(&job->spool, *text, job->error), oddities,
                                    (struct sink){0}, &is_changed, job->error))
        return false;
    if (!is_changed)
        return true;
    bool ok = line_ends_pour(spool_open(&job->spool, *text, job->error), oddities,
                             spool_sink(&respelt), &is_changed, job->error);
    *text = respelt.text;
    return ok;
}

static void set_limits(struct judging *self, struct trial *trial)
{
    const struct options *options = self->job->options;
    struct rules *rules = &trial->rules;
    struct limits usual =
        self->package->format ? self->package->format->usual_limits : (struct limits){0};
    rules->limits = limits_within(limits_within(options->limits, rules->limits),
                                  limits_within(usual, (struct limits){USUAL_SECONDS, USUAL_MIB}));
    if (options->output_mib > 0)
        rules->output_mib = options->output_mib;
    if (rules->output_mib == 0)
        rules->output_mib = OUTPUT_MIB + 2 * (double)trial->answer.length / (1 << 20);
    double files_mib =
        rules->input_file ? ceil((double)trial->input.length / (1 << 20) + rules->output_mib) : 0;
    self->folder_mib = (unsigned)fmax(self->folder_mib, RUN_FOLDER_MIB + files_mib);
}

static bool add_trial(struct judging *self, const struct test_case *item)
{
    struct job *job = self->job;
    const struct test *test = dataset_test(job->dataset, item->test);
    struct trial trial = {.name = member_shown_name(test->input),
                          .input = fetch_text(job, test->input),
                          .problem = oracle_problem(job_oracle(job, test), test),
                          .rules = *item->rules};
    if (!fetch_repeat(job, test->input))
        return false;
    if (!trial.problem)
        trial.answer = fetch_text(job, test->answer);
    else if (!fetch_answers(job, test->input, trial.problem, &trial.answer))
        return false;
    if (!respell(job, &trial.input, trial.rules.input_ends) ||
        !respell(job, &trial.answer, trial.rules.comparison.only_in_answer))
        return false;
    trial.rules.comparison = comparison_of_outputs(trial.rules.comparison);
    set_limits(self, &trial);
    if (!fetch_accepts_itself(job, trial.answer, &trial.rules.comparison))
        return error_set(job->error, "%s: %s cannot read its answer, and would fail every solution",
                         trial.name, trial.rules.comparison.name);
    return vector_add(&self->trials, &trial, sizeof trial) || error_memory(job->error);
}

bool trials_admit(struct judging *self, size_t index)
{
    const struct admission *admission = self->package->admission;
    struct program *program = program_at(self, index);
    struct language_rule *rule = &self->entrants[index].rule;
    if (!admission || program->complaint || !program->language->name)
        return true;
    enum source_language language = settings_language(program->language->name);
    if (language < SOURCE_LANGUAGES)
        *rule = admission->languages[language];
    program->prepended = rule->prepended;
    program->appended = rule->appended;
    program->compile_seconds = admission->compiling.seconds;
    program->compile_mib = admission->compiling.mib;

    struct stat status;
    char text[100];
    if (rule->is_barred)
        snprintf(text, sizeof text, "the package does not take %s", program->language->name);
    else if (admission->code_kib > 0 && stat(program->path, &status) == 0 &&
             (double)status.st_size > 1024 * admission->code_kib)
        snprintf(text, sizeof text, "it is longer than the package's limit of %g KiB",
                 admission->code_kib);
    else
        return true;
    program->complaint = strdup(text);
    return program->complaint || error_memory(self->job->error);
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
    bool ok = fetch_all(job);
    for (size_t i = 0; ok && i < self->scheme.cases.count; i++)
        ok = add_trial(self, scheme_case(&self->scheme, i));
    return ok;
}
