#include "run/steps/answers.h"

#include "run/evaluate/evaluate.h"
#include "run/steps/attempt.h"

static bool has_stored_answer(const struct test_run *test)
{
    return test->has_input && test->testcase.has_answer && !test->has_made_answer;
}

/* Whether the test's answer has yet to be made, and may be. */
static bool awaits_answer(const struct test_run *test)
{
    return test->wants_answer && test->has_input && !test->maker && !test->is_refused;
}

static void answers_note_awaited(struct package_run *package)
{
    package->awaits_answers = false;
    for (size_t i = 0; i < package->test_count; i++)
        package->awaits_answers |= awaits_answer(&package->tests[i]);
}

/* Takes over the text `cause`, which is NULL if the results of the runs show the cause. */
static void refuse(struct test_run *test, char *cause)
{
    test->is_refused = true;
    if (cause && !test->failure)
        test->failure = xformat("no answer is made, because %s", cause);
    free(cause);
}

/* Returns the solution that the package names for the test's answer, or NULL. */
static const struct program *named_maker(const struct package_run *package,
                                         const struct test_run *test)
{
    const struct generation *declaration = test->test->declaration;
    return declaration && !package->plan->named[PROGRAM_SOLUTION] ? declaration->solution : NULL;
}

/* Whether the solution has a say on the test.  A program that only makes answers has it only on its
 * own tests, and such an answer need not be an output of any solution. */
static bool has_say(const struct program_run *solution, const struct test_run *test)
{
    return !solution->program->only_makes_answers ||
           named_maker(solution->package, test) == solution->program;
}

/* Named solutions are asked first.  An accepted one that cannot be run leaves its tests to the
 * others. */
static bool may_make(const struct program_run *solution, const struct test_run *test)
{
    const struct program *maker = named_maker(solution->package, test);
    if (!maker)
        return !solution->program->only_makes_answers;
    if (maker->name == solution->program->name)
        return true;
    return !maker->only_makes_answers && !solution->program->is_main;
}

void answers_start(struct package_run *package)
{
    const struct package *own = package->package;
    for (size_t i = 0; i < package->test_count; i++) {
        struct test_run *test = &package->tests[i];
        const struct program *maker = named_maker(package, test);
        if (awaits_answer(test) && own->answers_are_not_outputs && !own->passes &&
            !test->testcase.interactor && !(maker && maker->only_makes_answers))
            refuse(test, xstrdup("the package says that its answers are not outputs"));
    }
    answers_note_awaited(package);
}

/* `role` is that of the validators of inputs or of answers. */
static void refuse_unless_valid(struct package_run *package, size_t index, enum program_role role)
{
    const struct program_run *not_run = NULL;
    FOR_PROGRAMS (run, package) {
        if (run->program->role != role)
            continue;
        const struct run_result *result = program_run_result(run, index);
        if (result && result->verdict != RUN_AC) {
            refuse(&package->tests[index], NULL);
            return;
        }
        if (!result && !not_run)
            not_run = run;
    }
    if (not_run)
        refuse(&package->tests[index],
               xformat("the %s %s could not be run on this %s", program_role_name(role),
                       not_run->program->name, role == PROGRAM_VALIDATOR ? "input" : "answer"));
}

static void refuse_invalid_inputs(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    for (size_t i = 0; i < package->test_count; i++)
        if (awaits_answer(&package->tests[i]))
            refuse_unless_valid(package, i, PROGRAM_VALIDATOR);
    answers_note_awaited(package);
}

const struct work_type work_refuse_invalid_inputs = {.finish = refuse_invalid_inputs};

static bool has_passed(const struct program_run *solution, size_t index)
{
    const struct run_result *result =
        solution->gives_answers ? program_run_result(solution, index) : NULL;
    return result && result->verdict == RUN_AC;
}

