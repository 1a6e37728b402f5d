#include "run/evaluate/evaluate.h"

#include "package/compare/blobs.h"
#include "run/sandbox/file_bundle.h"

#include <math.h>

/* The arguments of one call of `evaluate`. */
struct evaluation {
    struct worker *worker;
    const struct built_program *solution;
    const struct testcase *testcase;
    struct call call; /* of the solution */
    struct solution_output *output;
    /* Gets what the checker or interactor leaves; NULL unless multi-pass. */
    struct feedback *feedback;
    struct error *error;
};

static enum run_verdict verdict_of_exit(const struct exit_info *exit_info)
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
        if (exit_is_out_of_memory(exit_info))
            return RUN_MLE;
        return exit_is_clean(exit_info) || exit_info->cause == CAUSE_STOPPED ? RUN_AC : RUN_RE;
    }
}

/* Returns the result that follows from how the solution ended.  It is RUN_AC if that was normal. */
static struct run_result result_of_exit(const struct run *run)
{
    struct run_result result = {.was_run = true, .verdict = verdict_of_exit(&run->exit_info)};
    if (result.verdict == RUN_AC)
        return result;
    char text[EXIT_TEXT_BYTES];
    result.was_killed = run_was_killed(run);
    result.was_asleep = run->exit_info.cause == CAUSE_IDLE;
    result.message = xstrdup(run_text(run, text));
    if (exit_may_be_stack_overflow(&run->exit_info))
        result.short_stack_kib = (uint32_t)run->exit_info.stack_kib;
    return result;
}

static void add_usage(struct run_result *result, const struct run *run)
{
    result->seconds = (float)run->exit_info.seconds;
    result->kib = (uint32_t)fmin((double)run->exit_info.kib, UINT32_MAX);
}

struct run_result evaluate_output(struct worker *worker, const struct testcase *testcase,
                                  struct checked_output checked, struct error *error)
{
    if (testcase->checker)
        return call_checker(worker, testcase, checked, error);

    struct difference difference;
    double share = blobs_compare(checked.answer, checked.output, &testcase->rules.comparison,
                                 testcase->problem != NULL, &difference, error);
    struct run_result result = {.was_run = true, .score = score_of_share(share)};
    if (!result.score.is_accepted && !error_is_set(error)) {
        result.verdict = RUN_WA;
        result.difference = xmalloc(sizeof difference);
        *result.difference = difference;
    }
    return result;
}

/* Judges `bytes` as the solution's output, and hands them to the caller. */
static struct run_result check_output(struct evaluation *self, struct blob bytes,
                                      const struct run *run)
{
    const struct testcase *testcase = self->testcase;
    self->output->is_present = self->output->was_checked = true;
    self->output->bytes = bytes;
    struct checked_output checked = {bytes, testcase->has_answer ? testcase->answer : bytes,
                                     self->solution, run->exit_info.seconds};
    if (self->feedback && testcase->checker)
        return call_checker_for_feedback(self->worker, testcase, checked, self->feedback,
                                         self->error);
    return evaluate_output(self->worker, testcase, checked, self->error);
}

static struct run_result missing_file_result(const struct rules *rules)
{
    return (struct run_result){
        .was_run = true,
        .verdict = RUN_WA,
        .message = xformat(
            "it wrote no %.150s; the output must go to that file, and the input is given as %.150s",
            rules->output_file, rules->input_file ? rules->input_file : "standard input")};
}

static struct run_result run_batch(struct evaluation *self, bool may_use_streams)
{
    const struct rules *rules = &self->testcase->rules;
    struct request *request = &self->call.request;
    request->wanted = rules->output_file;
    request->errors = rules->mixes_errors ? ERRORS_IN_OUTPUT : ERRORS_LAST_LINE;
    if (!rules->input_file || may_use_streams)
        request->input = self->testcase->input;
    if (rules->input_file)
        call_add_file(&self->call, rules->input_file, self->testcase->input);

    struct run *run = &self->output->run;
    if (!runner_run(&self->worker->program, self->solution->build, request, run, self->error))
        return (struct run_result){0};

    struct blob bytes = {0};
    bool has_output = rules->output_file &&
                      file_bundle_find(run->product, rules->output_file, &bytes, self->error);
    if (!rules->output_file || (may_use_streams && bytes.length == 0)) {
        bytes = run->output;
        has_output = true;
    }
    if (run->exit_info.cause == CAUSE_EXIT && bytes.length > run->bounds.output_bytes)
        run->exit_info.cause = CAUSE_OUTPUT;

