#include "run/steps/verdicts.h"

#include "run/steps/attempt.h"
#include "run/steps/failure_hints.h"

#include <math.h>

enum {
    /* A derived limit is this many times the slowest run, unless the package says otherwise. */
    USUAL_MULTIPLIER = 5,
    /* A package's own solution is killed at this many times the limit, likewise. */
    USUAL_MARGIN = 2,
    MOST_MARGIN = 10,
};

/* In a legacy package, only the accepted solutions do. */
bool solution_sets_limit(const struct program *solution)
{
    bool must_be_in_time = false;
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next) {
        if (expected->sets_no_limit)
            return false;
        must_be_in_time |=
            !expected->tests && !expected->ends_at_failure && !(expected->permitted & MAY_TIME_OUT);
    }
    return must_be_in_time;
}

/* A solution that has timed out need not run on, unless its score or a later verdict matters. */
static size_t max_kills_of(const struct program_run *solution)
{
    if (solution->program->is_submission)
        return 0;
    if (solution_sets_limit(solution->program))
        return 2;
    for (const struct expectation *expected = solution->program->expectations; expected;
         expected = expected->next) {
        bool needs_other_verdict = expected->required && !(expected->required & MAY_TIME_OUT) &&
                                   (expected->permitted & MAY_TIME_OUT) &&
                                   !expected->ends_at_failure;
        if (expected->tests || expected->message || needs_other_verdict)
            return 0;
    }
    return solution->package->scheme.is_scored ? 0 : 1;
}

static double margin_of(const struct program_run *solution)
{
    if (solution->program->is_submission)
        return 1;
    double stated = solution->package->package->timing.margin;
    return stated > 0 ? fmin(stated, MOST_MARGIN) : USUAL_MARGIN;
}

static void judge(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *solution = work->context;
    const struct package_run *package = solution->package;
    const struct test_run *test = &package->tests[index];
    struct run_result *result = &solution->attempts[index].result;

    /* An accepted solution may already have been run, or stopped, when it was asked for answers. */
    if (result->was_run || !test->has_input || !test->testcase.has_answer ||
        program_run_is_stopped(solution, index) ||
        (solution->program->is_submission && package->result->lacks_tests))
        return;
    struct attempt_options options = {.is_generous = solution_sets_limit(solution->program),
                                      .margin = margin_of(solution)};
    attempt_run(worker, solution, index, options, error);

    /* Too much output costs little time.  A checker that hangs would do so on every test. */
    if (!options.is_generous && result->verdict == RUN_OLE)
        result->was_killed = false;
    program_run_count_kill(work, index, result->verdict == RUN_JE ? 1 : max_kills_of(solution));
}

static void apply_time_limit(struct program_run *solution, size_t index)
{
    struct run_result *result = &solution->attempts[index].result;
    double limit = attempt_time_limit(solution, index);
    if (result->seconds <= limit || result->verdict == RUN_JE)
        return;
    struct run_result late = {.was_run = true,
                              .was_killed = result->was_killed,
                              .verdict = RUN_TLE,
                              .seconds = result->seconds,
                              .kib = result->kib,
                              .message = xformat("more than %g s of processor time", limit)};
    run_result_clear(result);
    *result = late;
}

/* Sets the solution's runs and its score. */
static void score_runs(struct program_run *solution)
{
    struct package_run *package = solution->package;
    struct score *scores = xcalloc(package->test_count, sizeof *scores);
    pthread_mutex_lock(&package->lock);
    struct run_record *runs =
        arena_take(&package->result->memory, package->test_count * sizeof *runs);
    for (size_t i = 0; i < package->test_count; i++) {
        const struct run_result *result = program_run_result(solution, i);
        runs[i].verdict = RUN_SKIPPED;
        if (!result)
            continue;
        apply_time_limit(solution, i);
        runs[i] = (struct run_record){result->verdict, result->seconds, result->kib};
        scores[i] = result->score;
    }
    solution->result->runs = runs;
    if (!package->package->unapplied)
        solution->result->score = scheme_score(&package->scheme, scores);
    pthread_mutex_unlock(&package->lock);
    free(scores);
}

/* Sets the solution's verdict, and returns the test that gives it; or SIZE_MAX if none has failed.
 * A judge's error outranks the first failure, since it may hide any verdict. */
