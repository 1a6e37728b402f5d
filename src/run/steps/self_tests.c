#include "run/steps/self_tests.h"

#include "base/array.h"
#include "base/mix.h"
#include "package/compare/blobs.h"
#include "run/evaluate/call.h"
#include "run/steps/generation.h"

#include <stdio.h>

enum {
    /* Junk is given as the output of this many tests, since any text may be right for one. */
    JUNK_TESTS = 3,
    NOISE_BYTES = 200,
};

struct self_test_run {
    const struct self_test *test; /* NULL for junk */
    const char *junk_name;
    struct blob junk;
    bool is_output;           /* it is for the checker, and not for the validators */
    struct testcase testcase; /* without its input and answer */

    /* What came of it. */
    bool lacks_files;
    bool was_run;
    bool is_accepted; /* by every program that was asked */
    bool has_crashed;
    char message[CHECKER_SUMMARY_BYTES];
};

static bool has_empty_input(const struct package_run *package)
{
    for (size_t i = 0; i < package->test_count; i++)
        if (package->tests[i].has_input && package->tests[i].testcase.input.length == 0)
            return true;
    return false;
}

static void add_junk(struct package_run *package, bool is_output)
{
    static const char words[] = "This is no test, and no answer: ~!@#$%^&*()_+\n";
    char *noise = arena_take(&package->memory, NOISE_BYTES);
    for (size_t i = 0; i < NOISE_BYTES; i++)
        noise[i] = (char)mix(i + 1);
    const struct {
        const char *name;
        struct blob bytes;
    } kinds[] = {{"an empty file", blob_of_memory("", 0)},
                 {"a line of words", blob_of_memory(words, sizeof words - 1)},
                 {"random bytes", blob_of_memory(noise, NOISE_BYTES)}};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!is_output && kinds[i].bytes.length == 0 && has_empty_input(package))
            continue;
        struct self_test_run run = {.junk_name = kinds[i].name,
                                    .junk = kinds[i].bytes,
                                    .is_output = is_output,
                                    .testcase = package->tests[0].testcase};
        vector_add(&package->self_tests, &run, sizeof run);
    }
}

size_t self_tests_list(struct package_run *package)
{
    if (package->test_count == 0)
        return 0;
    for (const struct self_test *test = package->package->self_tests; test; test = test->next) {
        if (test->subject != SELF_TEST_INPUT && !plan_wants(package->plan, PRODUCT_CHECKED_ANSWERS))
            continue;
        struct self_test_run run = {.test = test,
                                    .is_output = test->subject == SELF_TEST_OUTPUT,
                                    .testcase = package_run_testcase(package, test->rules)};
        run.testcase.checker = package->tests[0].testcase.checker;
        run.testcase.points = package->tests[0].testcase.points;
        vector_add(&package->self_tests, &run, sizeof run);
    }
    if (plan_wants(package->plan, PRODUCT_JUNK_TESTS)) {
        add_junk(package, false);
        /* The first pass's output may be any message to the second. */
        if (!package->package->passes)
            add_junk(package, true);
    }
    return package->self_tests.count;
}

/* Adds one program's verdict, and frees `result`. */
static void add_result(struct self_test_run *run, struct run_result result)
{
    if (!result.was_run)
        return;
    run->is_accepted = (run->is_accepted || !run->was_run) && result.verdict == RUN_AC;
    run->was_run = true;
    if (!run->has_crashed)
        snprintf(run->message, sizeof run->message, "%s", result.message ? result.message : "");
    run->has_crashed |= result.verdict == RUN_JE || (result.checker_crashed && !run->test);
    run_result_clear(&result);
}

/* A file is valid only if every validator of this `role` accepts it, so that is not known while one
 * is missing. */
static void test_validators(struct worker *worker, const struct package_run *package,
                            struct self_test_run *run, enum program_role role, struct error *error)
{
    struct testcase *testcase = &run->testcase;
    bool is_one_missing = false;
    FOR_PROGRAMS (validator, package) {
        if (validator->program->role != role || (run->was_run && !run->is_accepted))
            continue;
        if (validator->built.state == PROGRAM_READY)
            add_result(run, call_validator(worker, &validator->built, testcase, error));
        else
            is_one_missing = true;
    }
    if (is_one_missing && run->is_accepted)
        run->was_run = false;
}

static bool has_ready_checker(const struct testcase *testcase)
{
    return testcase->checker && testcase->checker->state == PROGRAM_READY;
}

static void test_checker(struct worker *worker, const struct package_run *package,
                         struct self_test_run *run, struct blob output, struct error *error)
{
    const struct testcase *testcase = &run->testcase;
    struct checked_output checked = {.output = output, .answer = testcase->answer};
    if (has_ready_checker(testcase)) {
        add_result(run, call_checker(worker, testcase, checked, error));
    } else if (!testcase->checker && !testcase->interactor &&
               !package->package->unsupported_feature) {
        struct difference difference;
        run->was_run = true;
        run->is_accepted =
            blobs_compare(checked.answer, checked.output, &testcase->rules.comparison, false,
                          &difference, error) >= 1;
    }
}

