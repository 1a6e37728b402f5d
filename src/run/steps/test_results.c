#include "run/steps/test_results.h"

#include "run/steps/attempt.h"

#include <string.h>

struct test_judge {
    struct package_run *package;
    bool answers_are_outputs; /* see are_answers_outputs */
    struct error *error;
};

/* The texts must last as long as the package's result. */
static struct test_result fault_result(enum fault_kind fault, const char *file, const char *message)
{
    return (struct test_result){.fault = fault, .file = file, .message = message};
}

/* Returns the first accepted solution that got one of `verdicts` on test `index`, or NULL. */
static const struct program_run *find_solution(const struct package_run *package, size_t index,
                                               unsigned verdicts)
{
    FOR_PROGRAMS (run, package) {
        const struct run_result *result =
            run->gives_answers ? program_run_result(run, index) : NULL;
        if (result && (verdicts >> result->verdict & 1) && !program_run_lacked_pypy(run, index))
            return run;
    }
    return NULL;
}

/* Some packages do not store outputs as answers, but hints for the checker or placeholders.  That
 * is assumed if the checker rejects every answer but the samples', and they are all the same or
 * differ in length from the accepted solutions' outputs.  Without a solution, it is assumed if
 * there are too many of them for chance. */
static bool are_answers_outputs(const struct package_run *package, struct error *error)
{
    enum { TOO_MANY_FOR_CHANCE = 3 };
    if (package->package->answers_are_not_outputs)
        return false;
    const struct test_run *first = NULL;
    size_t rejected = 0;
    bool has_solution = false, differ_in_length = false, are_all_empty = true, are_all_same = true;
    for (size_t i = 0; i < package->test_count; i++) {
        const struct test_run *test = &package->tests[i];
        if (!test->as_output.was_run || scheme_case(&package->scheme, i)->is_sample)
            continue;
        if (test->as_output.verdict == RUN_AC)
            return true;
        const struct program_run *right = find_solution(package, i, MAY_PASS);
        uint64_t tokens = count_tokens(test->testcase.answer, error);
        if (!first)
            first = test;
        rejected++;
        has_solution |= right != NULL;
        differ_in_length |= right && right->attempts[i].tokens != tokens;
        are_all_empty &= tokens == 0;
        are_all_same =
            are_all_same && blobs_are_same(first->testcase.answer, test->testcase.answer, error);
    }
    return rejected == 0 || !(differ_in_length || are_all_empty || (are_all_same && rejected > 1) ||
                              (!has_solution && rejected >= TOO_MANY_FOR_CHANCE));
}

static struct test_result judge_input(struct package_run *package, size_t index)
{
    const struct test_run *test = &package->tests[index];
    if (test->failure)
        return fault_result(FAULT_PROGRAM, test->name,
                            package_run_format(package, "%s", test->failure));
    if (test->outdated_file)
        return fault_result(
            FAULT_OUTDATED, test->outdated_file,
            test->outdated_has_crlf
                ? "it has CRLF line ends, and differs from what generators.yaml declares"
                : "it differs from what generators.yaml declares");
    bool is_checked = false;
    FOR_PROGRAMS (run, package) {
        const struct run_result *result =
            run->program->role == PROGRAM_VALIDATOR ? program_run_result(run, index) : NULL;
        if (result && result->verdict != RUN_AC)
            return fault_result(result->verdict == RUN_WA ? FAULT_INVALID : FAULT_PROGRAM,
                                test->name, package_run_format(package, "%s", result->message));
        is_checked |= result != NULL;
    }
    return (struct test_result){.is_checked = is_checked};
}

/* Returns the fault that an answer validator has found, or none. */
static struct test_result judge_answer_format(struct package_run *package, size_t index)
{
    const struct test_run *test = &package->tests[index];
    const char *file =
        test->test->answer ? member_shown_name(test->test->answer) : test->test->absent_answer;
    FOR_PROGRAMS (run, package) {
        const struct run_result *result =
            run->program->role == PROGRAM_ANSWER_VALIDATOR ? program_run_result(run, index) : NULL;
        if (result && result->verdict != RUN_AC)
            return fault_result(result->verdict == RUN_WA ? FAULT_INVALID : FAULT_PROGRAM,
                                file ? file : test->name,
                                package_run_format(package, "%s", result->message));
    }
    return (struct test_result){0};
}