static size_t choose_verdict(struct solution_result *result, size_t test_count)
{
    size_t failed = SIZE_MAX;
    for (size_t i = 0; i < test_count; i++) {
        enum run_verdict verdict = result->runs[i].verdict;
        bool decides = failed == SIZE_MAX || (verdict == RUN_JE && result->verdict != RUN_JE);
        if (verdict == RUN_SKIPPED || !decides)
            continue;
        result->verdict = verdict;
        if (verdict != RUN_AC)
            failed = i;
    }
    return failed;
}

static void describe_failure(struct program_run *solution, size_t index)
{
    struct package_run *package = solution->package;
    struct solution_result *result = solution->result;
    const struct run_result *run = &solution->attempts[index].result;
    result->test = package->tests[index].name;
    const struct difference *difference = run->difference;
    if (!difference) {
        result->message = package_run_format(package, "%s", run->message);
        return;
    }

    const struct problem *problem = package->tests[index].testcase.problem;
    char text[DIFFERENCE_TEXT_BYTES], excerpt[EXCERPT_TEXT_BYTES];
    result->message = package_run_format(package, "%s", difference_text(difference, problem, text));
    result->line = difference->line;
    result->query = difference_query(difference, problem);
    if (difference->has_archived)
        result->found =
            package_run_format(package, "%s", excerpt_text(&difference->archived, excerpt));
    if (difference->has_right)
        result->expected =
            package_run_format(package, "%s", excerpt_text(&difference->right, excerpt));
}

/* A hint goes before a compiler's message, because often only the first line of that is shown. */
static void add_hint(struct program_run *solution, size_t failed, struct error *error)
{
    struct solution_result *result = solution->result;
    char *hint = hint_at_failure(solution, failed == SIZE_MAX ? 0 : failed, error);
    if (hint && result->verdict == RUN_CE)
        result->message = package_run_format(solution->package, "%s\n%s", hint, result->message);
    else if (hint)
        result->message = package_run_format(solution->package, "%s; %s", result->message, hint);
    result->has_hint = hint != NULL;
    free(hint);
}

void solution_sum_up(struct program_run *solution, struct error *error)
{
    struct package_run *package = solution->package;
    const struct program *program = solution->program;
    struct solution_result *result = solution->result;
    bool is_scored = !package->package->unapplied;
    *result = (struct solution_result){.name = program->name,
                                       .entrant = program->entrant,
                                       .verdict = RUN_SKIPPED,
                                       .is_meant_to_pass = program->is_accepted,
                                       .score = is_scored ? 0 : NAN,
                                       .most = is_scored ? package->scheme.most : NAN,
                                       .intended = program->intended};

    size_t failed = SIZE_MAX;
    if (solution->built.state == PROGRAM_BROKEN) {
        result->verdict = RUN_CE;
        result->message = package_run_format(package, "%s", solution->built.resolved.problem);
    } else if (solution->built.state == PROGRAM_READY) {
        score_runs(solution);
        failed = choose_verdict(result, package->test_count);
    }
    if (failed != SIZE_MAX)
        describe_failure(solution, failed);
    if (program->is_submission && result->message)
        add_hint(solution, failed, error);
}

/* There may be thousands of submissions, so each frees all that it can at once. */
static void finish_judging(struct work *work, struct error *error)
{
    struct program_run *solution = work->context;
    if (!solution->program->is_submission)
        return;
    solution_sum_up(solution, error);
    program_run_forget(solution);
    built_program_release(&solution->built, solution->package->context->builder);
}

const struct work_type work_judge = {
    .prepare = program_run_prepare, .run = judge, .finish = finish_judging};

static void derive_time_limit(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    double slowest = 0;
    FOR_PROGRAMS (run, package) {
        for (size_t i = 0; solution_sets_limit(run->program) && i < package->test_count; i++) {
            const struct run_result *result = program_run_result(run, i);
            if (result && !result->was_killed)
                slowest = fmax(slowest, result->seconds);
        }
    }
    const struct timing *timing = &package->package->timing;
    double multiplier = timing->multiplier > 0 ? timing->multiplier : USUAL_MULTIPLIER;
    double resolution = timing->resolution > 0 ? timing->resolution : 1;
    package->derived_seconds = resolution * fmax(1, ceil(slowest * multiplier / resolution));
}

const struct work_type work_derive_time_limit = {.finish = derive_time_limit};
