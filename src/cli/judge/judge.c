/* luckypipe judge */
#include "base/encoding.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/judge/gradebook.h"
#include "engine/programs.h"
#include "engine/reporting.h"
#include "engine/solution_records.h"
#include "engine/user_programs.h"
#include "engine/verification.h"
#include "package/formats/packages.h"
#include "report/terminal/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A job's state. */
struct judging {
    struct job *job;
    struct uploads uploads;
    size_t *ends;                    /* of the uploads of each -s */
    struct submissions named;        /* unless they are a class's */
    struct submissions *submissions; /* by package */
    struct class_list class_list;
    struct gradebook gradebook;
    struct vector compilers; /* of struct compiler */
};

struct compiler {
    const struct language *language;
    struct tool_facts facts;
};

static bool prepare(struct job *job)
{
    struct judging *self = job->state;
    const struct strings *paths = &job->settings->solutions;
    *self = (struct judging){.job = job,
                             .uploads.store = STORE_EMPTY,
                             .class_list.job = job,
                             .ends = xcalloc(paths->count, sizeof(size_t))};
    const struct options *options = job_options(job);
    job->result.has_pages = true;
    if (options->gradebook && !gradebook_read(&self->gradebook, options->gradebook,
                                              options->gradebook_column, job->error))
        return false;
    for (size_t i = 0; i < paths->count; self->ends[i++] = self->uploads.list.count)
        if (job->settings->is_class
                ? !uploads_add(&self->uploads, job, paths->items[i])
                : !submissions_read(job, paths->items[i], &self->uploads, &self->named))
            return false;
    return true;
}

static bool is_problem(const struct package *package)
{
    return package->tests.first < package->tests.end || package->unapplied ||
           package->unsupported_feature;
}

static bool check_count(struct job *job)
{
    size_t count = 0;
    for (size_t i = 0; i < job->dataset->packages.count; i++)
        count += is_problem(dataset_package(job->dataset, i));
    return count <= 1 || job->settings->is_class ||
           error_set(job->error,
                     "it holds the tests of %zu problems, and judge takes one; choose it with "
                     "--include, or see --class",
                     count);
}

/* Without the sandbox, a source's programs run only if the user asks for that. */
static bool check_rules(struct job *job, const struct package *package)
{
    const struct settings *settings = job->settings;
    const char *unapplied = package->unapplied ? package->unapplied : package->unsupported_feature;
    if (unapplied)
        return error_set(job->error, "this %s package has %s, which judge does not apply",
                         package->format->title, unapplied);
    struct plan plan = programs_plan(job, 0);
    const struct program *own = package->interactor;
    for (const struct program *program = package->programs; program && !own;
         program = program->next)
        if (program->role == PROGRAM_CHECKER && !program->is_replaced_by_comparison)
            own = plan_checker(&plan, package, program);
    if (own && settings->tolerance > 0)
        return error_set(job->error,
                         "this %s package has its own %s, which --tolerance cannot change",
                         package->format->title, program_role_name(own->role));
    if (!own)
        own = package->grader;
    return !own || !settings->no_sandbox || settings->run ||
           error_set(job->error,
                     "this %s package needs its own %s; to run that outside the sandbox, add --run",
                     package->format->title, program_role_name(own->role));
}

/* Returns false, with the fault in the finding, if solutions cannot be judged on the test. */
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
        warnings_add(warnings, "archived", fault->file,
                     "this archived answer is wrong, so the right one is used instead; see verify");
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
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        struct finding finding;
        if (test->input && !oracle_has_answers(job_oracle(job, test)))
            return error_set(
                job->error,
                "its tests are not of a built-in problem, or their answers are mostly wrong; to "
                "compare with the archived answers, use --archived, or name the problem with -p");
        if (!is_usable(job, test, &finding))
            reporting_fail(job, test, &finding);
    }
    return (dataset->tests.count > 0 && job->counts.total.failed == 0) ||
           error_set(job->error, "nothing was judged, because the test data has a fault");
}