/* For a test on which no accepted solution agrees with the answer.  `result` is that of `solution`.
 */
static struct test_result mismatch_result(struct package_run *package, const struct test_run *test,
                                          const struct program_run *solution,
                                          const struct run_result *result)
{
    const char *name = solution->program->name;
    const struct difference *found = result->difference;
    char text[DIFFERENCE_TEXT_BYTES];
    if (!test->test->answer || test->has_made_answer)
        return fault_result(
            FAULT_PROGRAM, test->name,
            package_run_format(package, "the accepted solution %s is wrong: %s", name,
                               found ? difference_text(found, test->testcase.problem, text)
                                     : result->message));

    const char *file = member_shown_name(test->test->answer);
    if (!found)
        return fault_result(FAULT_MISMATCH, file,
                            package_run_format(package,
                                               "no accepted solution agrees with it; of %s, %s",
                                               name, result->message ? result->message : ""));

    /* The solution was compared with the answer, but it is the answer that is reported as wrong. */
    struct difference *reversed = arena_take(&package->result->memory, sizeof *reversed);
    *reversed = (struct difference){found->right_line,   found->line,  found->has_right,
                                    found->has_archived, found->right, found->archived};
    struct test_result mismatch = fault_result(
        FAULT_MISMATCH, file,
        package_run_format(package, "%s, by %s", difference_text(reversed, NULL, text), name));
    mismatch.difference = reversed;
    return mismatch;
}

/* For an answer that no solution contradicts.  It still fails if the checker rejects it. */
static struct test_result judge_as_output(const struct test_judge *self,
                                          const struct test_run *test, bool is_checked)
{
    const struct run_result *result = &test->as_output;
    if (!result->was_run || result->verdict == RUN_AC || !self->answers_are_outputs)
        return (struct test_result){.is_checked = is_checked};
    bool has_checker_failed = result->verdict == RUN_JE && !result->blames_jury;
    return fault_result(
        has_checker_failed ? FAULT_PROGRAM : FAULT_MISMATCH, member_shown_name(test->test->answer),
        package_run_format(self->package, "%s, when this answer is given as an output",
                           result->message));
}

static struct test_result judge_answer(const struct test_judge *self, size_t index)
{
    struct package_run *package = self->package;
    const struct test_run *test = &package->tests[index];
    struct test_result format = judge_answer_format(package, index);
    if (format.fault != FAULT_NONE)
        return format;
    const struct program_run *right = find_solution(package, index, MAY_PASS);
    if (right && !self->answers_are_outputs && right->attempts[index].leaves_answer_unchecked) {
        package_run_warn(package, "unchecked", member_shown_name(test->test->answer),
                         "not checked: the checker reads this answer, which is a hint and not an "
                         "output, and would not notice if it were wrong");
        return (struct test_result){.has_warning = true};
    }
    if (test->replaces_wrong_answer)
        package_run_warn(package, "archived", test->name,
                         "its stored answer disagrees with --jury, whose answer is written");
    if (right)
        return judge_as_output(self, test, true);

    const struct program_run *solution = find_solution(package, index, 1U << RUN_WA | 1U << RUN_JE);
    if (solution) {
        const struct run_result *result = &solution->attempts[index].result;
        if (result->verdict == RUN_JE && !result->blames_jury)
            return fault_result(FAULT_PROGRAM, test->name,
                                package_run_format(package, "%s", result->message));
        return mismatch_result(package, test, solution, result);
    }
    solution = find_solution(package, index, MAY_FAIL);
    if (solution)
        return fault_result(
            FAULT_PROGRAM, test->name,
            package_run_format(package, "every accepted solution fails on it; %s: %s",
                               solution->program->name, solution->attempts[index].result.message));