static void test_checker_with_junk(struct worker *worker, const struct package_run *package,
                                   struct self_test_run *run, struct error *error)
{
    size_t tried = 0;
    for (size_t i = 0; i < package->test_count && tried < JUNK_TESTS && !run->has_crashed; i++) {
        const struct test_run *test = &package->tests[i];
        const struct testcase *testcase = &test->testcase;
        bool is_right_answer =
            run->junk.length == 0 && testcase->answer.length == 0 && test->test->answer;
        if (!test->has_input || !testcase->has_answer || is_right_answer)
            continue;
        if (has_ready_checker(testcase))
            add_result(run,
                       call_checker(worker, testcase,
                                    (struct checked_output){run->junk, testcase->answer, NULL, 0},
                                    error));
        tried++;
    }
}

/* An answer is invalid if an answer validator rejects it, or the checker does as its own output. */
static void test_answer(struct worker *worker, const struct package_run *package,
                        struct self_test_run *run, struct error *error)
{
    test_validators(worker, package, run, PROGRAM_ANSWER_VALIDATOR, error);
    bool is_rejected = run->was_run && !run->is_accepted;
    if (!is_rejected && run->testcase.checker && !package->package->answers_are_not_outputs)
        test_checker(worker, package, run, run->testcase.answer, error);
}

static void run_own_test(struct worker *worker, struct package_run *package,
                         struct self_test_run *run, struct error *error)
{
    const struct self_test *test = run->test;
    struct testcase *testcase = &run->testcase;
    struct declared_files files;
    struct blob output;
    run->lacks_files = !generation_make(worker, package, &test->files, &files, error) ||
                       (test->subject != SELF_TEST_INPUT && !files.has_answer) ||
                       (test->subject == SELF_TEST_OUTPUT &&
                        !package_run_find_content(package, test->output, &output));
    if (run->lacks_files)
        return;
    testcase->input = files.input;
    testcase->answer = files.answer;
    if (test->subject == SELF_TEST_OUTPUT) {
        test_checker(worker, package, run, output, error);
    } else if (test->subject == SELF_TEST_ANSWER) {
        test_answer(worker, package, run, error);
    } else {
        package_run_fix_line_ends(package, &testcase->input, testcase->rules.input_ends, error);
        test_validators(worker, package, run, PROGRAM_VALIDATOR, error);
    }
}

static void run_self_test(void *worker, struct work *work, size_t index, struct error *error)
{
    struct package_run *package = work->context;
    struct self_test_run *run = (struct self_test_run *)package->self_tests.items + index;
    if (run->test) {
        run_own_test(worker, package, run, error);
    } else if (run->is_output) {
        test_checker_with_junk(worker, package, run, error);
    } else {
        run->testcase.input = run->junk;
        test_validators(worker, package, run, PROGRAM_VALIDATOR, error);
    }
}

const struct work_type work_self_tests = {.run = run_self_test};

static void report_self_test(struct package_run *package, const struct self_test_run *run)
{
    const struct self_test *test = run->test;
    const char *file = test->name;
    if (run->lacks_files)
        package_run_warn(package, "lacking", file,
                         "not tried, because its files could not be made");
    else if (!run->was_run)
        package_run_warn(package, "lacking", file, "not tried, because no %s can be run",
                         run->is_output ? "checker" : "validator");
    else if (run->is_output && run->has_crashed && !test->may_crash)
        package_run_warn(package, NULL, file, "%s", run->message);
    else if (run->is_accepted && !test->is_accepted && run->is_output)
        package_run_warn(package, NULL, file, "this output is meant to be wrong, but is accepted");
    else if (run->is_accepted && !test->is_accepted)
        package_run_warn(package, NULL, file,
                         "this %s is meant to be invalid, but no validator rejects it",
                         test->subject == SELF_TEST_INPUT ? "input" : "answer");
    else if (!run->is_accepted && test->is_accepted)
        package_run_warn(package, NULL, file, "it is meant to be accepted, but is not%s%s",
                         *run->message ? ": " : "", run->message);
}

static void report_junk(struct package_run *package, const struct self_test_run *run)
{
    const char *place = *package->package->path ? package->package->path : NULL;
    if (run->was_run && run->is_accepted)
        package_run_warn(package, "junk", place, "junk is accepted: %s %s",
                         run->is_output ? "the checker passes" : "no validator rejects",
                         run->junk_name);
    else if (run->is_output && run->has_crashed)
        package_run_warn(package, "junk", place, "junk crashes the checker: given %s, %s",
                         run->junk_name, run->message);
}

void self_tests_report(struct package_run *package, struct error *error)
{
    (void)error;
    const struct self_test_run *runs = package->self_tests.items;
    for (size_t i = 0; i < package->self_tests.count; i++) {
        if (runs[i].test)
            report_self_test(package, &runs[i]);
        else
            report_junk(package, &runs[i]);
    }
}