static bool assign_submissions(struct judging *self)
{
    struct job *job = self->job;
    struct class_list *class_list = &self->class_list;
    job->submissions = self->submissions =
        xcalloc(job->dataset->packages.count, sizeof *self->submissions);
    for (size_t i = 0; i < job->dataset->packages.count; i++)
        if (is_problem(dataset_package(job->dataset, i)))
            self->submissions[i] = self->named;
    bool ok = !job->settings->is_class ||
              (class_list_list_problems(class_list) &&
               class_list_read_roster(class_list, &self->uploads, self->ends));
    for (size_t i = 0; ok && i < class_list->students.count; i++)
        ok = class_list_sort(class_list, class_list_student(class_list, i), self->submissions);
    return ok;
}

static bool is_used(const struct judging *self, const struct language *language)
{
    for (size_t i = 0; i < self->job->dataset->packages.count; i++)
        for (const struct program *program = self->submissions[i].first; program;
             program = program->next)
            if (program->language && strcmp(program->language, language->id) == 0)
                return true;
    return false;
}

/* PyPy is no submission's language, but may have been used in place of Python. */
static bool is_pypy_used(const struct judging *self, const struct language *language)
{
    return strcmp(language->id, "pypy3") == 0 &&
           program_builder_toolchain(self->job->builder, language)->is_located;
}

static bool list_compilers(struct judging *self)
{
    struct job *job = self->job;
    const struct languages *languages = &job->builder->languages;
    for (size_t i = 0; i < languages->rows.count && !error_is_set(job->error); i++) {
        struct compiler own = {.language = language_at(languages, i)};
        if ((is_used(self, own.language) || is_pypy_used(self, own.language)) &&
            !program_builder_missing_tool(job->builder, own.language, job->error) &&
            program_builder_describe(job->builder, own.language, &own.facts, job->error))
            vector_add(&self->compilers, &own, sizeof own);
    }
    return !error_is_set(job->error);
}

/* Describes why an input or an answer could not be made. */
static void describe_gap(const struct job *job, const struct test *test, struct finding *finding)
{
    finding_clear(finding);
    oracle_add_test_result(job_oracle(job, test), test, finding);
}

/* No solution is judged on only some of the tests. */
static bool check_all_is_made(struct judging *self)
{
    struct job *job = self->job;
    bool lacks_tests = false;
    for (size_t i = 0; i < job->dataset->packages.count; i++)
        lacks_tests |= job->programs.packages[i].lacks_tests;
    if (!lacks_tests)
        return true;
    job->blames_data = !reporting_fail_all(job, describe_gap);
    reporting_warn(job, false);
    return error_set(job->error,
                     "nothing was judged, because an input or an answer could not be made");
}

static bool before_programs(struct job *job)
{
    struct judging *self = job->state;
    const struct settings *settings = job->settings;
    bool ok = packages_are_understood(job->dataset, job->error) && verification_explain(job) &&
              check_count(job);
    for (size_t i = 0; ok && i < job->dataset->packages.count; i++) {
        const struct package *package = dataset_package(job->dataset, i);
        ok = !is_problem(package) || check_rules(job, package) ||
             (settings->is_class && *package->path && error_locate(job->error, package->path));
    }
    return ok && check_source(self) && assign_submissions(self);
}

static bool examine(struct job *job)
{
    struct judging *self = job->state;
    const struct settings *settings = job->settings;
    if (!check_all_is_made(self))
        return false;
    for (size_t i = 0; i < job->dataset->packages.count; i++)
        if (self->submissions[i].first && job->programs.packages[i].test_count == 0)
            return error_set(job->error, "it has no test to run");
    if (!settings->is_class)
        return !settings->verbose || list_compilers(self);
    if (!class_list_choose(&self->class_list) || !list_compilers(self))
        return false;
    if (self->gradebook.path)
        gradebook_fill(&self->gradebook, &self->class_list);
    return !settings->output || class_list_write_feedback(&self->class_list);
}

