/* Runs the accepted solutions, to check the stored answers and to make those that are wanted.
 *
 * This is the one rule by which every command makes an answer:
 *
 * 1. Every validator accepts the input.
 * 2. The answer is the output of the first accepted solution that passes all the stored tests, and
 *    the checker accepts it.
 * 3. Every other accepted solution agrees with it.  One that times out or cannot be built does not
 *    vote.
 *
 * A command that writes no answer, and only needs some to go on with, applies just the second. */
#include "engine/jury/calling.h"
#include "engine/jury/chores.h"
#include "engine/jury/performing.h"

#include <stdlib.h>

/* A solution is not run again once it has had to be killed on this many tests. */
enum { MOST_KILLS = 2 };

static bool has_stored_answer(const struct trial *trial)
{
    return trial->has_input && trial->has_answer && !trial->has_made_answer;
}

/* Whether the test's answer is yet to be made, and may be. */
static bool awaits_answer(const struct trial *trial)
{
    return trial->wants_answer && trial->has_input && !trial->maker && !trial->is_refused;
}

/* The cause is text that the trial takes over, or NULL if the attempts show it. */
static void refuse(struct trial *trial, char *cause, struct error *error)
{
    trial->is_refused = true;
    if (!cause)
        return;
    trial->mishap = FAULT_PROGRAM;
    trial->mishap_message = text_printf(error, "no answer is made, as %s", cause);
    free(cause);
}

static void check_validators(struct docket *docket, size_t index, struct error *error)
{
    const struct actor *silent = NULL;
    FOR_ACTORS (actor, docket) {
        if (actor->program->role != PROGRAM_VALIDATOR)
            continue;
        const struct attempt *attempt = actor_attempt(actor, index);
        if (attempt && attempt->verdict != RUN_AC) {
            refuse(&docket->trials[index], NULL, error);
            return;
        }
        if (!attempt && !silent)
            silent = actor;
    }
    if (silent)
        refuse(&docket->trials[index],
               text_printf(error, "the validator %s could not be run on this input",
                           silent->program->name),
               error);
}

static void note_whether_any_awaits(struct docket *docket)
{
    docket->awaits_answers = false;
    for (size_t i = 0; i < docket->count; i++)
        docket->awaits_answers |= awaits_answer(&docket->trials[i]);
}

static void admit_inputs(struct chore *chore, struct error *error)
{
    struct docket *docket = chore->context;
    for (size_t i = 0; charge_writes_answers(&docket->jury->charge) && i < docket->count; i++)
        if (awaits_answer(&docket->trials[i]))
            check_validators(docket, i, error);
    note_whether_any_awaits(docket);
}

const struct chore_type chore_admitting_inputs = {.finish = admit_inputs};

static bool has_passed(const struct actor *solution, size_t index)
{
    const struct attempt *attempt = solution->is_accepted ? actor_attempt(solution, index) : NULL;
    return attempt && attempt->verdict == RUN_AC;
}

/* Whether the solution is to be run on a test, after what the earlier ones have done. */
static bool is_open(const struct actor *solution, size_t index)
{
    const struct docket *docket = solution->docket;
    const struct trial *trial = &docket->trials[index];
    if (awaits_answer(trial) || (docket->awaits_answers && has_stored_answer(trial)))
        return true;
    if (!trial->has_input || !trial->has_answer ||
        !(docket->jury->charge.verifies || trial->has_made_answer))
        return false;
    for (const struct actor *earlier = docket->actors; earlier < solution; earlier++)
        if (has_passed(earlier, index))
            return false;
    return true;
}

static void ask(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct actor *solution = chore->context;
    const struct trial *trial = &solution->docket->trials[index];
    if (!is_open(solution, index))
        return;
    struct terms terms = {.is_generous = true, .output = OUTPUT_JUDGED};
    if (awaits_answer(trial))
        terms.output = OUTPUT_IS_ANSWER;
    else if (solution->docket->jury->charge.rewrites)
        terms.output = OUTPUT_KEPT_IF_DUE;
    perform(worker, solution, trial, terms, &solution->attempts[index], error);
    chore_note_attempt(chore, index, MOST_KILLS);
}

/* The first stored test that the solution has not passed; NULL if there is none.  A solution that
 * the user names is not held to answers that it is to replace. */
static const struct trial *find_failed_test(const struct actor *solution)
{
    const struct docket *docket = solution->docket;
    const struct charge *charge = &docket->jury->charge;
    if (solution->program->is_users && (charge->rewrites || charge->answers_all))
        return NULL;
    for (size_t i = 0; i < docket->count; i++)
        if (has_stored_answer(&docket->trials[i]) && !has_passed(solution, i))
            return &docket->trials[i];
    return NULL;
}

/* Outputs that do not become answers are dropped, so that their solution votes on those that do. */
static void take_outputs(struct chore *chore, struct error *error)
{
    (void)error;
    struct actor *solution = chore->context;
    struct docket *docket = solution->docket;
    if (!docket->awaits_answers || !solution->attempts)
        return;
    solution->failed_test = find_failed_test(solution);
    for (size_t i = 0; i < docket->count; i++) {
        struct trial *trial = &docket->trials[i];
        if (!awaits_answer(trial) || !actor_attempt(solution, i) ||
            !solution->attempts[i].has_output)
            continue;
        if (!solution->failed_test)
            trial->maker = solution;
        else if (has_passed(solution, i))
            attempt_free(&solution->attempts[i]);
    }
    note_whether_any_awaits(docket);
}

