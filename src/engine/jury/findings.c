/* What the programs have found of each test, and of each other. */
#include "engine/jury/casting.h"
#include "engine/jury/chores.h"
#include "engine/jury/performing.h"

#include <stdlib.h>

struct finder {
    struct docket *docket;
    bool answers_are_outputs;
    struct error *error;
};

static struct test_result fault_of(enum fault_kind fault, const char *file, const char *message)
{
    return (struct test_result){.fault = fault, .file = file, .message = message};
}

#define NOTE(self, ...) docket_note((self)->docket, (self)->error, __VA_ARGS__)

/* Of the first of the jury's solutions that has one of these verdicts; or NULL. */
static const struct actor *find_solution(const struct docket *docket, size_t index,
                                         unsigned verdicts)
{
    FOR_ACTORS (actor, docket)
        if (actor->is_accepted && actor_attempt(actor, index) &&
            (verdicts >> actor->attempts[index].verdict & 1))
            return actor;
    return NULL;
}

/* Some packages keep hints for the checker there, or a placeholder.  That shows if the checker
 * rejects every one but the samples', and they are all the same or not even shaped like the jury's
 * outputs; or, with no solution to tell, if they are too many to be chance. */
static bool are_answers_outputs(const struct docket *docket, struct error *error)
{
    enum { PAST_CHANCE = 3 };
    const struct trial *first = NULL;
    size_t rejected = 0;
    bool has_solution = false, has_other_shape = false, are_all_empty = true, are_all_same = true;
    for (size_t i = 0; i < docket->count; i++) {
        const struct trial *trial = &docket->trials[i];
        if (!trial->as_output.is_made || scheme_case(&docket->scheme, i)->is_sample)
            continue;
        if (trial->as_output.verdict == RUN_AC)
            return true;
        const struct actor *right = find_solution(docket, i, MAY_PASS);
        uint64_t tokens = count_tokens(trial->answer, error);
        first = first ? first : trial;
        rejected++;
        has_solution |= right != NULL;
        has_other_shape |= right && right->attempts[i].tokens != tokens;
        are_all_empty &= tokens == 0;
        are_all_same = are_all_same && blobs_are_same(first->answer, trial->answer, error);
    }
    return rejected == 0 || !(has_other_shape || are_all_empty || (are_all_same && rejected > 1) ||
                              (!has_solution && rejected >= PAST_CHANCE));
}

static struct test_result of_input(struct finder *self, size_t index)
{
    const struct trial *trial = &self->docket->trials[index];
    struct test_result test_result = {0};
    if (trial->mishap != FAULT_NONE)
        return fault_of(trial->mishap, trial->name, NOTE(self, "%s", trial->mishap_message));
    FOR_ACTORS (actor, self->docket) {
        const struct attempt *attempt =
            actor->program->role == PROGRAM_VALIDATOR ? actor_attempt(actor, index) : NULL;
        if (attempt && attempt->verdict != RUN_AC)
            return fault_of(attempt->verdict == RUN_WA ? FAULT_INVALID : FAULT_PROGRAM, trial->name,
                            NOTE(self, "%s", attempt->message));
        test_result.is_checked |= attempt != NULL;
    }
    return test_result;
}

/* The solution was held to the answer, but it is the answer that is reported as wrong. */
static struct test_result mismatch_by(struct finder *self, const struct trial *trial,
                                      const struct actor *solution, const struct attempt *attempt)
{
    const char *name = solution->program->name;
    bool is_archived = trial->test->answer && !trial->has_made_answer;
    char text[DIFFERENCE_TEXT_BYTES];
    if (!is_archived)
        return fault_of(FAULT_PROGRAM, trial->name,
                        NOTE(self, "the accepted solution %s is wrong: %s", name,
                             attempt->difference
                                 ? difference_text(attempt->difference, trial->problem, text)
                                 : attempt->message));
    struct test_result test_result =
        fault_of(FAULT_MISMATCH, member_shown_name(trial->test->answer), NULL);
    const struct difference *own = attempt->difference;
    struct difference *turned =
        own ? arena_take(&self->docket->minutes->texts, sizeof *turned) : NULL;
    if (turned)
        *turned = (struct difference){own->right_line,   own->line,  own->has_right,
                                      own->has_archived, own->right, own->archived};
    else if (own)
        error_memory(self->error);
    test_result.difference = turned;
    test_result.message = turned
                              ? NOTE(self, "%s, by %s", difference_text(turned, NULL, text), name)
                              : NOTE(self, "no accepted solution agrees with it; of %s, %s", name,
                                     attempt->message ? attempt->message : "");
    return test_result;
}

