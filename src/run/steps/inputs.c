#include "run/steps/inputs.h"

#include "package/compare/answering.h"
#include "package/compare/blobs.h"
#include "run/evaluate/call.h"
#include "run/sandbox/file_bundle.h"
#include "run/steps/answers.h"

#include <stdio.h>
#include <string.h>

enum { GENERATOR_SECONDS = 60 };

/* Tests in a row that have the same command come from one run, which writes them as files. */
static bool share_a_run(const struct test_run *first, const struct test_run *second)
{
    const struct generation *a = first->test->generation, *b = second->test->generation;
    return a && b && a->file && b->file && a->generator == b->generator &&
           strcmp(a->arguments ? a->arguments : "", b->arguments ? b->arguments : "") == 0;
}

/* A file that is named by a number may have up to three zeros before it. */
static bool find_written_file(const struct file_bundle_index *written, const char *name,
                              struct blob *file)
{
    char padded[NAME_BYTES];
    for (int zeros = 0; zeros <= 3; zeros++) {
        snprintf(padded, sizeof padded, "%.*s%s", zeros, "000", name);
        if (file_bundle_index_find(written, padded, file))
            return true;
    }
    return false;
}

/* Takes a test's input from a generator's `run`, whose files are in `written`. */
static void take_generated(struct package_run *package, struct test_run *test,
                           const struct run *run, const struct file_bundle_index *written,
                           struct error *error)
{
    const struct generation *generation = test->test->generation;
    const char *name = generation->generator->name;
    char text[EXIT_TEXT_BYTES];
    struct blob input = run->output;
    if (!exit_is_clean(&run->exit_info))
        test->failure = xformat("the generator %s fails: %s", name, run_text(run, text));
    else if (generation->file && !find_written_file(written, generation->file, &input))
        test->failure = xformat("the generator %s writes no file %s", name, generation->file);
    else if (!package_run_keep(package, input, &test->testcase.input, error) ||
             (generation->gives_answer &&
              !package_run_keep(package, run->errors, &test->testcase.answer, error)))
        test->failure = xstrdup(TOO_MUCH_MADE);
    test->has_input = !test->failure;
}

static void prepare_generator_call(struct call *call, const struct program_run *generator,
                                   const struct test_run *test)
{
    const struct generation *generation = test->test->generation;
    struct request *request = &call->request;
    *request = (struct request){.bounds = test->testcase.helper_bounds,
                                .errors = generation->gives_answer ? ERRORS_KEPT : ERRORS_LAST_LINE,
                                .counts = generator->built.counts};
    request->bounds.seconds = GENERATOR_SECONDS;
    request->bounds.output_bytes = (uint64_t)MADE_FILE_MIB << 20;
    if (generation->file) {
        request->wanted = ".";
        request->bounds.folder_bytes = request->bounds.output_bytes;
    }
    package_files_find(&generator->package->files, generation->source, &request->input);
    call_add_arguments(call, generation->arguments);
}

static bool is_generated_by(const struct test_run *test, const struct program_run *generator)
{
    return test->test->generation && test->test->generation->generator == generator->program;
}

static void generate(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *generator = work->context;
    struct package_run *package = generator->package;
    struct test_run *test = &package->tests[index];
    if (!is_generated_by(test, generator) || (index > 0 && share_a_run(test - 1, test)))
        return;

    struct call call = {0};
    prepare_generator_call(&call, generator, test);
    struct run run;
    struct file_bundle_index written = {0};
    if (runner_run(&((struct worker *)worker)->program, generator->built.build, &call.request, &run,
                   error) &&
        file_bundle_index_make(&written, run.product, error)) {
        take_generated(package, test, &run, &written, error);
        for (size_t i = index + 1; i < package->test_count && share_a_run(test, &package->tests[i]);
             i++)
            take_generated(package, &package->tests[i], &run, &written, error);
        generator->attempts[index].result.was_killed = run_was_killed(&run);
    }
    file_bundle_index_free(&written);
    run_free(&run);
    call_free(&call);
    program_run_count_kill(work, index, 1);
}

/* What another thread has generated after the generator was stopped does not count. */
static void drop_late_inputs(struct work *work, struct error *error)
{
    (void)error;
    const struct program_run *generator = work->context;
    for (size_t i = generator->end; i < generator->package->test_count; i++) {
        struct test_run *test = &generator->package->tests[i];
        if (is_generated_by(test, generator)) {
            test->has_input = false;
            free(test->failure);
            test->failure = NULL;
        }
    }
}

const struct work_type work_generate = {
    .prepare = program_run_prepare, .run = generate, .finish = drop_late_inputs};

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

    /* Such a test's input is a copy of another file, or empty. */
    const struct generation *generation = test->test->generation;
    if (generation && !generation->generator)
        test->has_input = !generation->source ||
                          package_files_find(&package->files, generation->source, &testcase->input);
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
    answers_note_awaited(work->context);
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