static enum readiness prepare_if_needed(void *worker, struct chore *chore, struct error *error)
{
    const struct actor *solution = chore->context;
    for (size_t i = 0; i < solution->docket->count; i++)
        if (is_open(solution, i))
            return chore_prepare_actor(worker, chore, error);
    return CHORE_SKIPPED;
}

const struct chore_type chore_asking_first = {
    .prepare = chore_prepare_actor, .step = ask, .finish = take_outputs};
const struct chore_type chore_asking_further = {
    .prepare = prepare_if_needed, .step = ask, .finish = take_outputs, .is_lazy = true};

/* Whether it has failed on a test that another has passed. */
static bool is_outvoted(const struct actor *solution)
{
    for (size_t i = 0; i < solution->docket->count; i++) {
        if (!actor_attempt(solution, i) || has_passed(solution, i))
            continue;
        FOR_ACTORS (other, solution->docket)
            if (has_passed(other, i))
                return true;
    }
    return false;
}

/* Why no solution has made an answer to a test; NULL if none could be built, or they all fail on
 * it. */
static char *explain_no_maker(const struct docket *docket, size_t index, struct error *error)
{
    const struct actor *unready = find_unready_judge(docket, &docket->trials[index]);
    FOR_ACTORS (actor, docket) {
        if (!actor->is_accepted || actor->state != ACTOR_READY)
            continue;
        if (unready && charge_writes_answers(&docket->jury->charge))
            return text_printf(error, "the %s %s cannot be run",
                               program_role_name(unready->program->role), unready->program->name);
        if (!unready && actor->failed_test && !actor_attempt(actor, index))
            return text_printf(
                error, "no accepted solution passes all the stored tests: %s does not pass %s",
                actor->program->name, actor->failed_test->name);
    }
    return NULL;
}

static void adopt_answers(struct chore *chore, struct error *error)
{
    struct docket *docket = chore->context;
    FOR_ACTORS (actor, docket)
        actor->is_outvoted = actor->is_accepted && is_outvoted(actor);
    for (size_t i = 0; i < docket->count; i++) {
        struct trial *trial = &docket->trials[i];
        if (awaits_answer(trial))
            refuse(trial, explain_no_maker(docket, i, error), error);
        if (!trial->maker)
            continue;
        struct attempt *attempt = &trial->maker->attempts[i];
        trial->replaces_wrong_answer = attempt->verdict != RUN_AC;
        attempt->verdict = RUN_AC;
        trial->answer = attempt->output;
        trial->has_answer = trial->has_made_answer = true;
    }
}

const struct chore_type chore_adopting_answers = {.finish = adopt_answers};

/* An answer that a generator has written with its input is voted on too. */
static bool is_put_to_vote(const struct trial *trial)
{
    const struct generation *generation = trial->test->generation;
    if (trial->wants_answer)
        return trial->maker != NULL;
    return trial->has_input && !trial->problem && generation && generation->gives_answer;
}

static enum readiness prepare_voter(void *worker, struct chore *chore, struct error *error)
{
    const struct actor *solution = chore->context;
    for (size_t i = 0; i < solution->docket->count; i++)
        if (is_put_to_vote(&solution->docket->trials[i]))
            return chore_prepare_actor(worker, chore, error);
    return CHORE_SKIPPED;
}

static void vote(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct actor *solution = chore->context;
    const struct trial *trial = &solution->docket->trials[index];
    if (!is_put_to_vote(trial) || solution->attempts[index].is_made ||
        actor_is_given_up(solution, index))
        return;
    perform(worker, solution, trial, (struct terms){.is_generous = true},
            &solution->attempts[index], error);
    chore_note_attempt(chore, index, MOST_KILLS);
}

const struct chore_type chore_voting = {.prepare = prepare_voter, .step = vote, .is_lazy = true};

static void count_votes_on(struct docket *docket, size_t index, struct error *error)
{
    struct trial *trial = &docket->trials[index];
    FOR_ACTORS (actor, docket) {
        const struct attempt *attempt = actor->is_accepted ? actor_attempt(actor, index) : NULL;
        if (!attempt || attempt->verdict == RUN_AC || attempt->verdict == RUN_TLE)
            continue;
        char text[DIFFERENCE_TEXT_BYTES];
        const char *maker =
            trial->maker ? trial->maker->program->name : trial->test->generation->generator->name;
        refuse(trial,
               text_printf(error, "the accepted solution %s disagrees with %s: %s",
                           actor->program->name, maker,
                           attempt->difference ? difference_text(attempt->difference, NULL, text)
                                               : attempt->message),
               error);
        return;
    }
}

/* Nobody is judged on a part of the tests. */
static void count_votes(struct chore *chore, struct error *error)
{
    struct docket *docket = chore->context;
    for (size_t i = 0; i < docket->count; i++) {
        const struct trial *trial = &docket->trials[i];
        if (charge_writes_answers(&docket->jury->charge) && is_put_to_vote(trial))
            count_votes_on(docket, i, error);
        docket->minutes->lacks_tests |=
            !trial->has_input || !trial->has_answer || trial->is_refused;
    }
}

const struct chore_type chore_counting_votes = {.finish = count_votes};
