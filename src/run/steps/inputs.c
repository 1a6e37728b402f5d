#include "run/steps/inputs.h"

#include "package/compare/answering.h"
#include "package/compare/blobs.h"
#include "run/evaluate/call.h"
#include "run/steps/answers.h"
#include "run/steps/generation.h"

static void answer_by_solver(struct package_run *package, struct test_run *test,
                             struct error *error)
{
    struct testcase *testcase = &test->testcase;
    struct blob_writer writer = {.store = package_files_store(&package->files)};
    bool ok = answer_again(blob_open(testcase->input), testcase->problem, blob_writer_sink(&writer),
                           error);
    testcase->answer = blob_finish(&writer);
    if (ok && !package_run_count_made(package, testcase->answer.length))
        ok = error_set(error, TOO_MUCH_MADE);
    testcase->has_answer = test->has_made_answer = ok;
}

static void prepare_test(void *worker, struct work *work, size_t index, struct error *error)
{
    (void)worker;
    struct package_run *package = work->context;
    const struct plan *plan = package->plan;
    struct test_run *test = &package->tests[index];
    struct testcase *testcase = &test->testcase;

    generation_take_given(package, test, error);
    if (!test->has_input)
        return;

    if (testcase->problem &&
        (plan_wants(plan, PRODUCT_CHECKED_ANSWERS | PRODUCT_SUBMISSION_VERDICTS) ||
         plan_makes_answer(plan, package->package, test->test)))
        answer_by_solver(package, test, error);
    struct comparison *comparison = &testcase->rules.comparison;
    package_run_fix_line_ends(package, &testcase->input, testcase->rules.input_ends, error);
    package_run_fix_line_ends(package, &testcase->answer, comparison->only_in_answer, error);
    *comparison = comparison_of_outputs(*comparison);

    if (plan->submissions && testcase->has_answer && !testcase->checker && !testcase->interactor &&
        !blob_is_readable(testcase->answer, comparison, error))
        error_set(error, "%s: %s cannot read its answer, and would fail every solution", test->name,
                  comparison->name);
}

static void finish_preparing(struct work *work, struct error *error)
{
    (void)error;
    answers_start(work->context);
}

const struct work_type work_prepare_tests = {.run = prepare_test, .finish = finish_preparing};

static void validate(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *validator = work->context;
    const struct package_run *package = validator->package;
    const struct test_run *test = &package->tests[index];
    bool is_needed = plan_wants(package->plan, PRODUCT_VALIDITY) || test->test->generation ||
                     plan_makes_answer(package->plan, package->package, test->test);
    if (test->has_input && is_needed)
        validator->attempts[index].result =
            call_validator(worker, &validator->built, &test->testcase, error);
    program_run_count_kill(work, index, 2);
}

const struct work_type work_validate = {.prepare = program_run_prepare, .run = validate};

static void validate_answer(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *validator = work->context;
    const struct test_run *test = &validator->package->tests[index];
    bool is_needed = plan_wants(validator->package->plan, PRODUCT_CHECKED_ANSWERS) ||
                     test->has_made_answer || test->has_declared_answer;
    if (test->has_input && test->testcase.has_answer && is_needed)
        validator->attempts[index].result =
            call_validator(worker, &validator->built, &test->testcase, error);
    program_run_count_kill(work, index, 2);
}

const struct work_type work_validate_answers = {.prepare = program_run_prepare,
                                                .run = validate_answer};