    const struct problem *solver = test->testcase.problem;
    if (!test->test->is_answer_due && !test->wants_answer && !solver &&
        plan_wants(package->plan, PRODUCT_CHECKED_ANSWERS) &&
        plan_lacks_answer(package->plan, package->package, test->test))
        return fault_result(FAULT_NO_ANSWER, test->name,
                            "no answer for this input, and its judge needs one");
    return judge_as_output(self, test,
                           test->checker_proves_answer || (solver && test->has_made_answer));
}

/* `hex` is the SHA-256 that the package lists for `made`, or NULL. */
static bool breaks_digest(struct blob made, const char *hex, struct error *error)
{
    struct sha256 hash;
    sha256_start(&hash);
    if (!hex || !blob_hash(made, &hash, error))
        return false;
    char found[DIGEST_HEX_BYTES];
    struct digest digest = sha256_finish(&hash);
    digest_hex(&digest, found);
    return strcmp(found, hex) != 0;
}

/* Returns the name of a file that was made for the test and has the wrong digest, or NULL. */
static const char *find_broken_digest(const struct test_run *test, struct error *error)
{
    const struct generation *generation = test->test->generation;
    if (!generation)
        return NULL;
    if (test->has_input && breaks_digest(test->testcase.input, generation->digests[0], error))
        return test->name;
    if (test->has_made_answer &&
        breaks_digest(test->testcase.answer, generation->digests[1], error))
        return test->test->absent_answer ? test->test->absent_answer : test->name;
    return NULL;
}

static struct test_result judge_test(const struct test_judge *self, size_t index)
{
    const struct plan *plan = self->package->plan;
    const struct test_run *test = &self->package->tests[index];
    struct test_result result = judge_input(self->package, index);
    bool only_validates =
        plan_wants(plan, PRODUCT_VALIDITY) && !plan_wants(plan, PRODUCT_CHECKED_ANSWERS);
    if (result.fault == FAULT_NONE && !only_validates)
        result = judge_answer(self, index);
    const char *broken = result.fault == FAULT_NONE ? find_broken_digest(test, self->error) : NULL;
    if (broken)
        result =
            fault_result(FAULT_CHECKSUM, broken,
                         "the generated file does not have the SHA-256 that the package lists");
    result.explains_gap = test->wants_answer && result.fault != FAULT_NONE;
    return result;
}

/* Copies `made` to the store that outlasts the package, unless `is_kept` says that it has been. */
static void keep_once(const struct test_judge *self, struct blob made, struct blob *kept,
                      bool *is_kept)
{
    if (!*is_kept)
        *is_kept = store_add(self->package->context->store, blob_open(made), kept, self->error);
}

/* Keeps what was made for test `index`, in `kept`.  For a test with a `fault`, that can only be the
 * answer that corrects it. */
static void keep_made_files(const struct test_judge *self, size_t index, enum fault_kind fault,
                            struct test_result *kept)
{
    const struct package_run *package = self->package;
    const struct test_run *test = &package->tests[index];
    const struct program_run *solution = find_solution(package, index, ~0U);
    if (fault == FAULT_MISMATCH && plan_wants(package->plan, PRODUCT_CORRECTED_ANSWERS) &&
        solution && solution->attempts[index].has_output)
        keep_once(self, solution->attempts[index].output, &kept->answer, &kept->has_answer);
    if (fault != FAULT_NONE)
        return;

    const struct generation *generation = test->test->generation;
    bool is_generated = generation && test->has_input;
    if (is_generated)
        keep_once(self, test->testcase.input, &kept->input, &kept->has_input);
    if ((test->has_made_answer && plan_makes_answer(package->plan, package->package, test->test)) ||
        (test->has_input && test->has_declared_answer))
        keep_once(self, test->testcase.answer, &kept->answer, &kept->has_answer);
}

/* A test that is listed under several sets of rules has passed only if it has under all of them.
 * `is_first` says that this is the first. */
