/* luckypipe audit: verify, and also check which of a problem's typical mistakes each input catches.
 */
#include "cli/audit/auditing.h"

#include "base/memory.h"
#include "engine/known.h"
#include "engine/reporting.h"
#include "engine/solution_records.h"
#include "engine/verification.h"
#include "package/model/scheme.h"
#include "pipeline/threads/pipeline.h"
#include "pipeline/write/result.h"
#include "report/terminal/console.h"

#include <stdlib.h>

/* Under --run most inputs are other problems', so only those of built-in problems are read for
 * this. */
enum { USE_AUDITED = USE_COMMANDS };

/* The state of a lane.  Some mistakes depend on the order of the items, so it has a parser of its
 * own, which sees all of a test from start to end. */
struct auditor {
    struct reducer reducer; /* first, as reduce_consumer gets the same pointer */
    struct audited *record; /* NULL unless the member is read as an input */
    struct parser parser;
};

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    struct auditor *auditor = state;
    const struct problem *problem =
        reading->uses & USE_PROBLEM ? reading_problem(reading) : task->pipeline->problem;
    auditor->record = (reading->uses & USE_ANSWERS) &&
                              (!job_of(task)->settings->run || (reading->uses & USE_AUDITED))
                          ? (struct audited *)reading->record
                          : NULL;
    parser_free(&auditor->parser);
    parser_start(&auditor->parser, (struct parse_options){.problem = problem, .audits = true});
    return reduce_consumer.begin(state, task, member, reading, error);
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    struct auditor *auditor = state;
    if (auditor->record)
        parser_feed(&auditor->parser, bytes, length, NULL);
    return reduce_consumer.content(state, bytes, length, error);
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    struct auditor *auditor = state;
    struct audited *record = auditor->record;
    const struct outcome *outcome = &auditor->parser.outcome;
    if (record)
        parser_finish(&auditor->parser, NULL);
    if (outcome->state == PARSE_OUT_OF_MEMORY)
        return error_memory(error);
    if (record && outcome->state == PARSE_OK) {

        record->catches = parser_catches(&auditor->parser);
        record->admitted = 0;
        for (size_t i = 0; problems[i]; i++)
            record->admitted |= (uint8_t)(problem_admits(problems[i], tally) << i);
    }
    return reduce_consumer.end(state, tally, error);
}

static void close_lane(void *state, struct task *task)
{
    (void)task;
    parser_free(&((struct auditor *)state)->parser);
}

/* Adds a defect to each package that has only samples, and notes whether any other test was run. */
static void check_secret_tests(struct job *job)
{
    struct dataset *dataset = job->dataset;
    struct auditing *auditing = job->state;
    size_t defects = dataset->defects.count;
    bool *is_at_fault = xcalloc(dataset->packages.count, sizeof(bool));
    for (size_t i = 0; i < defects; i++)
        if (dataset_defect(dataset, i)->package != NO_PACKAGE)
            is_at_fault[dataset_defect(dataset, i)->package] = true;
    for (uint32_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        struct scheme scheme = {0};
        bool has_secret = false;
        scheme_of_package(&scheme, dataset, package, (struct test_filter){0});
        for (size_t j = 0; j < scheme.cases.count; j++) {
            const struct test *test = dataset_test(dataset, scheme_case(&scheme, j)->test);
            struct finding finding;
            if (scheme_case(&scheme, j)->is_sample && package->marks_samples)
                continue;
            verification_describe(job, test, &finding);
            has_secret = true;
            auditing->has_run_secret_test |=
                !finding.is_unchecked || finding.fault.kind != FAULT_NONE;
        }
        if (!has_secret && scheme.cases.count > 0 && !is_at_fault[i])
            dataset_add_defect(dataset,
                               (struct defect){.kind = FAULT_NO_INPUT,
                                               .package = i,
                                               .file = *package->path ? package->path : "."},
                               "it has only samples, so no solution was tried on a secret test");
        scheme_free(&scheme);
    }
    free(is_at_fault);
}

static bool before_programs(struct job *job)
{
    for (size_t i = 0; job->settings->run && i < job->dataset->tests.count; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        if (test->input && oracle_validates(job_oracle(job, test)))
            task_want(job->task, test->input, AS_INPUT | USE_AUDITED);
    }
    bool ok = pipeline_read_wanted(job->task) && verification_explain(job);
    for (size_t i = 0; ok && i < job->dataset->packages.count; i++)
        audit_package(job, dataset_package(job->dataset, i));
    return ok;
}

static bool examine(struct job *job)
{
    if (job->settings->run)
        check_secret_tests(job);
    return true;
}

/* An input needs no answer here, unless its package lists one or programs are run. */
static void describe(const struct job *job, const struct test *test, struct finding *finding)
{
    verification_describe(job, test, finding);
    if (finding->fault.kind != FAULT_NO_ANSWER || test->absent_answer || job->settings->run)
        return;
    finding->fault.kind = FAULT_NONE;
    finding->is_unchecked = !oracle_validates(job_oracle(job, test));
}

static void write_audits(const struct job *job, enum record_type type)
{
    const struct auditing *auditing = job->state;
    for (size_t i = 0; i < auditing->audits.count && console_check_output(); i++)
        reporting_emit(job, (struct record){.type = type, .audit = audit_at(auditing, i)});
}

/* JUnit needs all cases before any note. */
static void report(const struct job *job)
{
    size_t packages = job->programs.package_count;
    audit_report_counterexamples(job);
    write_audits(job, RECORD_MISTAKES);
    write_audits(job, RECORD_COVERAGE);
    for (size_t i = 0; i < packages; i++)
        solution_records_write_notes(job, i);
}

