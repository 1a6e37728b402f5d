#include "run/steps/attempt.h"

#include "base/bytes.h"
#include "package/formats/builder.h"
#include "run/evaluate/evaluate.h"
#include "run/steps/stored_answers.h"

#include <math.h>

enum {
    /* A submission may sleep or wait for this many times its time limit. */
    IDLE_FACTOR = 3,
    /* What a solution may write beyond twice the answer, unless a limit is stated. */
    OUTPUT_MIB = 8,
    /* For a trusted solution, since this machine or compiler may be slower than the judge's. */
    GENEROUS_FACTOR = 3,
    GENEROUS_SECONDS = 10,
    GENEROUS_MIB = 2048,
    /* The most that a package's own limits give its own solutions. */
    MOST_SECONDS = 300,
    MOST_MIB = 8192,
};

/* Returns the limits of a test for a solution, after the package's factors for its language.  Those
 * factors do not apply to the user's limits. */
static struct limits stated_limits(const struct program_run *solution, size_t index)
{
    const struct package_run *run = solution->package;
    const struct package_format *format = run->package->format;
    struct limits limits = limits_within(run->tests[index].testcase.rules.limits,
                                         (struct limits){run->derived_seconds, 0});
    if (format)
        limits = limits_within(limits, format->usual_limits);
    limits = limits_within(limits, (struct limits){USUAL_SECONDS, USUAL_MIB});

    const struct language_rule *rule =
        resolved_language_rule(&solution->built.resolved, run->package);
    if (run->plan->limits.seconds == 0 && rule->time_rate > 0)
        limits.seconds *= rule->time_rate;
    if (run->plan->limits.mib == 0 && rule->memory_rate > 0)
        limits.mib *= rule->memory_rate;
    return limits;
}

double attempt_time_limit(const struct program_run *solution, size_t index)
{
    return stated_limits(solution, index).seconds;
}

bool attempt_has_time_limit(const struct program_run *solution, size_t index)
{
    const struct package_run *package = solution->package;
    return package->tests[index].testcase.rules.limits.seconds > 0 ||
           package->derived_seconds > 0 || solution->program->is_submission;
}

size_t attempt_generous_kills(const struct package_run *package)
{
    return package->test_count > 0 && package->tests[0].testcase.rules.limits.seconds > 0 ? 2 : 1;
}

/* When a solution is killed. */
struct kill_limits {
    double seconds, idle_seconds, mib, output_mib;
};

static struct kill_limits generous_limits(const struct program_run *solution, size_t index,
                                          bool is_voting)
{
    const struct plan *plan = solution->package->plan;
    double seconds =
        GENEROUS_FACTOR * solution->package->tests[index].testcase.rules.limits.seconds;
    if (plan->limits.seconds == 0)
        seconds = fmax(seconds, GENEROUS_SECONDS);
    double idle_seconds = seconds;

    /* Without a stated limit, nothing says how slow a right solution may be. */
    if (solution->package->tests[index].testcase.rules.limits.seconds == 0 && !is_voting)
        seconds = MOST_SECONDS;

    /* An audit also judges this run, so it must not get more memory. */
    double mib = stated_limits(solution, index).mib;
    if (plan->limits.mib == 0 && !plan_wants(plan, PRODUCT_SOLUTION_VERDICTS))
        mib = fmax(mib, GENEROUS_MIB);
    return (struct kill_limits){seconds, idle_seconds, mib, MADE_FILE_MIB};
}

static struct kill_limits strict_limits(const struct program_run *solution, size_t index,
                                        double margin)
{
    const struct testcase *testcase = &solution->package->tests[index].testcase;
    struct limits stated = stated_limits(solution, index);
    double seconds = stated.seconds * fmax(1, margin);
    struct kill_limits limits = {seconds, seconds, stated.mib, testcase->rules.output_mib};
    if (testcase->rules.idle_factor > 0)
        limits.idle_seconds = testcase->rules.idle_factor * stated.seconds;
    else if (solution->program->is_submission)
        limits.idle_seconds = IDLE_FACTOR * seconds;
    if (limits.output_mib <= 0)
        limits.output_mib = OUTPUT_MIB + 2 * (double)testcase->answer.length / (1 << 20);
    return limits;
}

struct run_limits attempt_limits(const struct program_run *solution, size_t index,
                                 struct attempt_options options)
{
    const struct package_run *package = solution->package;
    const struct rules *rules = &package->tests[index].testcase.rules;
    bool is_submission = solution->program->is_submission;
    struct kill_limits kill = options.is_generous
                                  ? generous_limits(solution, index, options.is_voting)
                                  : strict_limits(solution, index, options.margin);
    if (!is_submission && package->plan->limits.seconds == 0) {
        kill.seconds = fmin(kill.seconds, MOST_SECONDS);
        kill.idle_seconds = fmin(kill.idle_seconds, MOST_SECONDS);
    }
    if (!is_submission && package->plan->limits.mib == 0)
        kill.mib = fmin(kill.mib, MOST_MIB);
    if (!is_submission)
        kill.output_mib = fmin(kill.output_mib, MADE_FILE_MIB);

