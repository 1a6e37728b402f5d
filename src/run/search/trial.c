#include "run/search/trial.h"

#include "base/system.h"
#include "package/compare/answering.h"
#include "package/compare/comparator.h"
#include "run/evaluate/evaluate.h"
#include "run/steps/attempt.h"
#include "run/steps/time_limits.h"

/* No longer answer is kept. */
enum { ANSWER_MIB = 32 };

/* A build that traps undefined behaviour is slower by up to this factor. */
enum { TRAPPING_FACTOR = 5 };

bool trial_is_over(const struct trial *trial)
{
    return error_is_set(trial->error) || system_seconds() >= trial->deadline;
}

static bool all_accept(struct trial *self, enum program_role role)
{
    FOR_PROGRAMS (validator, self->search->package) {
        if (validator->program->role != role)
            continue;
        if (validator->built.state != PROGRAM_READY || trial_is_over(self))
            return false;
        worker_switch(self->worker, &validator->built, self->deadline);
        struct run_result result =
            call_validator(self->worker, &validator->built, &self->testcase, self->error);
        bool accepts = result.was_run && result.verdict == RUN_AC;
        run_result_clear(&result);
        if (!accepts)
            return false;
    }
    return !trial_is_over(self);
}

bool trial_validate(struct trial *trial, const struct buffer *input)
{
    trial->testcase = trial->search->package->tests[trial->test].testcase;
    trial->testcase.input = blob_of_memory(input->bytes ? input->bytes : "", input->length);
    trial->testcase.answer = (struct blob){0};
    trial->testcase.has_answer = trial->is_answer_given = false;
    trial->answer.length = 0;
    return all_accept(trial, PROGRAM_VALIDATOR);
}

static void use_answer(struct trial *self)
{
    self->testcase.answer =
        blob_of_memory(self->answer.bytes ? self->answer.bytes : "", self->answer.length);
    self->testcase.has_answer = true;
}

void trial_give_answer(struct trial *trial, const struct buffer *answer)
{
    trial->answer.length = 0;
    if (answer->length > 0)
        buffer_append(&trial->answer, answer->bytes, answer->length);
    trial->is_answer_given = true;
    use_answer(trial);
}

/* A solution is killed only at the format's margin above the time limit, and only that is a
 * timeout. */
static enum trial_result decide(const struct trial *self, const struct target *target,
                                const struct run_result *result)
{
    if (!result->was_run || trial_is_over(self))
        return TRIAL_UNDECIDED;
    switch (result->verdict) {
    case RUN_AC:
        if (target->is_accepted &&
            result->seconds > attempt_time_limit(target->solution, self->test))
            return TRIAL_UNDECIDED;
        return TRIAL_PASSES;
    case RUN_TLE:
        return target->solution->built.lacks_pypy ? TRIAL_UNDECIDED : TRIAL_FAILS;
    case RUN_OLE:
        return target->is_accepted ? TRIAL_UNDECIDED : TRIAL_FAILS;
    case RUN_JE:
        return target->is_accepted ? TRIAL_FAILS : TRIAL_UNDECIDED;
    default:
        return result->short_stack_kib > 0 ? TRIAL_UNDECIDED : TRIAL_FAILS;
    }
}

static struct run_limits limits_of(const struct trial *self, const struct target *target)
{
    struct run_limits limits = attempt_limits(
        target->solution, self->test,
        (struct attempt_options){.margin = time_limits_kill_factor(target->solution, self->test)});
    if (self->testcase.rules.output_mib > 0)
        return limits;
    if (target->is_accepted)
        limits.bounds.output_bytes = (uint64_t)ANSWER_MIB << 20;
    else
        limits.bounds.output_bytes += 2 * self->answer.length;
    return limits;
}

enum trial_result trial_run(struct trial *self, const struct target *target)
{
    struct solution_output output;
    char text[DIFFERENCE_TEXT_BYTES];
    if (trial_is_over(self))
        return TRIAL_UNDECIDED;
    worker_switch(self->worker, &target->solution->built, self->deadline);
    struct run_result result = evaluate(self->worker, &target->solution->built, &self->testcase,
                                        limits_of(self, target), &output, self->error);
    enum trial_result decided = decide(self, target, &result);
    self->timeouts += result.verdict == RUN_TLE;
    if (decided == TRIAL_FAILS) {
        self->verdict = result.verdict;
        snprintf(self->failure, sizeof self->failure, "%s",
                 result.difference
                     ? difference_text(result.difference, self->testcase.problem, text)
                     : result.message);
    } else if (decided == TRIAL_PASSES && !self->testcase.has_answer) {
        if (output.bytes.length <= (uint64_t)ANSWER_MIB << 20 &&
            blob_load(output.bytes, &self->answer, self->error))
            use_answer(self);
        else
            decided = TRIAL_UNDECIDED;
    }
    run_result_clear(&result);
    solution_output_free(&output);
    return decided;
}

enum trial_result trial_answer(struct trial *trial)
{
    if (!trial->is_answer_given) {
        trial->answer.length = 0;
        trial->testcase.answer = (struct blob){0};
        trial->testcase.has_answer = trial->search->has_empty_answers;
    }
    if (!trial->is_answer_given && trial->testcase.problem) {
        if (!answer_again(blob_open(trial->testcase.input), trial->testcase.problem,
                          sink_of_buffer(&trial->answer), &(struct error){0}))
            return TRIAL_UNDECIDED;
        trial->is_answer_given = true;
        use_answer(trial);
    }
    return trial_run(trial, trial->search->targets);
}

bool trial_is_defined(struct trial *trial, const struct target *target)
{
    const struct built_program *trapping = &target->solution->trapping;
    if (!trapping->traps_undefined)
        return true;
    if (trapping->state != PROGRAM_READY || trial_is_over(trial))
        return false;
    struct run_limits limits = limits_of(trial, target);
    struct solution_output output;
    limits.bounds.seconds *= TRAPPING_FACTOR;
    worker_switch(trial->worker, trapping, trial->deadline);
    struct run_result result =
        evaluate(trial->worker, trapping, &trial->testcase, limits, &output, trial->error);
    bool passes = result.was_run && result.verdict == RUN_AC;
    run_result_clear(&result);
    solution_output_free(&output);
    return passes && !trial_is_over(trial);
}

/* An answer that only doubtful solutions agree on would be a guess. */
bool trial_has_sound_answer(struct trial *trial)
{
    struct search *search = trial->search;
    bool has_witness = trial->is_answer_given;
    for (struct target *target = search->targets; target < search->targets + search->accepted_count;
         target++) {
        if (target > search->targets && trial_run(trial, target) != TRIAL_PASSES)
            return false;
        if (!target->may_be_undefined && !trial_is_defined(trial, target)) {
            if (!trial_is_over(trial))
                target->was_undefined = true;
            return false;
        }
        has_witness |= !target->may_be_undefined;
    }
    if (!has_witness)
        search->targets->was_undefined = true;
    return has_witness && all_accept(trial, PROGRAM_ANSWER_VALIDATOR);
}

void trial_free(struct trial *trial)
{
    buffer_free(&trial->answer);
}
