#include "run/search/finding.h"

#include "base/memory.h"
#include "base/system.h"
#include "run/search/shrink.h"

#include <stdlib.h>
#include <string.h>

/* For how long a finding may be followed up after the search's time is up. */
#define GRACE_SECONDS 1.2

/* Shrinking one input may cost this many tries.  One that ends in a timeout counts as many. */
enum { SHRINK_TRIES = 3000, TRIES_OF_TIMEOUT = 600 };

struct finding {
    struct trial *trial;
    const struct candidate *candidate;
    struct target *failed;
    /* The same, or else the first accepted solution, if most others fail against it. */
    struct target *blamed;
    enum run_verdict verdict; /* of `failed` */
    bool is_thorough;         /* each smaller input is confirmed in full */
    size_t tries, timeouts_before;
};

/* Whether the solution fails a valid input, in the same way as at first. */
static enum shrink_verdict reproduce(struct finding *self, const struct buffer *input)
{
    struct trial *trial = self->trial;
    if (!trial_validate(trial, input))
        return SHRINK_INVALID;
    if (input == &self->candidate->input && self->candidate->has_answer)
        trial_give_answer(trial, &self->candidate->answer);
    enum trial_result result = trial_answer(trial);
    if (self->failed != trial->search->targets)
        result = result == TRIAL_PASSES ? trial_run(trial, self->failed) : TRIAL_UNDECIDED;
    return result == TRIAL_FAILS && trial->verdict == self->verdict ? SHRINK_KEEPS : SHRINK_LOSES;
}

/* The first accepted solution has only made the answer.  If more of the others reject that than
 * accept it, it is the odd one out. */
static struct target *choose_blamed(struct trial *trial, struct target *failed)
{
    struct search *search = trial->search;
    size_t failing = 1, passing = 1;
    if (!failed->is_accepted || failed == search->targets || trial->is_answer_given ||
        (trial->verdict != RUN_WA && trial->verdict != RUN_JE))
        return failed;
    for (struct target *other = search->targets + 1;
         other < search->targets + search->accepted_count; other++) {
        enum trial_result result = other == failed ? TRIAL_UNDECIDED : trial_run(trial, other);
        passing += result == TRIAL_PASSES;
        failing += result == TRIAL_FAILS && (trial->verdict == RUN_WA || trial->verdict == RUN_JE);
    }
    return failing > passing ? search->targets : failed;
}

/* Asks the other accepted solutions about an input that has just been reproduced. */
static bool do_others_confirm(const struct finding *self)
{
    if (self->failed->is_accepted)
        return choose_blamed(self->trial, self->failed) == self->blamed &&
               !trial_is_over(self->trial);
    return trial_has_sound_answer(self->trial);
}

static char *describe(const struct finding *self)
{
    const struct trial *trial = self->trial;
    const struct search *search = trial->search;
    const char *name = self->failed->solution->program->name,
               *verdict = run_verdict_name(self->verdict);
    char origin[sizeof self->candidate->command + 64] = "the validator accepts this input";
    if (!search->has_validators)
        snprintf(origin, sizeof origin, "no validator has checked this input from \"%s\"",
                 self->candidate->command);
    if (!self->failed->is_accepted)
        return xformat("%s, and %s gets %s on it: %s", origin, name, verdict, trial->failure);
    if ((self->verdict != RUN_WA && self->verdict != RUN_JE) || trial->testcase.interactor ||
        (self->failed == search->targets && !trial->is_answer_given))
        return xformat("%s, and the accepted solution %s gets %s on it: %s", origin, name, verdict,
                       trial->failure);
    const char *maker = search->targets->solution->program->name;
    if (trial->is_answer_given)
        maker = trial->testcase.problem ? "the built-in solver" : "the generator";
    if (self->blamed != self->failed)
        return xformat(
            "%s, and most accepted solutions disagree with %s; against its answer, %s gets %s: %s",
            origin, maker, name, verdict, trial->failure);
    return xformat("%s, and %s gets %s against the answer of %s: %s", origin, name, verdict, maker,
                   trial->failure);
}

