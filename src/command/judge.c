/* luckypipe judge */
#include "command/command.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "jury/casting.h"
#include "jury/jury.h"
#include "jury/named.h"
#include "package/packages.h"
#include "terminal/console.h"

#include <inttypes.h>

/* A job's state. */
struct judging {
    struct job *job;
    struct entrants entrants;
    const struct package *package;
    struct jury jury;
};

static bool prepare(struct job *job)
{
    struct judging *self = job->state;
    self->job = job;
    for (size_t i = 0; i < job->settings->solutions.count; i++)
        if (!named_solutions(job, job->settings->solutions.items[i], &self->entrants))
            return false;
    return true;
}

static bool choose_package(struct judging *self)
{
    struct job *job = self->job;
    size_t count = 0;
    for (size_t i = 0; i < job->dataset->packages.count; i++) {
        const struct package *package = dataset_package(job->dataset, i);
        if (package->tests.first == package->tests.end && !package->unapplied && !package->obstacle)
            continue;
        self->package = package;
        count++;
    }
    return count <= 1 || error_set(job->error,
                                   "it holds %zu problems' tests, and judge takes one package, or "
                                   "loose files; choose with --include",
                                   count);
}

/* Outside isolation, nothing of a source is run unasked. */
static bool check_rules(struct job *job, const struct package *package)
{
    const struct settings *settings = job->settings;
    const char *unapplied = package->unapplied ? package->unapplied : package->obstacle;
    if (unapplied)
        return error_set(job->error, "this %s package has %s, which judge does not apply",
                         package->format->title, unapplied);
    struct jury jury = {.job = job};
    const struct program *own = package->interactor;
    for (const struct program *program = package->programs; program && !own;
         program = program->next)
        own = program->role == PROGRAM_CHECKER && !program->is_spare
                  ? casting_checker(&jury, package, &(struct rules){.checker = program})
                  : NULL;
    if (own && settings->tolerance > 0)
        return error_set(job->error,
                         "this %s package has its own %s, which --tolerance cannot change",
                         package->format->title, program_role_name(own->role));
    return !own || !settings->no_sandbox || settings->run ||
           error_set(job->error,
                     "this %s package needs its own %s; to run that outside the sandbox, add --run",
                     package->format->title, program_role_name(own->role));
}