/* Counts the solutions that have finished since the last call. */
static void count_solutions(struct job *job)
{
    struct solution_cursor *cursor = &((struct auditing *)job->state)->counted;
    struct counts *counts = &job->counts;
    for (struct solution_result *solution; (solution = solution_records_next(job, cursor));) {
        solution->is_known =
            solution->unexpected_result &&
            known_take_failure(job, "unexpected-result",
                               dataset_package(job->dataset, cursor->package)->path,
                               solution->name);
        if (solution->is_known)
            counts->known++;
        else if (solution->unexpected_result)
            counts->solutions.failed++;
        else if (solution->verdict != RUN_SKIPPED)
            counts->solutions.passed++;
    }
}

/* Writes the solutions that have been counted since the last call. */
static void write_solutions(const struct job *job)
{
    struct auditing *auditing = job->state;
    struct solution_cursor *cursor = &auditing->written;
    for (struct solution_cursor next = *cursor;
         solution_records_next(job, &next) && console_check_output();) {
        bool is_counted = next.package < auditing->counted.package ||
                          (next.package == auditing->counted.package &&
                           next.solution <= auditing->counted.solution);
        if (!is_counted)
            return;
        solution_records_write_own(job, &next);
        *cursor = next;
    }
}

/* The other formats begin with counts, or are read only once they are whole. */
static void print_finished_solutions(struct job *job)
{
    struct auditing *auditing = job->state;
    struct solution_cursor next = auditing->written;
    if (job->report->format != &report_text || !solution_records_next(job, &next))
        return;
    count_solutions(job);
    console_hold();
    write_solutions(job);
    console_flush_output();
    console_release();
}

static void count_mistakes(struct job *job, struct audit_record *audit)
{
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        char kind[256];
        snprintf(kind, sizeof kind, "survivor:%s:%s", audit->problem->name, mistake->mistake->name);
        if (!(audit->survivors & mistake->bit)) {
            job->counts.mistakes.passed++;
        } else if (known_take_failure(job, kind, audit->package, NULL)) {
            audit->known |= mistake->bit;
            job->counts.known++;
        } else {
            job->counts.mistakes.failed++;
        }
    }
}

static bool deliver(struct job *job)
{
    const struct auditing *auditing = job->state;
    struct counts *counts = &job->counts;
    reporting_count(job, describe);
    for (size_t i = 0; i < auditing->audits.count; i++)
        count_mistakes(job, (struct audit_record *)auditing->audits.items + i);
    count_solutions(job);
    audit_count_search(job);
    if (job->result.path && !audit_write_counterexamples(job))
        return false;
    if (!reporting_write(job, describe, (struct more_records){write_solutions, report}))
        return false;
    if (status_of_counts(counts, false) != STATUS_OK)
        return true;
    if (job->settings->run)
        return auditing->has_run_secret_test ||
               error_set(job->error,
                         "no secret test was run, because a program is missing or cannot be run");
    return auditing->audits.count > 0 ||
           error_set(job->error, "nothing was audited: there is no catalog of mistakes for these "
                                 "tests; use --run to try the package's own solutions");
}

static void release(struct job *job)
{
    struct auditing *auditing = job->state;
    vector_free(&auditing->audits);
    arena_free(&auditing->arrays);
}

static enum status run(const struct options *options)
{
    struct consumer consumer = {sizeof(struct auditor),
                                sizeof(struct audited),
                                begin,
                                take_content,
                                reduce_consumer.answers,
                                end,
                                close_lane};
    /* Tests that were added to a generated set are not in its manifest, and need not be. */
    struct command_hooks hooks = {.reads_answers = true,
                                  .skips_digests = !options->settings.run,
                                  .has_report = true,
                                  .is_stamped = true,
                                  .passed = "passed",
                                  .state_bytes = sizeof(struct auditing),
                                  .consumer = &consumer,
                                  .before_programs = before_programs,
                                  .while_programs_run = print_finished_solutions,
                                  .examine = examine,
                                  .deliver = deliver,
                                  .release = release};
    if (options->settings.run)
        hooks.products = PRODUCTS_TO_VERIFY | PRODUCT_JUNK_TESTS | PRODUCT_SOLUTION_VERDICTS;
    if (options->settings.search_seconds > 0)
        hooks.products |= PRODUCT_COUNTEREXAMPLES;
    return engine_run(&options->settings, &hooks, options);
}

static bool check(struct options *options, struct error *error)
{
    if (options->settings.output && options->settings.sources.count > 1)
        return error_set(error, "-o takes one source");
    if (options->settings.search_seconds > 0 && !options->settings.run)
        return error_set(error, "--search needs --run");
    return true;
}

const struct command command_audit = {
    .name = "audit",
    .summary = "show which wrong solutions would get full marks",
    .usage = "[-o DEST] [--report FORMAT] [OPTION...] [SOURCE...]",
    .about = "Check which typical mistakes and slow methods the tests catch.  With -o, write\n"
             "small tests that catch the others.  With --run, run every solution of any\n"
             "problem, and check that each gets its expected verdict.  With --search, then\n"
             "try new inputs, to find the tests that the package lacks.\n",
    .examples = "  luckypipe audit tests/\n"
                "  luckypipe audit --run problem.zip\n"
                "  luckypipe audit --run --search 60 -o extra problem/\n"
                "  luckypipe audit -o extra --report html tests.zip > audit.html\n",
    .common_options = "run search output report strict baseline quiet jobs ",
    .options = "search seed output force time-limit report " BASELINE_OPTIONS RUN_OPTIONS
               "memory-limit compare tolerance no-checksums " SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .check = check,
    .run = run,
};
