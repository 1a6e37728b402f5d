/* Tests of the validators and the checker themselves: those that the package has, and junk. */
#include "base/array.h"
#include "base/mix.h"
#include "engine/jury/calling.h"
#include "engine/jury/chores.h"
#include "package/compare/blobs.h"

/* Junk is given as the output of this many trials, since any text may be right for some one. */
enum { JUNK_TRIALS = 3, NOISE_BYTES = 200 };

static const char *const junk_names[] = {"an empty file", "a line of words", "random bytes"};

struct probe {
    const struct self_test *test; /* NULL for junk */
    size_t junk;
    bool is_output;
    struct blob bytes;
    /* What came of it. */
    bool is_tried, is_accepted, has_crashed;
    const struct actor *actor; /* the last that was asked */
    char words[RULING_WORDS_BYTES];
};

static bool make_junk(struct docket *docket, size_t junk, struct blob *blob, struct error *error)
{
    static const char words[] = "This is no test, and no answer: ~!@#$%^&*()_+\n";
    char noise[NOISE_BYTES];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (char)mix(i + 1);
    return store_add_bytes(docket->store, junk == 1 ? words : noise,
                           junk == 0   ? 0
                           : junk == 1 ? strlen(words)
                                       : sizeof noise,
                           blob, error);
}

bool probes_list(struct docket *docket, struct error *error)
{
    const struct charge *charge = &docket->jury->charge;
    bool ok = true, has_empty_input = false;
    for (const struct self_test *test = docket->package->self_tests; ok && test; test = test->next)
        if (test->output ? charge->verifies : charge->validates)
            ok = vector_add(&docket->probes,
                            &(struct probe){.test = test, .is_output = test->output != NULL},
                            sizeof(struct probe));
    for (size_t i = 0; i < docket->count; i++)
        has_empty_input |= docket->trials[i].has_input && docket->trials[i].input.length == 0;
    for (size_t i = has_empty_input; ok && charge->audits && i < 2 * COUNT_OF(junk_names); i++) {
        struct probe probe = {.junk = i % COUNT_OF(junk_names),
                              .is_output = i >= COUNT_OF(junk_names)};
        ok = make_junk(docket, probe.junk, &probe.bytes, error) &&
             vector_add(&docket->probes, &probe, sizeof probe);
    }
    return ok || error_memory(error);
}

static void take_attempt(struct probe *probe, const struct actor *actor, struct attempt *attempt)
{
    probe->is_accepted = (probe->is_accepted || !probe->is_tried) && attempt->verdict == RUN_AC;
    probe->is_tried = true;
    if (!probe->has_crashed) {
        probe->actor = actor;
        snprintf(probe->words, sizeof probe->words, "%s", attempt->message ? attempt->message : "");
    }
    probe->has_crashed |= attempt->verdict == RUN_JE || (attempt->has_crashed && !probe->test);
    attempt_free(attempt);
}

/* An input is valid if every validator accepts it, so nothing can be said while one is missing. */
static void probe_validators(struct worker *worker, const struct docket *docket,
                             struct probe *probe, struct error *error)
{
    const struct rules *rules = probe->test ? probe->test->rules : &docket->trials[0].rules;
    bool is_incomplete = false;
    if (probe->test && !docket_find(docket, probe->test->input, &probe->bytes))
        return;
    if (probe->test)
        docket_respell(docket, &probe->bytes, rules->input_ends, error);
    FOR_ACTORS (actor, docket) {
        struct attempt attempt = {0};
        if (actor->program->role != PROGRAM_VALIDATOR || (probe->is_tried && !probe->is_accepted))
            continue;
        is_incomplete |= actor->state != ACTOR_READY;
        if (actor->state == ACTOR_READY)
            call_validator(worker, actor, rules, probe->bytes, &attempt, error);
        if (attempt.is_made)
            take_attempt(probe, actor, &attempt);
    }
    probe->is_tried &= !(is_incomplete && probe->is_accepted);
}

static void probe_checker(struct worker *worker, const struct actor *checker,
                          const struct question *question, struct probe *probe, struct error *error)
{
    struct attempt attempt = {0};
    if (checker && checker->state == ACTOR_READY)
        call_checker(worker, checker, question, &attempt, NULL, error);
    if (attempt.is_made)
        take_attempt(probe, checker, &attempt);
}