static struct test_result as_output(struct finder *self, const struct trial *trial, bool is_checked)
{
    const struct attempt *attempt = &trial->as_output;
    if (!attempt->is_made || attempt->verdict == RUN_AC || !self->answers_are_outputs)
        return (struct test_result){.is_checked = is_checked};
    bool is_broken = attempt->verdict == RUN_JE && !attempt->blames_jury;
    return fault_of(is_broken ? FAULT_PROGRAM : FAULT_MISMATCH,
                    member_shown_name(trial->test->answer),
                    NOTE(self, "%s, when this answer is given as an output", attempt->message));
}

static struct test_result of_answer(struct finder *self, size_t index)
{
    const struct docket *docket = self->docket;
    const struct trial *trial = &docket->trials[index];
    const struct actor *right = find_solution(docket, index, MAY_PASS);
    if (right && !self->answers_are_outputs && right->attempts[index].leaves_answer_unchecked) {
        docket_remark(self->docket,
                      (struct remark){"unchecked", member_shown_name(trial->test->answer),
                                      "not checked: the checker reads this answer, which is no "
                                      "output, and would not notice if it were wrong"},
                      self->error);
        return (struct test_result){.has_warning = true};
    }
    if (trial->replaces_wrong_answer)
        docket_remark(
            self->docket,
            (struct remark){"archived", trial->name,
                            "its stored answer disagrees with --jury, whose answer is written"},
            self->error);
    if (right)
        return as_output(self, trial, true);
    const struct actor *solution = find_solution(docket, index, 1U << RUN_WA | 1U << RUN_JE);
    const struct attempt *attempt = solution ? &solution->attempts[index] : NULL;
    if (attempt && attempt->verdict == RUN_JE && !attempt->blames_jury)
        return fault_of(FAULT_PROGRAM, trial->name, NOTE(self, "%s", attempt->message));
    if (attempt)
        return mismatch_by(self, trial, solution, attempt);
    if ((solution = find_solution(docket, index, MAY_FAIL)))
        return fault_of(FAULT_PROGRAM, trial->name,
                        NOTE(self, "every accepted solution fails on it; %s: %s",
                             solution->program->name, solution->attempts[index].message));
    if (!trial->test->is_answer_due && !trial->wants_answer && !trial->problem &&
        docket->jury->charge.verifies &&
        casting_lacks_answer(docket->jury, docket->package, trial->test))
        return fault_of(FAULT_NO_ANSWER, trial->name,
                        "no answer for this input, and its judge needs one");
    return as_output(self, trial,
                     trial->stands_alone || (trial->problem && trial->has_made_answer));
}

static struct test_result of_digests(struct finder *self, const struct trial *trial,
                                     struct test_result otherwise)
{
    const struct generation *generation = trial->test->generation;
    const struct blob *made[] = {trial->has_input ? &trial->input : NULL,
                                 trial->has_made_answer ? &trial->answer : NULL};
    for (size_t i = 0; generation && i < 2; i++) {
        struct sha256 hash;
        char hex[DIGEST_HEX_BYTES];
        sha256_start(&hash);
        if (!made[i] || !generation->digests[i] || !blob_hash(*made[i], &hash, self->error))
            continue;
        struct digest digest = sha256_finish(&hash);
        digest_hex(&digest, hex);
        if (strcmp(hex, generation->digests[i]) != 0)
            return fault_of(FAULT_CHECKSUM,
                            i == 0 || !trial->test->absent_answer ? trial->name
                                                                  : trial->test->absent_answer,
                            "as it is made, its SHA-256 is not the one that the package lists");
    }
    return otherwise;
}

static void keep_made(struct finder *self, struct blob blob, struct spooled *text, bool *is_kept)
{
    struct spooling spooling = {.spool = &self->docket->jury->job->spool};
    if (!*is_kept)
        *is_kept = stream_pour(blob_open(blob, self->error), spool_sink(&spooling), self->error);
    *text = spooling.text.length > 0 ? spooling.text : *text;
}