/* Whether the solution is to be run on a test, after what the earlier ones have done. */
static bool is_unsettled(const struct program_run *solution, size_t index)
{
    const struct package_run *package = solution->package;
    const struct test_run *test = &package->tests[index];
    if (!has_say(solution, test))
        return false;
    if (awaits_answer(test))
        return may_make(solution, test);
    if (package->awaits_answers && has_stored_answer(test))
        return true;
    if (!test->has_input || !test->testcase.has_answer ||
        !(plan_wants(package->plan, PRODUCT_CHECKED_ANSWERS) || test->has_made_answer))
        return false;
    for (const struct program_run *earlier = package->programs; earlier < solution; earlier++)
        if (has_passed(earlier, index))
            return false;
    return true;
}

static void ask(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *solution = work->context;
    if (!is_unsettled(solution, index))
        return;
    struct attempt_options options = {.is_generous = true};
    if (awaits_answer(&solution->package->tests[index]))
        options.keep = KEEP_AS_ANSWER;
    else if (plan_wants(solution->package->plan, PRODUCT_CORRECTED_ANSWERS))
        options.keep = KEEP_IF_ANSWER_IS_WRONG;
    attempt_run(worker, solution, index, options, error);
    program_run_count_kill(work, index, attempt_generous_kills(solution->package));
}

/* Returns the first stored test that the solution has not passed, or NULL.  A solution that the
 * user names need not agree with the answers that it is to replace. */
static const struct test_run *find_failed_test(const struct program_run *solution)
{
    const struct package_run *package = solution->package;
    if (solution->program->is_users &&
        plan_wants(package->plan, PRODUCT_CORRECTED_ANSWERS | PRODUCT_ALL_ANSWERS))
        return NULL;
    for (size_t i = 0; i < package->test_count; i++)
        if (has_stored_answer(&package->tests[i]) && has_say(solution, &package->tests[i]) &&
            !has_passed(solution, i))
            return &package->tests[i];
    return NULL;
}

/* An output that does not become an answer is dropped, so that its solution later votes on the one
 * that does. */
static void choose_outputs(struct work *work, struct error *error)
{
    (void)error;
    struct program_run *solution = work->context;
    struct package_run *package = solution->package;
    if (!package->awaits_answers || solution->built.state != PROGRAM_READY || work->end == 0)
        return;
    solution->failed_test = find_failed_test(solution);
    for (size_t i = 0; i < package->test_count; i++) {
        struct test_attempt *attempt = &solution->attempts[i];
        if (!awaits_answer(&package->tests[i]) || !program_run_result(solution, i) ||
            !attempt->has_output)
            continue;
        if (!solution->failed_test) {
            package->tests[i].maker = solution;
        } else if (has_passed(solution, i)) {
            run_result_clear(&attempt->result);
            *attempt = (struct test_attempt){0};
        }
    }
    answers_note_awaited(package);
}

static enum readiness prepare_if_needed(struct work *work, struct error *error)
{
    const struct program_run *solution = work->context;
    for (size_t i = 0; i < solution->package->test_count; i++)
        if (is_unsettled(solution, i))
            return program_run_prepare(work, error);
    return WORK_SKIPPED;
}

const struct work_type work_ask_first_solution = {
    .prepare = program_run_prepare, .run = ask, .finish = choose_outputs};
const struct work_type work_ask_further_solution = {
    .prepare = prepare_if_needed, .run = ask, .finish = choose_outputs, .is_lazy = true};

/* Whether the solution has failed a test that another has passed. */
static bool is_outvoted(const struct program_run *solution)
{
    for (size_t i = 0; i < solution->package->test_count; i++) {
        if (!program_run_result(solution, i) || has_passed(solution, i) ||
            program_run_lacked_pypy(solution, i))
            continue;
        FOR_PROGRAMS (other, solution->package)
            if (has_passed(other, i))
                return true;
    }
    return false;
}

/* Returns why no solution has made the answer to a test.  Returns NULL if none could be built, or
 * if they all fail on it. */