/* Returns whether the checker or the interactor failed on any. */
static bool count(struct job *job, const struct package *package,
                  const struct package_result *result)
{
    bool has_error = false, has_timed_out = false;
    for (size_t j = 0; j < result->solution_count; j++) {
        const struct solution_result *own = &result->solutions[j];
        if (!own->is_superseded)
            counts_add_test(&job->counts, NULL, own->verdict != RUN_AC);
        has_error |= own->verdict == RUN_JE;
        for (size_t i = 0; own->runs && i < result->test_count; i++)
            has_timed_out |= own->runs[i].verdict == RUN_TLE;
    }
    if (has_timed_out && package->format == &format_kattis && package->rules->limits.seconds == 0 &&
        job->settings->limits.seconds == 0)
        warnings_add(&job->dataset->warnings, "no-time-limit", NULL,
                     "the limit of %d s is a guess: Kattis derives it from the jury's solutions "
                     "and time_multiplier, as audit --run does; see --time-limit",
                     USUAL_SECONDS);
    return has_error;
}

static void say_outcome(const struct judging *self, size_t tests)
{
    const struct job *job = self->job;
    const struct counts *counts = &job->counts;
    const char *label = job->task->source.scope.label;
    char runs[RUNS_TEXT_BYTES];
    for (size_t i = 0; i < job->dataset->defects.count; i++)
        if (dataset_defect(job->dataset, i)->kind == FAULT_PROGRAM)
            console_say("%s:%s: %s", label, dataset_defect(job->dataset, i)->file,
                        dataset_defect(job->dataset, i)->message);
    if (job->settings->quiet && counts->total.failed + counts->missing == 0)
        return;
    if (job->settings->is_class)
        console_say("%s: entrants: %zu, problems: %zu; %" PRIu64 " accepted, %" PRIu64
                    " not, %" PRIu64 " missing%s",
                    label, self->class_list.students.count, self->class_list.problems.count,
                    counts->total.passed, counts->total.failed, counts->missing,
                    reporting_runs(job, runs));
    else
        console_say("%s: %" PRIu64 " of %zu accepted, on %zu test%s%s", label, counts->total.passed,
                    self->named.count, tests, tests == 1 ? "" : "s", reporting_runs(job, runs));
}

static void write_marks(struct judging *self)
{
    struct buffer sheet = {0};
    if (self->gradebook.path) {
        sheet_write(&self->gradebook.sheet, &sheet);
        fwrite(sheet.bytes, 1, sheet.length, self->job->report->out);
    } else {
        class_list_write_standings(&self->class_list);
    }
    buffer_free(&sheet);
    class_list_write_identical(&self->class_list);
}

static bool deliver(struct job *job)
{
    struct judging *self = job->state;
    const struct counts *counts = &job->counts;
    bool has_error = false;
    size_t tests = 0;
    for (size_t i = 0; i < job->dataset->packages.count; i++) {
        has_error |= count(job, dataset_package(job->dataset, i), &job->programs.packages[i]);
        tests += job->programs.packages[i].test_count;
    }
    job->counts.warnings = job->dataset->warnings.list.count;
    if (!dataset_is_whole(job->dataset, job->error) ||
        !result_publish(&job->result, NULL, job->error))
        return false;
    console_hold();
    reporting_emit(job, (struct record){.type = RECORD_START, .counts = counts});
    for (size_t i = 0; i < job->dataset->packages.count; i++)
        solution_records_write(job, i);
    for (const struct compiler *own = self->compilers.items;
         own && own < (const struct compiler *)self->compilers.items + self->compilers.count; own++)
        reporting_emit(job,
                       (struct record){.type = RECORD_COMPILER,
                                       .compiler = {own->language->title,
                                                    *own->facts.version ? own->facts.version : NULL,
                                                    own->facts.command}});
    if (job->settings->is_class)
        write_marks(self);
    reporting_warn(job, true);
    reporting_emit(job, (struct record){.type = RECORD_SUMMARY, .counts = counts});
    console_flush_output();
    job->is_summed_up = true;
    say_outcome(self, tests);
    console_release();
    return !has_error || error_set(job->error, "its checker or interactor has failed, so a "
                                               "solution with the verdict JE is not judged");
}

