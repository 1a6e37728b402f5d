#include "run/steps/verdicts.h"

#include "run/steps/attempt.h"
#include "run/steps/expectations.h"
#include "run/steps/solution_result.h"
#include "run/steps/time_limits.h"

/* Whether what is expected of a solution depends on the tests after one that it has timed out on.
 */
static bool needs_later_verdicts(const struct program *solution)
{
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next) {
        bool needs_other_verdict = expected->required && !(expected->required & MAY_TIME_OUT) &&
                                   (expected->permitted & MAY_TIME_OUT) &&
                                   !expected->ends_at_failure;
        if (expected->tests || expected->message || needs_other_verdict)
            return true;
    }
    return false;
}

static bool has_grades(const struct program *solution)
{
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next)
        if (expected->grades)
            return true;
    return false;
}

/* A solution that has timed out need not run on, unless its score or a later verdict matters. */
static size_t max_kills_of(const struct program_run *solution)
{
    const struct program *program = solution->program;
    if (program->is_submission)
        return 0;
    if (solution_sets_limit(program))
        return attempt_generous_kills(solution->package);
    return solution->package->scheme.is_scored || needs_later_verdicts(program) ||
                   has_grades(program)
               ? 0
               : 1;
}

/* Even if its score matters, it need not finish a group that it has already lost.  Tests are
 * started in order, so which of them count does not depend on the threads. */
static void note_timeout(struct program_run *solution, size_t index)
{
    struct package_run *package = solution->package;
    const struct program *program = solution->program;
    uint32_t group = scheme_case(&package->scheme, index)->stopping_group;
    if (group == 0 || program->is_submission || solution_sets_limit(program) ||
        needs_later_verdicts(program))
        return;
    pthread_mutex_lock(&package->lock);
    if (!solution->group_timeouts)
        solution->group_timeouts = xcalloc(package->scheme.groups.nodes.count + 1, sizeof(size_t));
    size_t *first = &solution->group_timeouts[group];
    if (*first == 0 || index + 1 < *first)
        *first = index + 1;
    pthread_mutex_unlock(&package->lock);
}

static bool follows_timeout(const struct program_run *solution, size_t index)
{
    struct package_run *package = solution->package;
    uint32_t group = scheme_case(&package->scheme, index)->stopping_group;
    pthread_mutex_lock(&package->lock);
    size_t first = solution->group_timeouts ? solution->group_timeouts[group] : 0;
    pthread_mutex_unlock(&package->lock);
    return first > 0 && first <= index;
}

static void judge(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *solution = work->context;
    const struct package_run *package = solution->package;
    const struct test_run *test = &package->tests[index];
    struct run_result *result = &solution->attempts[index].result;

    /* An accepted solution may already have been run, or stopped, when it was asked for answers. */
    if (result->was_run || !test->has_input || !test->testcase.has_answer ||
        program_run_is_stopped(solution, index) || follows_timeout(solution, index) ||
        (solution->program->is_submission && package->result->lacks_tests))
        return;
    struct attempt_options options = {.is_generous = solution_sets_limit(solution->program),
                                      .margin = time_limits_kill_factor(solution, index)};
    attempt_run(worker, solution, index, options, error);

    if (result->was_killed && result->verdict == RUN_TLE)
        note_timeout(solution, index);

    /* Too much output costs little time.  A checker that hangs would do so on every test. */
    if (!options.is_generous && result->verdict == RUN_OLE)
        result->was_killed = false;
    program_run_count_kill(work, index, result->verdict == RUN_JE ? 1 : max_kills_of(solution));
}

/* There may be thousands of submissions, so each frees all that it can at once. */
static void finish_judging(struct work *work, struct error *error)
{
    struct program_run *solution = work->context;
    struct solution_result *result = solution->result;
    for (size_t i = 0; solution->group_timeouts && i < solution->package->test_count; i++)
        if (follows_timeout(solution, i))
            run_result_clear(&solution->attempts[i].result);

    struct groups graded;
    solution_sum_up(solution, &graded, error);
    if (!solution->program->is_submission && result->verdict != RUN_SKIPPED)
        result->unexpected_result = expectations_check(solution, &graded);
    groups_free(&graded);
    package_run_publish(solution);
    if (!solution->program->is_submission)
        return;
    program_run_forget(solution);
    built_program_release(&solution->built, solution->package->context->builder);
}

const struct work_type work_judge = {
    .prepare = program_run_prepare, .run = judge, .finish = finish_judging};

void verdicts_conclude(struct package_run *package, struct error *error)
{
    (void)error;
    FOR_PROGRAMS (run, package)
        if (run->program->role == PROGRAM_VALIDATOR)
            return;
    package_run_warn(package, "lacking", NULL,
                     "its inputs were not validated: it has no validator; see --validator");
}