/* Returns the message if the input is a counterexample in every respect, and otherwise NULL.  The
 * trial then has its answer. */
static char *confirm(struct finding *self, const struct buffer *input)
{
    if (reproduce(self, input) != SHRINK_KEEPS)
        return NULL;
    char *message = describe(self);
    if (do_others_confirm(self))
        return message;
    free(message);
    return NULL;
}

static enum shrink_verdict judge_smaller(void *context, const struct buffer *input)
{
    struct finding *self = context;
    struct trial *trial = self->trial;
    if (trial_is_over(trial) || self->blamed->found_by != self->candidate->walk ||
        ++self->tries + TRIES_OF_TIMEOUT * (trial->timeouts - self->timeouts_before) > SHRINK_TRIES)
        return SHRINK_STOP;
    enum shrink_verdict verdict = reproduce(self, input);
    if (verdict == SHRINK_KEEPS && self->is_thorough && !do_others_confirm(self))
        return SHRINK_LOSES;
    return verdict;
}

static void copy_buffer(struct buffer *to, const struct buffer *from)
{
    to->length = 0;
    if (from->length > 0)
        buffer_append(to, from->bytes, from->length);
}

/* Takes over the message.  Returns false if an earlier walk has broken the same solution. */
static bool keep(struct finding *self, const struct buffer *input, char *message,
                 bool is_unfinished)
{
    struct target *target = self->blamed;
    struct package_run *package = self->trial->search->package;
    pthread_mutex_lock(&package->lock);
    bool is_first = self->candidate->walk <= target->found_by;
    if (is_first) {
        package->context->search_progress->found += target->found_by == SIZE_MAX;
        target->found_by = self->candidate->walk;
        target->test = self->trial->test;
        copy_buffer(&target->input, input);
        copy_buffer(&target->answer, &self->trial->answer);
        free(target->message);
        target->message = message;
        target->is_unfinished = is_unfinished;
    }
    pthread_mutex_unlock(&package->lock);
    if (!is_first)
        free(message);
    return is_first;
}

/* Shrinks until enough time is left for one more confirmation.  Returns false if the result does
 * not pass that. */
static bool keep_shrunk(struct finding *self, double confirming_seconds)
{
    struct trial *trial = self->trial;
    struct buffer input = {0};
    double deadline = trial->deadline;
    copy_buffer(&input, &self->candidate->input);
    self->tries = 0;
    self->timeouts_before = trial->timeouts;
    trial->deadline -= 1.5 * confirming_seconds + 0.1;
    shrink(&input, judge_smaller, self);
    bool is_late = trial_is_over(trial);
    trial->deadline = deadline;
    bool is_same =
        input.length == self->candidate->input.length &&
        (input.length == 0 || memcmp(input.bytes, self->candidate->input.bytes, input.length) == 0);
    char *message = confirm(self, is_same ? &self->candidate->input : &input);
    bool is_confirmed = message != NULL;
    if (is_confirmed)
        keep(self, &input, message, is_late);
    buffer_free(&input);
    return is_confirmed;
}

/* The other accepted solutions may be slow, so at first they are asked only about the result of
 * shrinking. */
void finding_follow_up(struct trial *trial, const struct candidate *candidate,
                       struct target *failed)
{
    struct finding self = {trial, candidate, failed, .verdict = trial->verdict};
    double deadline = trial->deadline;
    trial->deadline += GRACE_SECONDS;
    self.blamed = choose_blamed(trial, failed);
    double start = system_seconds();
    char *message =
        candidate->walk < self.blamed->found_by ? confirm(&self, &candidate->input) : NULL;
    double seconds = system_seconds() - start;
    bool can_shrink = trial->search->has_validators;
    bool is_kept = message && keep(&self, &candidate->input, message, can_shrink);
    if (is_kept && can_shrink && !keep_shrunk(&self, seconds)) {
        self.is_thorough = true;
        keep_shrunk(&self, seconds);
    }
    trial->deadline = deadline;
}