static void probe_output(struct worker *worker, const struct docket *docket, struct probe *probe,
                         struct error *error)
{
    const struct self_test *test = probe->test;
    const struct actor *checker = docket->trials[0].checker;
    struct question question = {.rules = test->rules, .points = docket->trials[0].points};
    struct difference difference;
    if (!docket_find(docket, test->input, &question.input) ||
        !docket_find(docket, test->output, &question.output) ||
        !docket_find(docket, test->answer, &question.answer))
        return;
    probe_checker(worker, checker, &question, probe, error);
    if (!checker && !docket->interactor && !docket->package->unsupported_feature) {
        probe->is_tried = true;
        probe->is_accepted =
            blobs_compare(question.answer, question.output, &test->rules->comparison, false,
                          &difference, error) >= 1;
    }
}

static void step(void *worker, struct chore *chore, size_t index, struct error *error)
{
    const struct docket *docket = chore->context;
    struct probe *probe = (struct probe *)docket->probes.items + index;
    if (!probe->is_output)
        probe_validators(worker, docket, probe, error);
    else if (probe->test)
        probe_output(worker, docket, probe, error);
    for (size_t i = 0, tried = 0; probe->is_output && !probe->test && !probe->has_crashed &&
                                  i < docket->count && tried < JUNK_TRIALS;
         i++) {
        const struct trial *trial = &docket->trials[i];
        if (!trial->has_input || !trial->has_answer ||
            (trial->answer.length == 0 && trial->test->answer && probe->bytes.length == 0))
            continue;
        probe_checker(
            worker, trial->checker,
            &(struct question){
                &trial->rules, trial->points, trial->input, probe->bytes, trial->answer, {0}},
            probe, error);
        tried++;
    }
}

/* No other chore waits for the validators, so this one has to. */
static enum readiness prepare(void *worker, struct chore *chore, struct error *error)
{
    (void)worker, (void)error;
    const struct docket *docket = chore->context;
    FOR_ACTORS (actor, docket)
        if (chore->end > 0 && actor->program->role == PROGRAM_VALIDATOR &&
            actor->state < ACTOR_READY)
            return CHORE_BUSY;
    return CHORE_READY;
}

const struct chore_type chore_probing = {.prepare = prepare, .step = step, .is_lazy = true};

static void conclude_self_test(struct docket *docket, const struct probe *probe,
                               struct error *error)
{
    const char *file = (probe->is_output ? probe->test->output : probe->test->input)->name,
               *message = NULL;
    if (!probe->is_tried)
        docket_remark(docket,
                      (struct remark){"lacking", file,
                                      probe->is_output ? "not tried, for want of the checker"
                                                       : "not tried, for want of a validator"},
                      error);
    else if (probe->is_output && probe->has_crashed && !probe->test->may_crash)
        message = docket_note(docket, error, "%s", probe->words);
    else if (probe->is_accepted && !probe->test->is_accepted)
        message = probe->is_output
                      ? "this output is meant to be wrong, but is accepted"
                      : "this input is meant to be invalid, but no validator rejects it";
    else if (!probe->is_accepted && probe->test->is_accepted)
        message = docket_note(docket, error, "it is meant to be accepted, but is not%s%s",
                              *probe->words ? ": " : "", probe->words);
    if (message)
        docket_remark(docket, (struct remark){NULL, file, message}, error);
}

void probes_conclude(struct docket *docket, struct error *error)
{
    const struct probe *probes = docket->probes.items;
    const char *place = *docket->package->path ? docket->package->path : NULL;
    for (const struct probe *probe = probes; probe && probe < probes + docket->probes.count;
         probe++) {
        const char *junk = junk_names[probe->junk];
        if (probe->test)
            conclude_self_test(docket, probe, error);
        else if (probe->is_tried && probe->is_accepted)
            docket_remark(docket,
                          (struct remark){"junk", place,
                                          docket_note(docket, error, "junk is accepted: %s %s",
                                                      probe->is_output ? "the checker passes"
                                                                       : "no validator rejects",
                                                      junk)},
                          error);
        else if (probe->is_output && probe->has_crashed)
            docket_remark(
                docket,
                (struct remark){"junk", place,
                                docket_note(docket, error, "junk crashes the checker: given %s, %s",
                                            junk, probe->words)},
                error);
    }
}
