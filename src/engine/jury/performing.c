#include "engine/jury/performing.h"

#include "base/bytes.h"
#include "engine/jury/actor.h"
#include "engine/jury/answer_checks.h"
#include "engine/jury/calling.h"
#include "package/compare/blobs.h"
#include "package/formats/builder.h"
#include "run/sandbox/file_bundle.h"

#include <math.h>
#include <stdlib.h>

enum {
    IDLE_FACTOR = 3,
    OUTPUT_MIB = 8, /* that a run may write beyond twice the answer, unless a limit is stated */
    /* For a solution that is asked for answers: the machine or the compiler may be slower than the
       judge's. */
    GENEROUS_FACTOR = 3,
    GENEROUS_SECONDS = 10,
    GENEROUS_MIB = 2048,
    /* The most that a package's own limits give its own solutions. */
    MOST_SECONDS = 300,
    MOST_MIB = 8192,
};

static struct limits usual_limits(const struct docket *docket)
{
    const struct package_format *format = docket->package->format;
    struct limits usual = limits_within(format ? format->usual_limits : (struct limits){0},
                                        (struct limits){USUAL_SECONDS, USUAL_MIB});
    return limits_within((struct limits){docket->derived_seconds, 0}, usual);
}

/* The user's limits hold for every language. */
double trial_seconds(const struct actor *solution, const struct trial *trial)
{
    double rate = solution->docket->jury->job->settings->limits.seconds > 0
                      ? 0
                      : actor_rule(solution)->time_rate;
    return limits_within(trial->rules.limits, usual_limits(solution->docket)).seconds *
           (rate > 0 ? rate : 1);
}

static struct bounds bounds_of(const struct actor *solution, const struct trial *trial,
                               struct terms terms)
{
    const struct jury *jury = solution->docket->jury;
    const struct rules *rules = &trial->rules;
    struct limits users = jury->job->settings->limits;
    double rate = users.mib > 0 ? 0 : actor_rule(solution)->memory_rate;
    double mib = limits_within(rules->limits, usual_limits(solution->docket)).mib *
                 (rate > 0 ? rate : 1),
           seconds, idle,
           output = rules->output_mib > 0
                        ? rules->output_mib
                        : OUTPUT_MIB + 2 * (double)trial->answer.length / (1 << 20);
    if (terms.is_generous) {
        idle = seconds = users.seconds > 0
                             ? GENEROUS_FACTOR * users.seconds
                             : fmax(GENEROUS_SECONDS, GENEROUS_FACTOR * rules->limits.seconds);
        mib = users.mib > 0 || jury->charge.audits ? mib : fmax(mib, GENEROUS_MIB);
        output = MADE_MIB;
    } else {
        seconds = trial_seconds(solution, trial) * fmax(1, terms.margin);
        idle = rules->idle_factor > 0    ? rules->idle_factor * trial_seconds(solution, trial)
               : solution->is_submission ? IDLE_FACTOR * seconds
                                         : seconds;
    }
    if (!solution->is_submission) {
        seconds = users.seconds > 0 ? seconds : fmin(seconds, MOST_SECONDS);
        idle = users.seconds > 0 ? idle : fmin(idle, MOST_SECONDS);
        mib = users.mib > 0 ? mib : fmin(mib, MOST_MIB);
        output = fmin(output, MADE_MIB);
    }
    uint64_t output_bytes = (uint64_t)(output * (1 << 20));
    return (struct bounds){seconds, idle + 1, (uint64_t)(1024 * mib), output_bytes,
                           ((uint64_t)RUN_FOLDER_MIB << 20) +
                               (rules->output_file ? output_bytes : 0)};
}

static enum run_verdict verdict_of_ending(const struct exit_info *exit_info)
{
    switch (exit_info->cause) {
    case CAUSE_TIME:
    case CAUSE_IDLE:
        return RUN_TLE;
    case CAUSE_MEMORY:
        return RUN_MLE;
    case CAUSE_OUTPUT:
    case CAUSE_FOLDER:
        return RUN_OLE;
    default:
        return exit_is_clean(exit_info) || exit_info->cause == CAUSE_STOPPED ? RUN_AC : RUN_RE;
    }
}