    const struct language_rules *language_rules = package->package->language_rules;
    struct run_limits limits = {.bounds = {.seconds = kill.seconds,
                                           .idle_seconds = kill.idle_seconds + 1,
                                           .kib = (uint64_t)(1024 * kill.mib),
                                           .output_bytes = (uint64_t)(kill.output_mib * (1 << 20)),
                                           .folder_bytes = (uint64_t)RUN_FOLDER_MIB << 20},
                                /* --io is only for submissions. */
                                .may_use_streams = rules->may_use_streams ||
                                                   (*package->io_files[0] && !is_submission),
                                .is_unbuffered = language_rules && language_rules->is_unbuffered};
    if (rules->output_file)
        limits.bounds.folder_bytes += limits.bounds.output_bytes;

    /* A limit that has yet to be derived from this run will leave it enough room. */
    if (solution->result && (!options.is_generous || rules->limits.seconds > 0))
        limits.judged_seconds = attempt_time_limit(solution, index);
    return limits;
}

struct token_count {
    uint64_t tokens;
    bool is_in_token;
};

static bool add_to_count(void *context, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct token_count *count = context;
    for (size_t i = 0; i < length; i++) {
        count->tokens += !count->is_in_token && !is_blank(bytes[i]);
        count->is_in_token = !is_blank(bytes[i]);
    }
    return true;
}

uint64_t count_tokens(struct blob text, struct error *error)
{
    struct token_count count = {0};
    stream_pour(blob_open(text), (struct sink){add_to_count, &count}, error);
    return count.tokens;
}

static void keep_output(struct package_run *package, struct test_attempt *attempt,
                        struct blob output, struct error *error)
{
    attempt->has_output = package_run_keep(package, output, &attempt->output, error);
    if (!attempt->has_output && attempt->result.verdict == RUN_AC) {
        attempt->result.verdict = RUN_OLE;
        attempt->result.message = xstrdup(TOO_MUCH_MADE);
    }
}

/* For an output that was judged against a stored answer.  It may replace that answer only if it
 * would also be accepted with itself as the answer. */
static void keep_if_self_consistent(struct worker *worker, struct program_run *solution,
                                    size_t index, struct blob output, bool is_answer,
                                    struct error *error)
{
    struct package_run *package = solution->package;
    struct test_attempt *attempt = &solution->attempts[index];
    struct run_result as_both = evaluate_output(
        worker, &package->tests[index].testcase,
        (struct checked_output){output, output, &solution->built, attempt->result.seconds}, error);
    if (as_both.verdict == RUN_AC) {
        keep_output(package, attempt, output, error);
    } else if (is_answer && attempt->result.verdict == RUN_AC) {
        as_both.seconds = attempt->result.seconds;
        as_both.kib = attempt->result.kib;
        attempt->result = as_both;
        return;
    }
    run_result_clear(&as_both);
}

static void use_output(struct worker *worker, struct program_run *solution, size_t index,
                       struct attempt_options options, const struct solution_output *output,
                       struct error *error)
{
    struct package_run *package = solution->package;
    const struct test_run *test = &package->tests[index];
    struct test_attempt *attempt = &solution->attempts[index];
    bool is_answer = options.keep == KEEP_AS_ANSWER;
    bool is_accepted = attempt->result.verdict == RUN_AC;
    if (!output->was_checked || !test->testcase.has_answer) {
        if (is_answer && is_accepted)
            keep_output(package, attempt, output->bytes, error);
        return;
    }

    /* The stored answer is then either wrong, or not meant to be an output. */
    bool checker_rejects_answer = test->as_output.was_run && test->as_output.verdict != RUN_AC;
    if (checker_rejects_answer)
        attempt->tokens = count_tokens(output->bytes, error);
    if (checker_rejects_answer && is_accepted && solution->gives_answers)
        attempt->leaves_answer_unchecked = checker_misses_wrong_answer(
            worker, package, &test->testcase,
            (struct checked_output){output->bytes, test->testcase.answer, &solution->built,
                                    attempt->result.seconds},
            error);

    if (is_answer ||
        (options.keep == KEEP_IF_ANSWER_IS_WRONG && (!is_accepted || checker_rejects_answer)))
        keep_if_self_consistent(worker, solution, index, output->bytes, is_answer, error);
}

void attempt_run(struct worker *worker, struct program_run *solution, size_t index,
                 struct attempt_options options, struct error *error)
{
    const struct testcase *testcase = &solution->package->tests[index].testcase;
    struct run_result *result = &solution->attempts[index].result;
    const struct built_program *unready = testcase_unready_program(testcase);
    if (unready && solution->program->is_submission)
        *result = (struct run_result){
            .was_run = true,
            .verdict = RUN_JE,
            .message = xformat("the %s %s cannot be run",
                               program_role_name(unready->resolved.program->role),
                               unready->resolved.program->name)};
    if (unready)
        return;

    struct solution_output output;
    *result = evaluate(worker, &solution->built, testcase, attempt_limits(solution, index, options),
                       &output, error);
    if (result->short_stack_kib > 0)
        solution->package->short_stack_kib = result->short_stack_kib;
    if (output.is_present && !error_is_set(error))
        use_output(worker, solution, index, options, &output, error);
    solution_output_free(&output);
}