    struct run_result result = result_of_exit(run);
    if (result.verdict == RUN_AC)
        result = check_output(self, bytes, run);
    if (!has_output && result.verdict == RUN_WA) {
        run_result_clear(&result);
        result = missing_file_result(rules);
        self->output->is_present = false;
    }
    add_usage(&result, run);
    return result;
}

/* If both programs have failed, the protocol says whose failure is the verdict. */
static bool interactor_decides(const struct checker_result *said, const struct protocol *protocol,
                               const struct interaction *interaction)
{
    if (said->kind == CHECKER_FAILS || said->kind == CHECKER_BLAMES_JURY)
        return protocol->points != POINTS_HYDRO;
    return said->kind == CHECKER_REJECTS && protocol->outranks_solution &&
           interaction->interactor_was_first;
}

static struct run_result judge_interaction(struct evaluation *self,
                                           const struct interaction *interaction)
{
    const struct testcase *testcase = self->testcase;
    const struct protocol *protocol = testcase->interactor->resolved.program->protocol;
    const struct run *interactor_run = &interaction->interactor.run;
    struct checker_result said;
    checker_result_read(&said, protocol, interactor_run, testcase->points, self->error);
    checker_result_check_score(&said, interactor_run, testcase->rules.score_check, testcase->points,
                               self->error);

    struct run_result result =
        run_result_of_checker(&said, testcase->interactor, interactor_run, self->solution);
    uint32_t messages = result.messages;
    if (!interactor_decides(&said, protocol, interaction) &&
        verdict_of_exit(&interaction->solution.run.exit_info) != RUN_AC) {
        run_result_clear(&result);
        result = result_of_exit(&interaction->solution.run);
    }

    if (result.verdict == RUN_AC) {
        self->output->is_present = true;
        if (protocol->feeds_checker)
            file_bundle_find(interactor_run->product, INTERACTOR_OUTPUT, &self->output->bytes,
                             self->error);
        else
            self->output->bytes = testcase->answer;
        if (protocol->feeds_checker && (testcase->checker || testcase->rules.comparison.checker))
            result = check_output(self, self->output->bytes, &interaction->solution.run);
    }
    result.messages |= messages;
    add_usage(&result, &interaction->solution.run);
    return result;
}

static struct run_result run_interactive(struct evaluation *self)
{
    const struct built_program *interactor = self->testcase->interactor;
    const struct protocol *protocol = interactor->resolved.program->protocol;
    struct call call = {0};
    call_prepare(
        &call, interactor, self->testcase,
        (struct checked_output){.answer = self->testcase->answer, .solution = self->solution});

    /* The interactor may wait for as long as the solution runs. */
    call.request.bounds.idle_seconds = HUGE_VAL;
    call.request.passes_end_of_file = protocol->passes_end_of_file;
    call.request.bounds.seconds += self->call.request.bounds.seconds;
    struct interaction interaction = {.solution = {.runner = &self->worker->program,
                                                   .build = self->solution->build,
                                                   .request = self->call.request},
                                      .interactor = {.runner = &self->worker->interactor,
                                                     .build = interactor->build,
                                                     .request = call.request},
                                      .continues_on_status =
                                          protocol->outranks_solution ? protocol->accepts : -1};

    struct run_result result = {0};
    if (runner_interact(&interaction, self->error))
        result = judge_interaction(self, &interaction);
    if (self->feedback)
        *self->feedback = (struct feedback){.run = interaction.interactor.run, .has_run = true};
    else
        self->output->run = interaction.interactor.run;
    run_free(&interaction.solution.run);
    call_free(&call);
    return result;
}

static struct run_result run_pass(struct evaluation self, struct run_limits limits)
{
    const struct testcase *testcase = self.testcase;
    *self.output = (struct solution_output){0};
    for (size_t i = 0; i < ORDER_FILES; i++)
        self.output->run.files[i] = -1;
    self.call.request = (struct request){.bounds = limits.bounds,
                                         .judged_seconds = limits.judged_seconds,
                                         .is_unbuffered = limits.is_unbuffered,
                                         .counts = self.solution->counts};
    call_add_arguments(&self.call, testcase->rules.solution_arguments);
    call_add_test_files(&self.call, testcase);

    struct run_result result =
        testcase->interactor ? run_interactive(&self) : run_batch(&self, limits.may_use_streams);
    call_free(&self.call);