struct counting {
    uint64_t tokens;
    bool is_in_token;
};

static bool add_to_count(void *context, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct counting *counting = context;
    for (size_t i = 0; i < length; i++) {
        counting->tokens += !counting->is_in_token && !is_blank(bytes[i]);
        counting->is_in_token = !is_blank(bytes[i]);
    }
    return true;
}

uint64_t count_tokens(struct blob text, struct error *error)
{
    struct counting counting = {0};
    stream_pour(blob_open(text, error), (struct sink){add_to_count, &counting}, error);
    return counting.tokens;
}

struct performer {
    struct worker *worker;
    struct actor *solution;
    const struct trial *trial;
    struct terms terms;
    struct call call;
    struct attempt *attempt;
    struct error *error;
};

/* Returns whether it ended well. */
static bool take_ending(struct performer *self, const struct run *run)
{
    struct attempt *attempt = self->attempt;
    struct docket *docket = self->solution->docket;
    char text[EXIT_TEXT_BYTES];
    attempt->is_made = true;
    attempt->verdict = verdict_of_ending(&run->exit_info);
    if (attempt->verdict == RUN_AC)
        return true;
    attempt->is_runaway = run_is_runaway(run);
    attempt->message = text_printf(self->error, "%s", run_text(run, text));
    pthread_mutex_lock(&docket->lock);
    if (exit_may_be_stack_overflow(&run->exit_info))
        docket->short_stack_kib = run->exit_info.stack_kib;
    pthread_mutex_unlock(&docket->lock);
    return false;
}

static void note_messages(struct performer *self, const struct decision *decision)
{
    uint32_t bit = 1;
    for (const struct expectation *own = self->solution->program->expectations; own;
         own = own->next, bit <<= 1)
        self->attempt->messages |= own->message && strstr(decision->saying, own->message) ? bit : 0;
}

static struct question question_of(const struct performer *self, struct blob output,
                                   struct blob answer)
{
    return (struct question){
        &self->trial->rules, self->trial->points, self->trial->input, output, answer,
        self->solution->code};
}

static void compare(struct performer *self, struct blob output, struct blob answer,
                    struct attempt *attempt)
{
    const struct trial *trial = self->trial;
    struct difference difference;
    attempt->score =
        score_of_share(blobs_compare(answer, output, &trial->rules.comparison,
                                     trial->problem != NULL, &difference, self->error));
    if (attempt->score.is_accepted || error_is_set(self->error))
        return;
    attempt->verdict = RUN_WA;
    if ((attempt->difference = malloc(sizeof difference)))
        *attempt->difference = difference;
    else
        error_memory(self->error);
}

static void check(struct performer *self, struct blob output, struct blob answer,
                  struct attempt *attempt)
{
    struct question question = question_of(self, output, answer);
    struct decision decision;
    call_checker(self->worker, self->trial->checker, &question, attempt, &decision, self->error);
    if (!error_is_set(self->error))
        note_messages(self, &decision);
}

static void keep(struct performer *self, struct blob output)
{
    struct attempt *attempt = self->attempt;
    attempt->has_output =
        docket_keep(self->solution->docket, output, &attempt->output, self->error);
    if (!attempt->has_output && attempt->verdict == RUN_AC) {
        attempt->verdict = RUN_OLE;
        attempt->message = text_printf(self->error, DOCKET_FULL);
    }
}

static void judge_against(struct performer *self, struct blob output, struct blob answer,
                          struct attempt *attempt)
{
    if (self->trial->checker)
        check(self, output, answer, attempt);
    else
        compare(self, output, answer, attempt);
}

