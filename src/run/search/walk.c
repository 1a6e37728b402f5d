#include "run/search/walk.h"

#include "base/mix.h"
#include "run/search/edits.h"
#include "run/search/reseeding.h"

#include <string.h>

enum {
    LEAST_EDITS = 4,
    MOST_EDITS = 40,
    /* Of the accepted solutions after the first, each walk takes this many, so that survivors get
       their share of the time. */
    COMPARED_SOLUTIONS = 2,
    /* An input above this size is slow to judge, and uses up a walk's edits faster. */
    LARGE_BYTES = 16 << 10,
    EDITS_OF_LARGE = 8,
};

struct walk {
    struct trial trial;
    struct candidate candidate;
    uint64_t random;
    const struct target *focus; /* the survivor whose tests give the rules; or NULL */
};

/* Prefers the first of `count` items. */
static size_t choose_early(struct walk *self, size_t count)
{
    return mix_below(&self->random,
                     mix_below(&self->random, 2) ? count : 1 + mix_below(&self->random, count));
}

/* Whether the walk may use a test's rules.  A sample's serve only if there is no secret test. */
static bool suits(const struct walk *self, size_t test)
{
    const struct search *search = self->trial.search;
    return (!self->focus || self->focus->tests[test]) &&
           (!scheme_case(&search->package->scheme, test)->is_sample ||
            scheme_case(&search->package->scheme, search_test_at(&search->secret, 0))->is_sample);
}

/* An input keeps the rules of the test that it comes from, if those suit the walk.  A test's own
 * files belong to its input. */
static void choose_rules(struct walk *self, size_t origin)
{
    const struct search *search = self->trial.search;
    size_t start = mix_below(&self->random, search->secret.count);
    bool is_bound =
        search->package->tests[origin].testcase.file_count > 0 || !search->has_validators;
    self->trial.test = origin;
    if (is_bound || (suits(self, origin) && mix_below(&self->random, 4) > 0))
        return;
    for (size_t i = 0; i < search->secret.count; i++) {
        size_t test = search_test_at(&search->secret, (start + i) % search->secret.count);
        if (suits(self, test) && search->package->tests[test].testcase.file_count == 0) {
            self->trial.test = test;
            return;
        }
    }
}

/* Returns the first of the other accepted solutions that this walk compares. */
static size_t turn_of(const struct walk *self)
{
    size_t others = self->trial.search->accepted_count - 1;
    return others > COMPARED_SOLUTIONS ? self->candidate.walk * COMPARED_SOLUTIONS % others : 0;
}

/* Whether this walk or an earlier one has judged the same.  A later one must not count, or the
 * threads would matter. */
static bool was_judged(struct walk *self)
{
    struct search *search = self->trial.search;
    const struct buffer *input = &self->candidate.input;
    const uintptr_t conditions[] = {
        (uintptr_t)scheme_case(&search->package->scheme, self->trial.test)->rules,
        (uintptr_t)search->package->tests[self->trial.test].test->group, turn_of(self)};
    struct sha256 hash;
    uint64_t key[2];
    sha256_start(&hash);
    sha256_add(&hash, conditions, sizeof conditions);
    sha256_add(&hash, input->bytes, input->length);
    memcpy(key, sha256_finish(&hash).bytes, sizeof key);
    uint64_t own = key[0] / WALK_LIMIT * WALK_LIMIT + self->candidate.walk,
             old = search->seen[key[1] % SEEN_SLOTS];
    if (old / WALK_LIMIT == own / WALK_LIMIT && old <= own)
        return true;
    search->seen[key[1] % SEEN_SLOTS] = own;
    return false;
}

/* Whether the target at `index` is to be run on the candidate. */
static bool is_due(const struct walk *self, size_t index)
{
    const struct search *search = self->trial.search;
    const struct target *target = &search->targets[index];
    size_t others = search->accepted_count - 1;
    if (target->found_by <= self->candidate.walk)
        return false;
    if (!target->is_accepted)
        return target->tests[self->trial.test];
    return (index - 1 + others - turn_of(self)) % others < COMPARED_SOLUTIONS;
}

static bool validate_candidate(struct walk *self)
{
    bool is_valid = trial_validate(&self->trial, &self->candidate.input);
    if (is_valid && self->candidate.has_answer)
        trial_give_answer(&self->trial, &self->candidate.answer);
    return is_valid;
}

/* The trial has the candidate as its input. */
static void judge(struct walk *self)
{
    struct trial *trial = &self->trial;
    struct search *search = trial->search;
    if (was_judged(self))
        return;
    enum trial_result result = trial_answer(trial);
    if (trial_is_over(trial))
        return;
    search->judged++;
    search->package->context->search_progress->judged++;
    if (result == TRIAL_FAILS && search->targets->found_by > self->candidate.walk)
        finding_follow_up(trial, &self->candidate, search->targets);
    for (size_t i = 1; result == TRIAL_PASSES && i < search->target_count; i++) {
        if (!is_due(self, i) || trial_run(trial, &search->targets[i]) != TRIAL_FAILS)
            continue;
        finding_follow_up(trial, &self->candidate, &search->targets[i]);
        result = validate_candidate(self) ? trial_answer(trial) : TRIAL_UNDECIDED;
    }
}