static void merge_result(struct test_result *merged, struct test_result result, bool is_first)
{
    if (merged->fault != FAULT_NONE)
        return;
    result.is_checked &= is_first || merged->is_checked;
    result.has_input = merged->has_input;
    result.input = merged->input;
    result.has_answer = merged->has_answer;
    result.answer = merged->answer;
    *merged = result;
}

/* Whether the program is an accepted solution without which answers have been made. */
static bool has_only_lost_its_vote(const struct program_run *run)
{
    const struct package_run *package = run->package;
    bool has_maker = false;
    for (size_t i = 0; i < package->test_count; i++)
        has_maker |= package->tests[i].maker != NULL;
    return run->gives_answers && has_maker && plan_wants(package->plan, PRODUCTS_TO_WRITE);
}

/* A message has one line, so this joins the compiler's lines up to its first error. */
static void warn_of_broken_program(const struct program_run *run)
{
    char *text = xstrdup(run->built.resolved.problem);
    const char *first_error = strstr(text, "rror");
    for (char *end = text; (end = strchr(end, '\n'));)
        *end = first_error && end > first_error ? '\0' : ' ';
    package_run_warn(run->package, has_only_lost_its_vote(run) ? "lacking" : NULL,
                     run->program->name, "this %s %s: %s", program_role_name(run->program->role),
                     run->built.build ? "does not build" : "cannot be run", text);
    free(text);
}

static void warn_of_program(const struct program_run *run)
{
    struct package_run *package = run->package;
    const char *name = run->program->name;
    if (run->built.state == PROGRAM_UNAVAILABLE)
        package_run_warn(package, "lacking", name, "not run: %s", run->built.resolved.problem);
    bool is_reported_as_solution = run->result != NULL;
    if (run->built.state == PROGRAM_BROKEN && !is_reported_as_solution)
        warn_of_broken_program(run);
    for (size_t i = 0; !is_reported_as_solution && i < package->test_count; i++) {
        if (program_run_lacked_pypy(run, i)) {
            package_run_warn(package, "unchecked", name, "not checked: " TIMEOUT_WITHOUT_PYPY);
            return;
        }
    }
    if (run->is_outvoted && !is_reported_as_solution)
        package_run_warn(
            package, "outvoted", name,
            "this accepted solution fails where another agrees with the answer; see audit --run");
    if (run->end < package->test_count && !run->result)
        package_run_warn(package, "given-up", name,
                         "not run on the tests after %s, since it does not end in time",
                         package->tests[run->end - 1].name);
}

void test_results_fill(struct package_run *package, struct error *error)
{
    const struct plan *plan = package->plan;
    struct test_judge self = {package, are_answers_outputs(package, error), error};
    struct span tests = package->package->tests;
    bool keeps_files = plan_wants(plan, PRODUCTS_TO_WRITE) && !plan->submissions;
    bool *is_seen = xcalloc(tests.end - tests.first, sizeof *is_seen);
    for (size_t i = 0; i < package->test_count; i++) {
        size_t number = (size_t)(package->tests[i].test - dataset_test(plan->dataset, 0));
        struct test_result *merged = &package->context->results->tests[number];
        struct test_result result = judge_test(&self, i);
        if (keeps_files)
            keep_made_files(&self, i, result.fault, merged);
        merge_result(merged, result, !is_seen[number - tests.first]);
        is_seen[number - tests.first] = true;
    }
    free(is_seen);

    FOR_PROGRAMS (run, package) {
        if (!run->program->is_submission)
            warn_of_program(run);
        for (size_t i = 0; i < run->warnings.count; i++)
            vector_add(&package->result->warnings,
                       (const struct package_warning *)run->warnings.items + i,
                       sizeof(struct package_warning));
    }
    if (package->short_stack_kib > 0)
        package_run_warn(package, "stack", NULL,
                         "a program crashed with its stack limited to %g MiB, less than a judge "
                         "would give it; raise the hard limit (ulimit -Hs) and try again",
                         (double)package->short_stack_kib / 1024);
}