/* An output may become an answer only if it would be accepted with itself as the answer. */
static void keep_if_accepted(struct performer *self, struct blob output)
{
    struct attempt as_both = {.is_made = true};
    judge_against(self, output, output, &as_both);
    if (as_both.verdict == RUN_AC) {
        keep(self, output);
    } else if (self->terms.output == OUTPUT_IS_ANSWER && self->attempt->verdict == RUN_AC) {
        *self->attempt = as_both;
        return;
    }
    attempt_free(&as_both);
}

/* With `is_final`, an interactor has accepted the run, and nothing else judges it. */
static void judge_output(struct performer *self, struct blob output, bool is_final)
{
    const struct trial *trial = self->trial;
    struct attempt *attempt = self->attempt;
    bool is_answer = self->terms.output == OUTPUT_IS_ANSWER;
    if (!is_final)
        judge_against(self, output, is_answer && !trial->has_answer ? output : trial->answer,
                      attempt);
    if (is_answer && (is_final || !trial->has_answer)) {
        if (attempt->verdict == RUN_AC)
            keep(self, output);
        return;
    }
    if (is_final)
        return;

    bool is_doubted = trial->as_output.is_made && trial->as_output.verdict != RUN_AC;
    if (is_doubted)
        attempt->tokens = count_tokens(output, self->error);
    if (is_doubted && attempt->verdict == RUN_AC && self->solution->is_accepted) {
        struct question question = question_of(self, output, trial->answer);
        attempt->leaves_answer_unchecked =
            answer_stays_unchecked(self->worker, trial->checker, &question, self->error);
    }
    bool is_due =
        self->terms.output == OUTPUT_KEPT_IF_DUE && (attempt->verdict != RUN_AC || is_doubted);
    if (is_answer || is_due)
        keep_if_accepted(self, output);
}

static void take_measures(struct attempt *attempt, const struct exit_info *exit_info)
{
    attempt->seconds = (float)exit_info->seconds;
    attempt->kib = (uint32_t)fmin((double)exit_info->kib, UINT32_MAX);
}

static void run_alone(struct performer *self)
{
    const struct rules *rules = &self->trial->rules;
    struct attempt *attempt = self->attempt;
    struct run run;
    bool may_use_streams = rules->may_use_streams ||
                           (self->solution->docket->has_users_io && !self->solution->is_submission);
    self->call.request.wanted = rules->output_file;
    self->call.request.input =
        rules->input_file && !may_use_streams ? (struct blob){0} : self->trial->input;
    self->call.request.errors = rules->mixes_errors ? ERRORS_IN_OUTPUT : ERRORS_LAST_LINE;
    if (rules->input_file &&
        !call_give(&self->call, rules->input_file, self->trial->input, self->error))
        return;
    if (runner_run(&self->worker->own, self->solution->build, &self->call.request, &run,
                   self->error)) {
        struct blob output = rules->output_file ? (struct blob){0} : run.output;
        bool lacks_file = rules->output_file &&
                          !file_bundle_find(run.product, rules->output_file, &output, self->error);
        if (may_use_streams && output.length == 0) {
            output = run.output;
            lacks_file = false;
        }
        if (run.exit_info.cause == CAUSE_EXIT && output.length > run.bounds.output_bytes)
            run.exit_info.cause = CAUSE_OUTPUT;
        if (take_ending(self, &run))
            judge_output(self, output, false);
        if (lacks_file && attempt->verdict == RUN_WA) {
            attempt_free(attempt);
            *attempt = (struct attempt){
                true, RUN_WA,
                .message = text_printf(
                    self->error,
                    "it wrote no %.150s; that file is wanted, and the input is given as %.150s",
                    rules->output_file, rules->input_file ? rules->input_file : "standard input")};
        }
        take_measures(attempt, &run.exit_info);
    }
    run_free(&run);
}