static bool is_valid(void *context, const struct buffer *input)
{
    struct walk *self = context;
    self->trial.search->candidates++;
    return trial_validate(&self->trial, input);
}

/* Replaces the candidate by an edit of it, and judges that, if it is valid. */
static void take_step(struct walk *self, const struct tokens *other, bool shortens)
{
    struct buffer *input = &self->candidate.input, edited = {0};
    struct tokens tokens = tokens_split(input);
    struct editing editing = {.input = &tokens,
                              .other = other->tokens.count > 0 ? other : &tokens,
                              .random = &self->random,
                              .is_valid = is_valid,
                              .context = self,
                              .out = &edited};
    if (tokens.tokens.count > 0 && shortens)
        edits_shorten_list(&editing);
    else if (tokens.tokens.count > 0)
        edits_apply_one(&editing);
    tokens_free(&tokens);
    bool is_new =
        edited.length > 0 && edited.length <= EDITED_BYTES &&
        (edited.length != input->length || memcmp(edited.bytes, input->bytes, edited.length) != 0);
    if (is_new && is_valid(self, &edited)) {
        buffer_free(input);
        *input = edited;
        self->candidate.has_answer = false;
        *self->candidate.command = '\0';
        judge(self);
    } else {
        buffer_free(&edited);
    }
}

/* Loads one of the stored inputs that are edited, and returns its test. */
static size_t load_parent(struct walk *self, struct buffer *input)
{
    const struct search *search = self->trial.search;
    size_t test = search_test_at(&search->parents, choose_early(self, search->parents.count));
    blob_load(search->package->tests[test].testcase.input, input, self->trial.error);
    return test;
}

/* Takes a random number of steps.  Most walks first shorten the lists of a long input. */
static void edit(struct walk *self)
{
    struct buffer other = {0};
    if (self->trial.search->parents.count > 0)
        load_parent(self, &other);
    struct tokens tokens = tokens_split(&other);
    bool keeps_size = mix_below(&self->random, 4) == 0;
    size_t shortenings = keeps_size ? 0 : LEAST_EDITS;
    for (int64_t left = LEAST_EDITS + (int64_t)mix_below(&self->random, MOST_EDITS - LEAST_EDITS);
         left > 0 && !trial_is_over(&self->trial) &&
         self->candidate.input.length <= EDITED_BYTES;) {
        bool is_large = self->candidate.input.length > LARGE_BYTES,
             shortens = shortenings > 0 && self->candidate.input.length > LARGE_BYTES / 16;
        take_step(self, &tokens, shortens);
        shortenings = shortens ? shortenings - 1 : 0;
        if (!shortens)
            left -= is_large ? EDITS_OF_LARGE : 1;
    }
    tokens_free(&tokens);
    buffer_free(&other);
}

/* Returns NULL if the walk is to start from a stored test.  A walk of edits judges about ten
 * inputs, and a generator makes one, which is slow if it is large. */
static const struct generator_call *choose_call(struct walk *self)
{
    const struct search *search = self->trial.search;
    if (search->calls.count == 0)
        return NULL;
    const struct generator_call *call = (const struct generator_call *)search->calls.items +
                                        choose_early(self, search->calls.count);
    bool edits = search->has_validators && search->parents.count > 0 &&
                 mix_below(&self->random, 6) < (call->bytes > LARGE_BYTES ? 4U : 1U);
    return edits ? NULL : call;
}

/* Returns whether the candidate is worth editing. */
static bool generate(struct walk *self, const struct generator_call *call)
{
    struct search *search = self->trial.search;
    choose_rules(self, call->test);
    if (!reseeding_generate(&self->trial, call, &self->random, &self->candidate))
        return false;
    search->candidates++;
    if (!validate_candidate(self))
        return false;
    judge(self);
    return search->has_validators && self->candidate.input.length <= LARGE_BYTES &&
           mix_below(&self->random, 8) == 0;
}

void walk_run(struct search *search, struct worker *worker, size_t number, struct error *error)
{
    struct walk self = {{search, worker, .deadline = search->deadline, .error = error},
                        .candidate.walk = number,
                        .random = mix(mix(search->package->plan->search_seed) + number)};
    size_t survivors = search->target_count - search->accepted_count;
    if (survivors > 0 && mix_below(&self.random, 4) > 0)
        self.focus = &search->targets[search->accepted_count + mix_below(&self.random, survivors)];
    const struct generator_call *call = choose_call(&self);
    if (!call)
        choose_rules(&self, load_parent(&self, &self.candidate.input));
    if (!call || generate(&self, call))
        edit(&self);
    trial_free(&self.trial);
    buffer_free(&self.candidate.input);
    buffer_free(&self.candidate.answer);
}
