#include "run/steps/generation.h"

#include "package/compare/line_ends.h"
#include "run/evaluate/call.h"
#include "run/sandbox/file_bundle.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A package may ask for more than the first, up to the second. */
enum { GENERATOR_SECONDS = 60, GENERATOR_MOST_SECONDS = 600 };

/* A finished run of a generator. */
struct generator_run {
    struct run run;
    struct file_bundle_index written;
};

bool generation_is_needed(const struct plan *plan, const struct test *test)
{
    return test->declaration &&
           (test->generation || !test->answer || plan_wants(plan, PRODUCT_VALIDITY));
}

static void add_arguments(struct call *call, const struct generation *generation, uint32_t seed)
{
    struct buffer line = {0};
    const char *at = generation->arguments ? generation->arguments : "";
    char number[16];
    snprintf(number, sizeof number, "%" PRIu32, seed & INT32_MAX);
    for (const char *found; generation->seed_tries > 0 && (found = strstr(at, SEED_PLACEHOLDER));) {
        buffer_append(&line, at, (size_t)(found - at));
        buffer_append(&line, number, strlen(number));
        at = found + strlen(SEED_PLACEHOLDER);
    }
    buffer_append(&line, at, strlen(at) + 1);
    call_add_arguments(call, line.bytes);
    buffer_free(&line);
}

static struct request request_for(const struct program_run *generator,
                                  const struct generation *generation)
{
    const struct package_run *package = generator->package;
    struct request request = {.bounds = package_run_helper_bounds(package),
                              .errors = generation->gives_answer ? ERRORS_KEPT : ERRORS_LAST_LINE,
                              .counts = generator->built.counts};
    request.bounds.seconds =
        fmin(fmax(GENERATOR_SECONDS, package->package->timing.generator_seconds),
             GENERATOR_MOST_SECONDS);
    request.bounds.output_bytes = (uint64_t)MADE_FILE_MIB << 20;
    if (generation->file || generation->may_write_files) {
        request.wanted = ".";
        request.bounds.folder_bytes = request.bounds.output_bytes;
    }
    /* With BAPCtools' validation.h, a validator generates if it is started under such a name. */
    if (generation->may_write_files)
        request.binary_name = "generator";
    package_run_find_content(package, generation->input, &request.input);
    return request;
}

/* Free `made` even after an error. */
static bool run_once(struct worker *worker, const struct program_run *generator,
                     const struct generation *generation, struct request request, uint32_t seed,
                     struct generator_run *made, struct error *error)
{
    struct call call = {.request = request};
    *made = (struct generator_run){0};
    add_arguments(&call, generation, seed);
    bool ok =
        runner_run(&worker->program, generator->built.build, &call.request, &made->run, error) &&
        file_bundle_index_make(&made->written, made->run.product, error);
    call_free(&call);
    return ok;
}

static void generator_run_free(struct generator_run *made)
{
    file_bundle_index_free(&made->written);
    run_free(&made->run);
}

/* Tries the generation's seeds until the generator succeeds.  Free `made` even after an error. */
static bool run_generator(struct worker *worker, const struct program_run *generator,
                          const struct generation *generation, struct generator_run *made,
                          struct error *error)
{
    for (unsigned tries = 1;; tries++) {
        bool ok = run_once(worker, generator, generation, request_for(generator, generation),
                           generation->seed + tries - 1, made, error);
        if (!ok || exit_is_clean(&made->run.exit_info) || run_was_killed(&made->run) ||
            tries >= generation->seed_tries)
            return ok;
        generator_run_free(made);
    }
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

/* Settings are read before any program is run, so these could not be applied. */
static bool has_written_arguments(const struct generator_run *made, struct error *error)
{
    char text[8 << 10];
    struct blob settings;
    return file_bundle_index_find(&made->written, GENERATED_STEM ".yaml", &settings) &&
           (settings.length >= sizeof text ||
            strstr(blob_head(settings, text, sizeof text, error), "args"));
}

/* Sets `files` to what a generator has `made`, or else returns why it has failed. */
static char *find_generated(const struct generator_run *made, const struct generation *generation,
                            struct declared_files *files, struct error *error)
{
    const char *name = generation->generator->name;
    char text[EXIT_TEXT_BYTES];
    *files = (struct declared_files){made->run.output, made->run.errors, generation->gives_answer};
    if (!exit_is_clean(&made->run.exit_info))
        return xformat("the generator %s fails: %s", name, run_text(&made->run, text));
    if (generation->file && !find_written_file(&made->written, generation->file, &files->input))
        return xformat("the generator %s writes no file %s", name, generation->file);
    if (!generation->may_write_files)
        return NULL;