    /* Nothing that a failed run has left in its sandbox may affect the next run. */
    if (result.verdict != RUN_AC && result.verdict != RUN_WA)
        runner_close(&self.worker->program);
    return result;
}

/* Sets `input` to that of the next pass, and returns true if there is to be one.  Otherwise
 * `result` is final, and may have become a judge error. */
static bool find_next_pass(struct feedback *feedback, bool is_last_allowed,
                           struct run_result *result, struct blob *input, struct error *error)
{
    if (!feedback->has_run ||
        !file_bundle_index_make(&feedback->index, feedback->run.product, error) ||
        !file_bundle_index_find(&feedback->index, NEXT_PASS_INPUT, input))
        return false;
    const char *failure = NULL;
    if (result->verdict == RUN_WA)
        failure = "the checker rejects the output, and yet asks for another pass";
    else if (result->verdict == RUN_AC && is_last_allowed)
        failure = "the checker asks for more passes than validation_passes allows";
    if (failure) {
        run_result_clear(result);
        *result =
            (struct run_result){.was_run = true, .verdict = RUN_JE, .message = xstrdup(failure)};
    }
    return result->verdict == RUN_AC;
}

/* Each pass has the limits to itself.  Only the checker's feedback folder lasts from one to the
 * next. */
static struct run_result run_passes(struct evaluation self, struct run_limits limits)
{
    struct testcase testcase = *self.testcase;
    struct feedback feedbacks[2] = {0};
    struct run_result result = {0}, usage = {0};
    testcase.has_answer = true;
    self.testcase = &testcase;
    for (unsigned pass = 1;; pass++) {
        self.feedback = &feedbacks[pass % 2];
        feedback_free(self.feedback);
        result = run_pass(self, limits);
        usage.seconds = fmaxf(usage.seconds, result.seconds);
        usage.kib = result.kib > usage.kib ? result.kib : usage.kib;
        usage.messages |= result.messages;
        if (!find_next_pass(self.feedback, pass == testcase.passes, &result, &testcase.input,
                            self.error))
            break;
        testcase.earlier_pass = self.feedback;
        run_result_clear(&result);
        solution_output_free(self.output);
    }
    feedback_free(&feedbacks[0]);
    feedback_free(&feedbacks[1]);
    self.output->is_present = result.verdict == RUN_AC;
    self.output->was_checked = false;
    self.output->bytes = testcase.answer;
    result.seconds = usage.seconds;
    result.kib = usage.kib;
    result.messages = usage.messages;
    return result;
}

struct run_result evaluate(struct worker *worker, const struct built_program *solution,
                           const struct testcase *testcase, struct run_limits limits,
                           struct solution_output *output, struct error *error)
{
    struct evaluation self = {worker, solution, testcase, .output = output, .error = error};
    return testcase->passes > 0 ? run_passes(self, limits) : run_pass(self, limits);
}

void solution_output_free(struct solution_output *output)
{
    run_free(&output->run);
}

const struct built_program *testcase_unready_program(const struct testcase *testcase)
{
    if (testcase->interactor && testcase->interactor->state != PROGRAM_READY)
        return testcase->interactor;
    if (testcase->checker && testcase->checker->state != PROGRAM_READY)
        return testcase->checker;
    return NULL;
}

void worker_switch(struct worker *worker, const struct built_program *program, double deadline)
{
    enum { IDLE_LIMIT = 12 };
    struct runner *idle = worker->idle.items;
    size_t index = 0;
    while (index < worker->idle.count && idle[index].build != program->build)
        index++;
    if (index < worker->idle.count) {
        struct runner next = idle[index];
        idle[index] = worker->program.build ? worker->program : idle[--worker->idle.count];
        worker->program = next;
    } else if (worker->program.build && worker->program.build != program->build &&
               worker->idle.count < IDLE_LIMIT) {
        vector_add(&worker->idle, &worker->program, sizeof worker->program);
        worker->program = (struct runner){0};
    }
    worker->program.deadline = worker->checker.deadline = worker->interactor.deadline = deadline;
}

void worker_release(void *worker)
{
    struct worker *self = worker;
    runner_close(&self->program);
    runner_close(&self->checker);
    runner_close(&self->interactor);
    for (size_t i = 0; i < self->idle.count; i++)
        runner_close((struct runner *)self->idle.items + i);
    vector_free(&self->idle);
    *self = (struct worker){0};
}
