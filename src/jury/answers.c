/* The answers of a docket: given to the checker, held to the jury's solutions, or made by those. */
#include "jury/calling.h"
#include "jury/chores.h"
#include "jury/performing.h"
#include "text/bytes.h"

/* Writes the answer with its last digit changed.  Returns false if there is none near its end. */
static bool spoil(struct docket *docket, struct blob answer, struct blob *spoilt,
                  struct error *error)
{
    char tail[4096];
    size_t length = answer.length < sizeof tail ? (size_t)answer.length : sizeof tail - 1,
           at = length;
    blob_head(blob_part(answer, answer.length - length, length), tail, sizeof tail, error);
    while (!error_is_set(error) && at > 0 && !is_digit(tail[at - 1]))
        at--;
    if (at == 0 || error_is_set(error))
        return false;
    tail[at - 1] = (char)(tail[at - 1] + (tail[at - 1] <= '1' ? 1 : -1));
    answer.length -= length;
    struct sink out = store_begin(docket->store, spoilt);
    bool ok =
        stream_pour(blob_open(answer, error), out, error) && sink_write(out, tail, length, error);
    store_end(docket->store, spoilt);
    return ok;
}

static bool has_jury(const struct docket *docket)
{
    FOR_ACTORS (actor, docket)
        if (actor->is_jury && actor->state != ACTOR_LACKING)
            return true;
    return false;
}

/* A checker that only compares accepts any answer as itself.  So without a solution, its word
 * counts only if it rejects a spoilt answer in the same place. */
static void check_answer(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct docket *docket = chore->context;
    struct trial *trial = &docket->trials[index];
    if (!trial->has_input || !trial->has_answer || !trial->test->answer || trial->problem ||
        !trial->checker || trial->checker->state != ACTOR_READY)
        return;
    struct question question = {&trial->rules, trial->points, trial->input,
                                trial->answer, trial->answer, {0}};
    call_checker(worker, trial->checker, &question, &trial->as_output, NULL, error);
    if (trial->as_output.is_runaway)
        chore_cut(chore, index + 1);
    if (trial->as_output.verdict != RUN_AC || has_jury(docket) ||
        !spoil(docket, trial->answer, &question.answer, error))
        return;
    struct attempt spoilt = {0};
    question.output = question.answer;
    call_checker(worker, trial->checker, &question, &spoilt, NULL, error);
    trial->stands_alone = spoilt.is_made && (spoilt.verdict == RUN_WA || spoilt.blames_jury);
    attempt_free(&spoilt);
}

static void finish_checking(struct chore *chore, struct error *error)
{
    (void)error;
    struct docket *docket = chore->context;
    for (size_t i = chore->end; i < docket->count; i++)
        attempt_free(&docket->trials[i].as_output);
}

const struct chore_type chore_checking_answers = {.step = check_answer, .finish = finish_checking};

static bool has_failed(const struct actor *solution)
{
    for (size_t i = 0; i < solution->docket->count; i++)
        if (actor_attempt(solution, i) && actor_attempt(solution, i)->verdict != RUN_AC)
            return true;
    return false;
}

/* An answer is taken from a solution that has failed elsewhere only if no better one is left. */
static bool is_open(const struct actor *solution, size_t index)
{
    const struct docket *docket = solution->docket;
    const struct trial *trial = &docket->trials[index];
    if (!trial->has_input ||
        !(trial->wants_answer ||
          (trial->has_answer && (docket->jury->charge.verifies || trial->has_made_answer))))
        return false;
    for (const struct actor *earlier = docket->actors; earlier < solution; earlier++) {
        const struct attempt *attempt = earlier->is_jury ? actor_attempt(earlier, index) : NULL;
        if (attempt && attempt->verdict == RUN_AC && !(trial->wants_answer && earlier->has_failed))
            return false;
    }
    return true;
}

static void ask(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct actor *solution = chore->context;
    const struct trial *trial = &solution->docket->trials[index];
    struct terms terms = {.is_generous = true,
                          .output = trial->wants_answer                       ? OUTPUT_IS_ANSWER
                                    : solution->docket->jury->charge.rewrites ? OUTPUT_KEPT_IF_DUE
                                                                              : OUTPUT_JUDGED};
    if (!is_open(solution, index))
        return;
    perform(worker, solution, trial, terms, &solution->attempts[index], error);
    chore_note_attempt(chore, index, 2);
}

static void finish_asking(struct chore *chore, struct error *error)
{
    (void)error;
    struct actor *solution = chore->context;
    solution->has_failed = has_failed(solution);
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
    .prepare = chore_prepare_actor, .step = ask, .finish = finish_asking};
const struct chore_type chore_asking_further = {
    .prepare = prepare_if_needed, .step = ask, .finish = finish_asking, .is_lazy = true};

/* Whether it has failed on a trial that another has passed. */
static bool is_outvoted(const struct actor *solution)
{
    for (size_t i = 0; solution->has_failed && i < solution->docket->count; i++) {
        const struct attempt *own = actor_attempt(solution, i);
        FOR_ACTORS (other, solution->docket)
            if (own && own->verdict != RUN_AC && other->is_jury && actor_attempt(other, i) &&
                actor_attempt(other, i)->verdict == RUN_AC)
                return true;
    }
    return false;
}

/* Any other solution that has made an answer has not been held to the one that is chosen. */
static void choose_answer(struct docket *docket, size_t index)
{
    struct trial *trial = &docket->trials[index];
    const struct actor *chosen = NULL;
    FOR_ACTORS (actor, docket)
        if (actor->is_jury && actor_attempt(actor, index) && actor->attempts[index].has_output &&
            (!chosen || (chosen->is_outvoted && !actor->is_outvoted)))
            chosen = actor;
    if (!chosen)
        return;
    trial->answer = chosen->attempts[index].output;
    trial->has_answer = trial->has_made_answer = true;
    FOR_ACTORS (actor, docket)
        if (actor->is_jury && actor != chosen && actor_attempt(actor, index) &&
            actor->attempts[index].has_output)
            attempt_free(&actor->attempts[index]);
}

static void choose_answers(struct chore *chore, struct error *error)
{
    struct docket *docket = chore->context;
    FOR_ACTORS (actor, docket)
        actor->is_outvoted = actor->is_jury && is_outvoted(actor);
    for (size_t i = 0; i < docket->count; i++) {
        const struct trial *trial = &docket->trials[i];
        if (trial->wants_answer)
            choose_answer(docket, i);
        if (docket->jury->charge.entrants && (!trial->has_input || !trial->has_answer))
            error_set(error, "%s: its %s could not be made, so nothing was judged%s%s", trial->name,
                      trial->has_input ? "answer" : "input",
                      trial->mishap_message ? ": " : "; verify --run says why",
                      trial->mishap_message ? trial->mishap_message : "");
    }
}

const struct chore_type chore_choosing_answers = {.finish = choose_answers};
