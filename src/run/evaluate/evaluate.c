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
static struct run_result check_output(struct evaluation *self, struct blob bytes)
{
    const struct testcase *testcase = self->testcase;
    self->output->is_present = self->output->was_checked = true;
    self->output->bytes = bytes;
    struct checked_output checked = {bytes, testcase->has_answer ? testcase->answer : bytes,
                                     self->solution};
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
        result = check_output(self, bytes);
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
        if (protocol->feeds_checker && (testcase->checker || testcase->rules.comparison.checker))
            result = check_output(self, self->output->bytes);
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
    self->output->run = interaction.interactor.run;
    run_free(&interaction.solution.run);
    call_free(&call);
    return result;
}

struct run_result evaluate(struct worker *worker, const struct built_program *solution,
                           const struct testcase *testcase, struct run_limits limits,
                           struct solution_output *output, struct error *error)
{
    *output = (struct solution_output){0};
    struct evaluation self = {worker, solution, testcase, .output = output, .error = error};
    self.call.request = (struct request){.bounds = limits.bounds,
                                         .judged_seconds = limits.judged_seconds,
                                         .is_unbuffered = limits.is_unbuffered,
                                         .counts = solution->counts};
    call_add_arguments(&self.call, testcase->rules.solution_arguments);
    call_add_test_files(&self.call, testcase);

    struct run_result result =
        testcase->interactor ? run_interactive(&self) : run_batch(&self, limits.may_use_streams);
    call_free(&self.call);

    /* Nothing that a failed run has left in its sandbox may affect the next run. */
    if (result.verdict != RUN_AC && result.verdict != RUN_WA)
        runner_close(&worker->program);
    return result;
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

void worker_release(void *worker)
{
    struct worker *self = worker;
    runner_close(&self->program);
    runner_close(&self->checker);
    runner_close(&self->interactor);
}
