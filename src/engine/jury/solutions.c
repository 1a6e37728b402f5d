/* Runs a solution on every trial, and sums up how it fared. */
#include "engine/jury/chores.h"
#include "engine/jury/performing.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_MULTIPLIER = 5, USUAL_MARGIN = 2, MOST_MARGIN = 10 };

/* Of a legacy package, only the accepted solutions do. */
bool solution_sets_limit(const struct actor *solution)
{
    bool is_in_time = false;
    for (const struct expectation *own = solution->program->expectations; own; own = own->next) {
        if (own->sets_no_limit)
            return false;
        is_in_time |= !own->tests && !own->ends_at_failure && !(own->permitted & MAY_TIME_OUT);
    }
    return is_in_time;
}

/* One that has timed out need not run on, unless its score or some later verdict is of interest. */
static size_t patience_with(const struct actor *solution)
{
    if (solution->is_submission)
        return 0;
    if (solution_sets_limit(solution))
        return 2;
    for (const struct expectation *own = solution->program->expectations; own; own = own->next)
        if (own->tests || own->message ||
            (own->required && !(own->required & MAY_TIME_OUT) && (own->permitted & MAY_TIME_OUT) &&
             !own->ends_at_failure))
            return 0;
    return !solution->docket->scheme.is_scored;
}

static void run_solution(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct actor *solution = chore->context;
    const struct docket *docket = solution->docket;
    const struct trial *trial = &docket->trials[index];
    struct attempt *attempt = &solution->attempts[index];
    double margin = docket->package->timing.margin > 0
                        ? fmin(docket->package->timing.margin, MOST_MARGIN)
                        : USUAL_MARGIN;
    struct terms terms = {.is_generous = solution_sets_limit(solution),
                          .margin = solution->is_submission ? 1 : margin};
    /* It may have been given up on when it was asked for answers. */
    if (attempt->is_made || !trial->has_input || !trial->has_answer ||
        actor_is_given_up(solution, index) ||
        (solution->is_submission && docket->minutes->lacks_tests))
        return;
    perform(worker, solution, trial, terms, attempt, error);
    /* A checker that hangs would do so on every trial, and too much output is no timeout. */
    attempt->is_runaway &= terms.is_generous || attempt->verdict != RUN_OLE;
    chore_note_attempt(chore, index, attempt->verdict == RUN_JE ? 1 : patience_with(solution));
}

static void judge_by_limit(const struct actor *solution, size_t index, struct error *error)
{
    struct attempt *attempt = &solution->attempts[index];
    double limit = trial_seconds(solution, &solution->docket->trials[index]);
    if (attempt->seconds <= limit || attempt->verdict == RUN_JE)
        return;
    struct attempt late = {true, RUN_TLE, .is_runaway = attempt->is_runaway,
                           .seconds = attempt->seconds, .kib = attempt->kib};
    late.message = text_printf(error, "more than %g s of processor time", limit);
    attempt_free(attempt);
    *attempt = late;
}

/* A judge's error outranks the first failure, since it may hide any. */
static void take_verdict(const struct actor *solution, struct performance *performance,
                         struct error *error)
{
    const struct docket *docket = solution->docket;
    for (size_t i = 0; i < docket->count; i++) {
        enum run_verdict verdict = performance->runs[i].verdict;
        bool is_first = performance->failed == SIZE_MAX ||
                        (verdict == RUN_JE && performance->verdict != RUN_JE);
        if (verdict != RUN_SKIPPED && is_first)
            performance->verdict = verdict;
        if (verdict != RUN_SKIPPED && verdict != RUN_AC && is_first)
            performance->failed = i;
    }
    if (performance->failed == SIZE_MAX)
        return;
    const struct attempt *attempt = &solution->attempts[performance->failed];
    performance->problem = docket->trials[performance->failed].problem;
    performance->message = attempt->message ? text_printf(error, "%s", attempt->message) : NULL;
    if (attempt->difference && (performance->difference = malloc(sizeof *attempt->difference)))
        *performance->difference = *attempt->difference;
    else if (attempt->difference)
        error_memory(error);
}

void performance_sum_up(struct actor *solution, struct error *error)
{
    struct docket *docket = solution->docket;
    struct performance *performance = solution->performance;
    *performance = (struct performance){.program = solution->program,
                                        .verdict = RUN_SKIPPED,
                                        .failed = SIZE_MAX,
                                        .score = docket->package->unapplied ? NAN : 0};
    if (solution->state == ACTOR_BROKEN) {
        performance->verdict = RUN_CE;
        performance->message = text_printf(error, "%s", solution->why);
    }
    if (solution->state != ACTOR_READY)
        return;
    struct score *earned = calloc(docket->count, sizeof *earned);
    performance->runs = earned ? calloc(docket->count, sizeof *performance->runs) : NULL;
    for (size_t i = 0; performance->runs && i < docket->count; i++) {
        const struct attempt *attempt = actor_attempt(solution, i);
        if (attempt)
            judge_by_limit(solution, i, error);
        performance->runs[i] =
            attempt ? (struct run_record){attempt->verdict, attempt->seconds, attempt->kib}
                    : (struct run_record){.verdict = RUN_SKIPPED};
        earned[i] = attempt ? attempt->score : score_of_share(0);
    }
    if (performance->runs) {
        take_verdict(solution, performance, error);
        pthread_mutex_lock(&docket->lock);
        performance->score =
            docket->package->unapplied ? NAN : scheme_score(&docket->scheme, earned);
        pthread_mutex_unlock(&docket->lock);
    } else {
        error_memory(error);
    }
    free(earned);
}

/* There may be thousands of entrants, so each lets go of all that it can. */
static void finish_solution(struct chore *chore, struct error *error)
{
    struct actor *solution = chore->context;
    if (!solution->is_submission)
        return;
    performance_sum_up(solution, error);
    if (solution->performance->verdict != RUN_AC)
        solution->performance->hint = hint_at_failure(solution, error);
    actor_forget_attempts(solution);
    program_builder_release(solution->docket->jury->job->builder, solution->build);
    solution->build = NULL;
}

const struct chore_type chore_performing = {
    .prepare = chore_prepare_actor, .step = run_solution, .finish = finish_solution};

static void derive_limit(struct chore *chore, struct error *error)
{
    (void)error;
    struct docket *docket = chore->context;
    const struct timing *timing = &docket->package->timing;
    double slowest = 0, resolution = timing->resolution > 0 ? timing->resolution : 1;
    FOR_ACTORS (actor, docket)
        for (size_t i = 0; solution_sets_limit(actor) && i < docket->count; i++)
            if (actor_attempt(actor, i) && !actor->attempts[i].is_runaway)
                slowest = fmax(slowest, actor->attempts[i].seconds);
    docket->derived_seconds =
        resolution *
        fmax(1, ceil(slowest * (timing->multiplier > 0 ? timing->multiplier : USUAL_MULTIPLIER) /
                     resolution));
}

const struct chore_type chore_deriving_limit = {.finish = derive_limit};