    if (!file_bundle_index_find(&made->written, GENERATED_STEM ".in", &files->input) &&
        files->input.length == 0)
        return xformat("the generator %s writes no input", name);
    if (has_written_arguments(made, error))
        return xformat(
            "the generator %s writes settings for the test, which luckypipe does not apply", name);
    files->has_answer =
        file_bundle_index_find(&made->written, GENERATED_STEM ".ans", &files->answer);
    return NULL;
}

/* Puts in the answer that the package gives, if it gives one. */
static void add_given_answer(const struct package_run *package, const struct generation *generation,
                             struct declared_files *files)
{
    if (content_exists(generation->answer))
        files->has_answer = package_run_find_content(package, generation->answer, &files->answer);
}

/* Notes it if a `stored` file is not the one that has been `made`. */
static void compare_stored(struct test_run *test, const struct member *file, struct blob stored,
                           struct blob made, struct error *error)
{
    if (test->outdated_file || blobs_are_same(stored, made, error))
        return;
    test->outdated_file = member_shown_name(file);
    line_ends_pour(blob_open(stored), ODD_CRLF, (struct sink){0}, &test->outdated_has_crlf, error);
}

/* Gives the test each of the `files` that it lacks, and compares the others. */
static void take_files(struct package_run *package, struct test_run *test,
                       struct declared_files files, struct error *error)
{
    const struct test *own = test->test;
    struct testcase *testcase = &test->testcase;
    add_given_answer(package, own->declaration, &files);
    bool is_kept = true;
    if (own->generation)
        is_kept = test->has_input = package_run_keep(package, files.input, &testcase->input, error);
    else if (test->has_input)
        compare_stored(test, own->input, testcase->input, files.input, error);

    if (files.has_answer && own->answer && testcase->has_answer) {
        compare_stored(test, own->answer, testcase->answer, files.answer, error);
    } else if (files.has_answer && !own->answer && is_kept) {
        is_kept = package_run_keep(package, files.answer, &testcase->answer, error);
        testcase->has_answer = test->has_declared_answer = is_kept;
        test->wants_answer &= plan_wants(package->plan, PRODUCT_ALL_ANSWERS);
    }
    if (!is_kept) {
        test->failure = xstrdup(TOO_MUCH_MADE);
        test->has_input = false;
    }
}

static void take_generated(struct package_run *package, struct test_run *test,
                           const struct generator_run *made, struct error *error)
{
    struct declared_files files;
    test->failure = find_generated(made, test->test->declaration, &files, error);
    if (!test->failure)
        take_files(package, test, files, error);
}

void generation_take_given(struct package_run *package, struct test_run *test, struct error *error)
{
    const struct generation *generation = test->test->declaration;
    struct declared_files files = {0};
    if (generation_is_needed(package->plan, test->test) && !generation->generator &&
        (!content_exists(generation->input) ||
         package_run_find_content(package, generation->input, &files.input)))
        take_files(package, test, files, error);
}

/* Tests in a row that have the same command come from one run, which writes them as files. */
static bool share_a_run(const struct test_run *first, const struct test_run *second)
{
    const struct generation *a = first->test->generation, *b = second->test->generation;
    return a && b && a->file && b->file && a->generator == b->generator &&
           strcmp(a->arguments ? a->arguments : "", b->arguments ? b->arguments : "") == 0;
}

static bool is_generated_by(const struct test_run *test, const struct program_run *generator)
{
    return generation_is_needed(generator->package->plan, test->test) &&
           test->test->declaration->generator == generator->program;
}

static void generate(void *worker, struct work *work, size_t index, struct error *error)
{
    struct program_run *generator = work->context;
    struct package_run *package = generator->package;
    struct test_run *test = &package->tests[index];
    if (!is_generated_by(test, generator) || (index > 0 && share_a_run(test - 1, test)))
        return;

    struct generator_run made;
    if (run_generator(worker, generator, test->test->declaration, &made, error)) {
        take_generated(package, test, &made, error);
        for (size_t i = index + 1; i < package->test_count && share_a_run(test, &package->tests[i]);
             i++)
            take_generated(package, &package->tests[i], &made, error);
        generator->attempts[index].result.was_killed = run_was_killed(&made.run);
    }
    generator_run_free(&made);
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
            test->has_input &= !test->test->generation;
            test->outdated_file = NULL;
            free(test->failure);
            test->failure = NULL;
        }
    }
}

const struct work_type work_generate = {
    .prepare = program_run_prepare, .run = generate, .finish = drop_late_inputs};

bool generation_try(struct worker *worker, const struct program_run *generator,
                    const struct generation *generation, struct bounds bounds,
                    struct buffer texts[2], bool *has_answer, struct error *error)
{
    struct request request = request_for(generator, generation);
    struct generator_run made;
    struct declared_files files;
    request.bounds.seconds = request.bounds.idle_seconds = bounds.seconds;
    request.bounds.output_bytes = bounds.output_bytes;
    bool ok = run_once(worker, generator, generation, request, generation->seed, &made, error);
    char *failure = ok ? find_generated(&made, generation, &files, error) : NULL;
    ok = ok && !failure && files.input.length <= bounds.output_bytes &&
         blob_load(files.input, &texts[0], error);
    *has_answer = ok && files.has_answer;
    ok = ok && (!files.has_answer || (files.answer.length <= bounds.output_bytes &&
                                      blob_load(files.answer, &texts[1], error)));
    free(failure);
    generator_run_free(&made);
    return ok;
}

bool generation_make(struct worker *worker, struct package_run *package,
                     const struct generation *generation, struct declared_files *files,
                     struct error *error)
{
    *files = (struct declared_files){0};
    bool ok = !generation->generator &&
              package_run_find_content(package, generation->input, &files->input);
    FOR_PROGRAMS (generator, package) {
        if (!generation->generator || generator->program != generation->generator ||
            generator->built.state != PROGRAM_READY)
            continue;
        struct generator_run made;
        ok = run_generator(worker, generator, generation, &made, error);
        char *failure = ok ? find_generated(&made, generation, files, error) : NULL;
        ok = ok && !failure && package_run_keep(package, files->input, &files->input, error) &&
             package_run_keep(package, files->answer, &files->answer, error);
        free(failure);
        generator_run_free(&made);
    }
    add_given_answer(package, generation, files);
    return ok;
}