/* Nothing is kept for a test with a fault, but the answer that mends it. */
static void hand_over(struct finder *self, size_t index, struct test_result *test_result)
{
    const struct jury *jury = self->docket->jury;
    const struct trial *trial = &self->docket->trials[index];
    struct made *made = &jury->made[trial->test - dataset_test(jury->job->dataset, 0)];
    const struct actor *solution = find_solution(self->docket, index, ~0U);
    if (test_result->fault == FAULT_MISMATCH && jury->charge.rewrites && solution &&
        solution->attempts[index].has_output) {
        keep_made(self, solution->attempts[index].output, &made->answer, &made->has_answer);
        return;
    }
    if (test_result->fault != FAULT_NONE)
        return;
    const struct generation *generation = trial->test->generation;
    if (generation && trial->has_input)
        keep_made(self, trial->input, &made->input, &made->has_input);
    if ((trial->has_made_answer &&
         casting_makes_answer(jury, self->docket->package, trial->test)) ||
        (generation && generation->gives_answer && trial->has_input))
        keep_made(self, trial->answer, &made->answer, &made->has_answer);
}

static void testify(struct finder *self, size_t index, bool *is_begun)
{
    const struct jury *jury = self->docket->jury;
    const struct trial *trial = &self->docket->trials[index];
    struct test_result test_result = of_input(self, index);
    if (test_result.fault == FAULT_NONE && (jury->charge.verifies || !jury->charge.validates))
        test_result = of_answer(self, index);
    if (test_result.fault == FAULT_NONE)
        test_result = of_digests(self, trial, test_result);
    test_result.explains_gap = trial->wants_answer && test_result.fault != FAULT_NONE;
    if (jury->made)
        hand_over(self, index, &test_result);
    /* A test that is listed under several rules has passed only under all. */
    struct test_result *own =
        &jury->job->oracles.test_results[trial->test - dataset_test(jury->job->dataset, 0)];
    test_result.is_checked &= own->is_checked || !*is_begun;
    *own = own->fault != FAULT_NONE ? *own : test_result;
    *is_begun = true;
}

/* Whether it is an accepted solution that answers have been made without. */
static bool has_only_lost_its_vote(const struct actor *actor)
{
    const struct docket *docket = actor->docket;
    bool has_maker = false;
    for (size_t i = 0; i < docket->count; i++)
        has_maker |= docket->trials[i].maker != NULL;
    return actor->is_accepted && has_maker && charge_writes_answers(&docket->jury->charge);
}

static void remark_on(struct finder *self, const struct actor *actor)
{
    struct docket *docket = self->docket;
    const char *name = actor->program->name, *role = program_role_name(actor->program->role);
    if (actor->state == ACTOR_LACKING)
        docket_remark(docket,
                      (struct remark){"lacking", name, NOTE(self, "not run: %s", actor->why)},
                      self->error);
    /* A compiler's first lines say most, and a message has one. */
    char *gist = actor->state == ACTOR_BROKEN ? text_printf(self->error, "%s", actor->why) : NULL;
    const char *cause = gist ? strstr(gist, "rror") : NULL;
    for (char *end = gist; end && (end = strchr(end, '\n'));
         *end = cause && end > cause ? '\0' : ' ')
        continue;
    if (gist)
        docket_remark(
            docket,
            (struct remark){has_only_lost_its_vote(actor) ? "lacking" : NULL, name,
                            NOTE(self, "this %s %s: %s", role,
                                 actor->build ? "does not build" : "cannot be run", gist)},
            self->error);
    free(gist);
    if (actor->is_outvoted)
        docket_remark(docket,
                      (struct remark){"outvoted", name,
                                      "this accepted solution fails where another agrees with the "
                                      "answer; see audit --run"},
                      self->error);
    if (actor->end < docket->count && !actor->performance)
        docket_remark(docket,
                      (struct remark){
                          "given-up", name,
                          NOTE(self, "not run on the tests after %s, since it does not end in time",
                               docket->trials[actor->end - 1].name)},
                      self->error);
}

void findings_conclude(struct docket *docket, struct error *error)
{
    struct finder self = {docket, are_answers_outputs(docket, error), error};
    const struct span tests = docket->package->tests;
    bool *is_begun = calloc(tests.end - tests.first, sizeof *is_begun);
    if (!is_begun) {
        error_memory(error);
        return;
    }
    for (size_t i = 0; i < docket->count; i++)
        testify(&self, i,
                &is_begun[docket->trials[i].test -
                          dataset_test(docket->jury->job->dataset, tests.first)]);
    free(is_begun);
    FOR_ACTORS (actor, docket)
        if (!actor->is_submission)
            remark_on(&self, actor);
    if (docket->short_stack_kib > 0)
        docket_remark(docket,
                      (struct remark){
                          "stack", NULL,
                          NOTE(&self,
                               "a program crashed with its stack held to %g MiB, less than a judge "
                               "would give it; raise the hard limit (ulimit -Hs) and try again",
                               (double)docket->short_stack_kib / 1024)},
                      error);
}
