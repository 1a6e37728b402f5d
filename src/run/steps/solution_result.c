#include "run/steps/solution_result.h"

#include "run/steps/attempt.h"
#include "run/steps/failure_hints.h"

#include <math.h>

/* A run that has ended by itself may still have taken too long. */
static bool is_late(const struct program_run *solution, size_t index)
{
    const struct run_result *result = &solution->attempts[index].result;
    return attempt_has_time_limit(solution, index) && result->verdict != RUN_JE &&
           result->seconds > attempt_time_limit(solution, index);
}

static const struct run_record *record_runs(const struct program_run *solution)
{
    struct package_run *package = solution->package;
    struct run_record *runs = package_run_take(package, package->test_count * sizeof *runs);
    for (size_t i = 0; i < package->test_count; i++) {
        const struct run_result *result = program_run_result(solution, i);
        runs[i] = (struct run_record){.verdict = RUN_SKIPPED};
        if (result)
            runs[i] = (struct run_record){is_late(solution, i) ? RUN_TLE : result->verdict,
                                          result->seconds, result->kib};
    }
    return runs;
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
    if (is_late(solution, index)) {
        result->message = package_run_format(package, "more than %g s of processor time",
                                             attempt_time_limit(solution, index));
        return;
    }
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

/* PyPy may be many times faster, so a timeout without it proves nothing. */
static void note_timeout_without_pypy(struct program_run *solution)
{
    struct solution_result *result = solution->result;
    bool has_timed_out = false;
    for (size_t i = 0; i < solution->package->test_count; i++)
        has_timed_out |= result->runs[i].verdict == RUN_TLE;
    if (!has_timed_out || !solution->built.lacks_pypy)
        return;
    program_run_warn(solution, "unchecked", "not checked: " TIMEOUT_WITHOUT_PYPY);
    if (!solution->program->is_submission)
        result->verdict = RUN_SKIPPED;
}

static const char *list_drafts(const struct program_run *solution)
{
    const struct strings *drafts = &solution->built.drafts;
    const char *list = NULL;
    for (size_t i = 0; i < drafts->count; i++)
        list = package_run_format(solution->package, "%s%s%s", list ? list : "", list ? ", " : "",
                                  drafts->items[i]);
    return list;
}

void solution_sum_up(struct program_run *solution, struct groups *graded, struct error *error)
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
    *graded = (struct groups){0};

    size_t failed = SIZE_MAX;
    if (solution->built.state == PROGRAM_BROKEN) {
        result->verdict = RUN_CE;
        result->message = package_run_format(package, "%s", solution->built.resolved.problem);
    } else if (solution->built.state == PROGRAM_READY) {
        result->drafts = list_drafts(solution);
        result->runs = record_runs(solution);
        failed = choose_verdict(result, package->test_count);
    }
    if (failed != SIZE_MAX)
        describe_failure(solution, failed);
    if (program->is_submission && result->message)
        add_hint(solution, failed, error);
    if (result->runs && result->verdict != RUN_SKIPPED) {
        solution_score(solution, graded, error);
        note_timeout_without_pypy(solution);
    }
}