/* Returns false, with the fault in the finding, if the test cannot be judged on. */
static bool is_usable(struct job *job, const struct test *test, struct finding *finding)
{
    const struct fault *fault = &finding->fault;
    struct warnings *warnings = &job->dataset->warnings;
    verification_describe(job, test, finding);
    if (fault->kind == FAULT_CHECKSUM || fault->kind == FAULT_NO_INPUT)
        warnings_add(warnings, fault_name(fault->kind), fault->file, "%s", fault->message);
    else if (fault->kind == FAULT_NO_ANSWER && job->settings->run)
        return true;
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

static bool examine(struct job *job)
{
    struct judging *self = job->state;
    if (!packages_are_understood(job->dataset, job->error) || !verification_explain(job) ||
        !choose_package(self) || (self->package && !check_rules(job, self->package)) ||
        !check_source(self) ||
        !jury_sit(&self->jury, job,
                  (struct charge){.makes = job->settings->run, .entrants = self->entrants.first}))
        return false;
    return self->jury.minutes[self->package - dataset_package(job->dataset, 0)].count > 0 ||
           error_set(job->error, "it has no test to run");
}

/* Returns whether the checker or the interactor failed on any. */
static bool count(struct judging *self, const struct minutes *minutes)
{
    struct job *job = self->job;
    const struct package *package = self->package;
    bool has_error = false, has_timed_out = false;
    for (const struct performance *own = minutes->performances;
         own < minutes->performances + minutes->performance_count; own++) {
        counts_add_test(&job->counts, NULL, own->verdict != RUN_AC);
        has_error |= own->verdict == RUN_JE;
        for (size_t i = 0; own->runs && i < minutes->count; i++)
            has_timed_out |= own->runs[i].verdict == RUN_TLE;
    }
    if (has_timed_out && package->format == &format_kattis && package->rules->limits.seconds == 0 &&
        job->settings->limits.seconds == 0)
        warnings_add(&job->dataset->warnings, "no-time-limit", NULL,
                     "the limit of %d s is a guess: Kattis derives it from the jury's solutions, "
                     "by time_multiplier, as audit --run does; see --time-limit",
                     USUAL_SECONDS);
    job->counts.warnings = job->dataset->warnings.list.count;
    return has_error;
}

static bool deliver(struct job *job)
{
    struct judging *self = job->state;
    size_t package = (size_t)(self->package - dataset_package(job->dataset, 0));
    const struct minutes *minutes = &self->jury.minutes[package];
    const struct counts *counts = &job->counts;
    bool has_error = count(self, minutes);
    if (!dataset_is_whole(job->dataset, job->error))
        return false;
    console_hold();
    reporting_emit(job, (struct record){.type = RECORD_START, .counts = counts});
    jury_write_solutions(&self->jury, package);
    reporting_warn(job, true);
    reporting_emit(job, (struct record){.type = RECORD_SUMMARY, .counts = counts});
    console_flush_output();
    job->is_summed_up = true;
    const char *label = job->task->source.scope.label;
    for (size_t i = 0; i < job->dataset->defects.count; i++)
        if (dataset_defect(job->dataset, i)->kind == FAULT_PROGRAM)
            console_say("%s:%s: %s", label, dataset_defect(job->dataset, i)->file,
                        dataset_defect(job->dataset, i)->message);
    if (!job->settings->quiet || counts->total.failed > 0)
        console_say("%s: %" PRIu64 " of %zu accepted, on %zu test%s%s", label, counts->total.passed,
                    self->entrants.count, minutes->count, minutes->count == 1 ? "" : "s",
                    reporting_runs(job, (char[RUNS_TEXT_BYTES]){0}));
    console_release();
    return !has_error || error_set(job->error, "its checker or interactor has failed, so a "
                                               "solution with the verdict JE is not judged");
}

static void release(struct job *job)
{
    jury_free(&((struct judging *)job->state)->jury);
}

static enum status run(const struct options *options)
{
    struct steps steps = {.reads_answers = true,
                          .needs_files = true,
                          .has_report = true,
                          .trust = options->archived ? TRUST_ALL : TRUST_DOUBTFUL,
                          .programs = PROGRAMS_JUDGING,
                          .state_bytes = sizeof(struct judging),
                          .prepare = prepare,
                          .examine = examine,
                          .deliver = deliver,
                          .release = release};
    return engine_run(&options->settings, &steps, options);
}

static bool check(struct options *options, struct error *error)
{
    if (options->settings.solutions.count == 0)
        return error_set(error, "judge needs -s and a program, or a folder of programs");
    return true;
}

const struct command command_judge = {
    .name = "judge",
    .summary = "run people's solutions on the tests, and score them",
    .usage = "-s PROGRAM [-s PROGRAM...] [OPTION...] [SOURCE]",
    .about = "Compile each solution, run it in isolation on every test of one package or of\n"
             "loose files, and give its verdict (AC, WA, TLE, MLE, OLE, RE, CE) and score.\n"
             "A package's checker and interactor are used; if one fails, the verdict is JE.\n",
    .examples = "  luckypipe judge -s class/ data.zip\n"
                "  luckypipe judge -s class/ --archived --report csv week3.zip > marks.csv\n",
    .options =
        "solution archived time-limit memory-limit output-limit compare tolerance "
        "report run jury checker interactor " BUILDING_OPTIONS "no-checksums " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_csv = true,
    .takes_one_source = true,
    .takes_other = true,
    .check = check,
    .run = run,
};