/* Whose failure counts, when both have failed, is the convention's. */
static void judge_interaction(struct performer *self, const struct actor *interactor,
                              const struct interaction *interaction)
{
    const struct protocol *protocol = interactor->program->protocol;
    const struct run *own = &interaction->solution.run, *theirs = &interaction->interactor.run;
    struct decision decision;
    decision_read(&decision, protocol, theirs, self->trial->points, self->error);
    note_messages(self, &decision);
    bool comes_first = decision.kind > DECISION_REJECTS
                           ? protocol->points != POINTS_HYDRO
                           : decision.kind == DECISION_REJECTS && protocol->outranks_solution &&
                                 interaction->interactor_was_first;
    if (comes_first || take_ending(self, own)) {
        attempt_decide(self->attempt, interactor, &decision, self->error);
        self->attempt->is_runaway = run_is_runaway(theirs);
    }
    struct blob output = {0};
    file_bundle_find(theirs->product, INTERACTOR_OUTPUT, &output, self->error);
    bool has_more =
        protocol->feeds_checker && (self->trial->checker || self->trial->rules.comparison.checker);
    if (self->attempt->verdict == RUN_AC)
        judge_output(self, protocol->feeds_checker ? output : (struct blob){0}, !has_more);
    take_measures(self->attempt, &own->exit_info);
}

static void run_with_interactor(struct performer *self, const struct actor *interactor)
{
    const struct protocol *protocol = interactor->program->protocol;
    struct question question = question_of(self, (struct blob){0}, self->trial->answer);
    struct call call = {0};
    if (call_prepare(&call, interactor, &question, self->error)) {
        /* It may wait for as long as the solution lasts, and is stopped if it outstays that. */
        call.request.bounds.idle_seconds = HUGE_VAL;
        call.request.bounds.seconds += self->call.request.bounds.seconds;
        struct interaction interaction = {.solution = {.runner = &self->worker->own,
                                                       .build = self->solution->build,
                                                       .request = self->call.request},
                                          .interactor = {.runner = &self->worker->interactor,
                                                         .build = interactor->build,
                                                         .request = call.request},
                                          .continues_on_status =
                                              protocol->outranks_solution ? protocol->accepts : -1};
        if (runner_interact(&interaction, self->error))
            judge_interaction(self, interactor, &interaction);
        run_free(&interaction.solution.run);
        run_free(&interaction.interactor.run);
    }
    call_free(&call);
}

const struct actor *find_unready_judge(const struct docket *docket, const struct trial *trial)
{
    if (docket->interactor && docket->interactor->state != ACTOR_READY)
        return docket->interactor;
    return trial->checker && trial->checker->state != ACTOR_READY ? trial->checker : NULL;
}

void perform(struct worker *worker, struct actor *solution, const struct trial *trial,
             struct terms terms, struct attempt *attempt, struct error *error)
{
    const struct docket *docket = solution->docket;
    const struct language_rules *language_rules = docket->package->language_rules;
    const struct actor *unready = find_unready_judge(docket, trial);
    if (unready && solution->is_submission)
        *attempt =
            (struct attempt){true, RUN_JE,
                             .message = text_printf(error, "the %s %s cannot be run",
                                                    program_role_name(unready->program->role),
                                                    unready->program->name)};
    if (unready)
        return;
    struct performer self = {worker, solution, trial, terms, .attempt = attempt, .error = error};
    /* A limit that is yet to be derived from this run will leave it room enough. */
    bool is_timed =
        solution->performance && (!terms.is_generous || trial->rules.limits.seconds > 0);
    self.call.request =
        (struct request){.bounds = bounds_of(solution, trial, terms),
                         .judged_seconds = is_timed ? trial_seconds(solution, trial) : 0,
                         .is_unbuffered = language_rules && language_rules->is_unbuffered};
    if (call_add_arguments(&self.call, trial->rules.solution_arguments, error) &&
        call_give_files(&self.call, docket, &trial->rules, error)) {
        if (docket->interactor)
            run_with_interactor(&self, docket->interactor);
        else
            run_alone(&self);
    }
    call_free(&self.call);
    /* Whatever a failed run has left in its cell is not to touch the next. */
    if (attempt->verdict != RUN_AC && attempt->verdict != RUN_WA)
        runner_close(&worker->own);
}