static void release(struct job *job)
{
    struct judging *self = job->state;
    if (!self->job)
        return;
    class_list_free(&self->class_list);
    sheet_free(&self->gradebook.sheet);
    uploads_free(&self->uploads);
    vector_free(&self->compilers);
    free(self->submissions);
    free(self->ends);
}

static enum status run(const struct options *options)
{
    struct command_hooks hooks = {.reads_answers = true,
                                  .needs_files = true,
                                  .has_report = true,
                                  .trust = options->archived ? TRUST_ALL : TRUST_DOUBTFUL,
                                  .programs = PROGRAMS_JUDGING,
                                  .products = PRODUCT_SUBMISSION_VERDICTS |
                                              (options->settings.run ? PRODUCT_MISSING_ANSWERS : 0),
                                  .state_bytes = sizeof(struct judging),
                                  .prepare = prepare,
                                  .before_programs = before_programs,
                                  .examine = examine,
                                  .deliver = deliver,
                                  .release = release};
    return engine_run(&options->settings, &hooks, options);
}

static bool check_class_options(const struct options *options, struct error *error)
{
    const struct settings *settings = &options->settings;
    if ((options->gradebook || settings->output) && !settings->is_class)
        return error_set(error, "%s needs --class",
                         options->gradebook ? "--gradebook" : "--feedback");
    if (options->gradebook && settings->report != &report_csv)
        return error_set(error, "--gradebook needs --report csv");
    if (options->gradebook_column && !options->gradebook)
        return error_set(error, "--gradebook-column needs --gradebook");
    /* The next run would take the pages for a student's files. */
    for (size_t i = 0; settings->output && i < settings->solutions.count; i++) {
        char folder[PATH_MAX], pages[PATH_MAX];
        if (realpath(settings->solutions.items[i], folder) &&
            path_resolve(settings->output, pages) && path_lies_in(pages, folder))
            return error_set(error, "--feedback must lie outside the submissions, %s",
                             settings->solutions.items[i]);
    }
    return true;
}

static bool check(struct options *options, struct error *error)
{
    const char *encoding = options->settings.encoding;
    if (!check_class_options(options, error))
        return false;
    if (encoding && !encoding_is_known(encoding))
        return error_set(error, "--encoding: iconv does not know \"%s\"", encoding);
    if (options->settings.solutions.count == 0)
        return error_set(error, "judge needs -s and a program, or a folder of programs");
    const char *name = options->settings.io_name;
    if (name && (strchr(name, '/') || strlen(name) > NAME_MAX - 8))
        return error_set(error, "--io-name takes a plain name, such as sum");
    return !name || options->settings.io != IO_STANDARD ||
           error_set(error, "--io-name needs --io files or --io either");
}

const struct command command_judge = {
    .name = "judge",
    .summary = "run submissions on the tests, and score them",
    .usage = "-s PROGRAM [-s PROGRAM...] [OPTION...] [SOURCE]",
    .about = "Compile each submission, run it in a sandbox on every test of one problem, and\n"
             "give its verdict (AC, WA, TLE, MLE, OLE, RE, CE) and score.  A package's checker\n"
             "and interactor are used; if one of them fails, the verdict is JE.\n"
             "With --class, rank a class of students on several problems.\n",
    .examples = "  luckypipe judge -s class/ data.zip\n"
                "  luckypipe judge -s class/ --archived --report csv week3.zip > marks.csv\n"
                "  luckypipe judge --class -s moodle.zip --report html problems/ > marks.html\n"
                "  luckypipe judge --class -s m.zip --report csv --gradebook in.csv p/ > out.csv\n",
    .common_options = "solution class report archived time-limit memory-limit jobs ",
    .options = "solution class gradebook gradebook-column feedback force encoding io io-name "
               "archived time-limit memory-limit output-limit compare "
               "tolerance "
               "report " RUN_OPTIONS "no-checksums " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_csv = true,
    .takes_one_source = true,
    .takes_other = true,
    .check = check,
    .run = run,
};