static char *explain_no_maker(const struct package_run *package, size_t index)
{
    const struct built_program *unready = testcase_unready_program(&package->tests[index].testcase);
    FOR_PROGRAMS (run, package) {
        if (!run->gives_answers || run->built.state != PROGRAM_READY)
            continue;
        if (unready && plan_wants(package->plan, PRODUCTS_TO_WRITE))
            return xformat("the %s %s cannot be run",
                           program_role_name(unready->resolved.program->role),
                           unready->resolved.program->name);
        if (!unready && run->failed_test && !program_run_result(run, index))
            return xformat("no accepted solution passes all the stored tests: %s does not pass %s",
                           run->program->name, run->failed_test->name);
    }
    return NULL;
}

/* Nobody is judged on only a part of the tests, so this is noted. */
static void note_missing_tests(struct package_run *package)
{
    for (size_t i = 0; i < package->test_count; i++) {
        const struct test_run *test = &package->tests[i];
        package->result->lacks_tests |=
            !test->has_input || !test->testcase.has_answer || test->is_refused;
    }
}

static void adopt_answers(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    FOR_PROGRAMS (run, package)
        run->is_outvoted = run->gives_answers && is_outvoted(run);
    for (size_t i = 0; i < package->test_count; i++) {
        struct test_run *test = &package->tests[i];
        if (awaits_answer(test))
            refuse(test, explain_no_maker(package, i));
        if (!test->maker)
            continue;
        struct test_attempt *attempt = &test->maker->attempts[i];
        test->replaces_wrong_answer = attempt->result.verdict != RUN_AC;
        attempt->result.verdict = RUN_AC;
        test->testcase.answer = attempt->output;
        test->testcase.has_answer = test->has_made_answer = true;
    }
    note_missing_tests(package);
}

const struct work_type work_adopt_answers = {.finish = adopt_answers};

/* An answer that is declared together with its input is voted on too. */
static bool needs_votes(const struct test_run *test)
{
    if (test->wants_answer)
        return test->maker != NULL;
    return test->has_input && !test->testcase.problem && test->has_declared_answer;
}

static enum readiness prepare_voter(struct work *work, struct error *error)
{
    const struct program_run *solution = work->context;
    for (size_t i = 0; i < solution->package->test_count; i++)
        if (needs_votes(&solution->package->tests[i]))
            return program_run_prepare(work, error);
    return WORK_SKIPPED;
}

static void vote(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *solution = work->context;
    if (!needs_votes(&solution->package->tests[index]) ||
        !has_say(solution, &solution->package->tests[index]) ||
        solution->attempts[index].result.was_run || program_run_is_stopped(solution, index))
        return;
    attempt_run(worker, solution, index,
                (struct attempt_options){.is_generous = true, .is_voting = true}, error);
    program_run_count_kill(work, index, attempt_generous_kills(solution->package));
}

const struct work_type work_vote = {.prepare = prepare_voter, .run = vote, .is_lazy = true};

static void count_votes_on(struct package_run *package, size_t index)
{
    struct test_run *test = &package->tests[index];
    FOR_PROGRAMS (run, package) {
        const struct run_result *result =
            run->gives_answers ? program_run_result(run, index) : NULL;
        if (!result || result->verdict == RUN_AC || result->verdict == RUN_TLE)
            continue;
        char text[DIFFERENCE_TEXT_BYTES];
        const struct program *maker =
            test->maker ? test->maker->program : test->test->declaration->generator;
        refuse(test, xformat("the accepted solution %s disagrees with %s: %s", run->program->name,
                             maker ? maker->name : "the declared answer",
                             result->difference ? difference_text(result->difference, NULL, text)
                                                : result->message));
        return;
    }
    refuse_unless_valid(package, index, PROGRAM_ANSWER_VALIDATOR);
}

static void count_votes(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    for (size_t i = 0; i < package->test_count; i++)
        if (needs_votes(&package->tests[i]))
            count_votes_on(package, i);
    note_missing_tests(package);
}

const struct work_type work_count_votes = {.finish = count_votes};
