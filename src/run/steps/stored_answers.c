#include "run/steps/stored_answers.h"

#include "base/array.h"
#include "base/bytes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* How far from its start or end an answer is searched for a number. */
enum { SEARCHED_BYTES = 4096 };

/* A change to an answer: `text` replaces `length` bytes from `start` on. */
struct edit {
    uint64_t start, length;
    const char *text;
};

/* Stores an edited copy of `answer` as `changed`. */
static bool apply_edit(struct package_run *package, struct blob answer, struct edit edit,
                       struct blob *changed, struct error *error)
{
    uint64_t end = edit.start + edit.length;
    struct blob_writer writer = {.store = package_files_store(&package->files)};
    struct sink out = blob_writer_sink(&writer);
    bool ok = stream_pour(blob_open(blob_part(answer, 0, edit.start)), out, error) &&
              sink_put(out, edit.text, error) &&
              stream_pour(blob_open(blob_part(answer, end, answer.length - end)), out, error);
    *changed = blob_finish(&writer);
    return ok;
}

/* Returns false if there is no digit near the answer's end. */
static bool change_last_digit(struct package_run *package, struct blob answer, struct blob *changed,
                              struct error *error)
{
    char tail[SEARCHED_BYTES];
    uint64_t start = answer.length < sizeof tail ? 0 : answer.length - (sizeof tail - 1);
    size_t end = (size_t)(answer.length - start);
    if (!blob_read(answer, start, tail, end, error))
        return false;
    while (end > 0 && !is_digit(tail[end - 1]))
        end--;
    if (end == 0)
        return false;
    char digit[] = {(char)(tail[end - 1] + (tail[end - 1] <= '1' ? 1 : -1)), '\0'};
    return apply_edit(package, answer, (struct edit){start + end - 1, 1, digit}, changed, error);
}

static bool has_accepted_solution(const struct package_run *package)
{
    FOR_PROGRAMS (run, package)
        if (run->gives_answers && run->built.state != PROGRAM_UNAVAILABLE)
            return true;
    return false;
}

static void check_answer(void *worker, struct work *work, size_t index, struct error *error)
{
    struct package_run *package = work->context;
    struct test_run *test = &package->tests[index];
    const struct testcase *testcase = &test->testcase;
    if (!test->has_input || !testcase->has_answer || !test->test->answer || testcase->problem ||
        testcase->interactor || testcase->passes || !testcase->checker ||
        testcase->checker->state != PROGRAM_READY)
        return;
    test->as_output =
        call_checker(worker, testcase,
                     (struct checked_output){testcase->answer, testcase->answer, NULL, 0}, error);
    if (test->as_output.was_killed)
        work_stop_at(work, index + 1);

    /* A checker that only compares accepts any answer as its own output.  So without a solution,
     * its verdict counts only if it rejects a changed answer that is given in both places. */
    struct blob changed;
    if (test->as_output.verdict != RUN_AC || has_accepted_solution(package) ||
        !change_last_digit(package, testcase->answer, &changed, error))
        return;
    struct run_result result =
        call_checker(worker, testcase, (struct checked_output){changed, changed, NULL, 0}, error);
    test->checker_proves_answer =
        result.was_run && (result.verdict == RUN_WA || result.blames_jury);
    run_result_clear(&result);
}

/* What another thread has found after the checker was stopped does not count. */
static void drop_late_results(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    for (size_t i = work->end; i < package->test_count; i++)
        run_result_clear(&package->tests[i].as_output);
}

const struct work_type work_check_stored_answers = {.run = check_answer,
                                                    .finish = drop_late_results};

/* An output that the checker has accepted, to be tried with other answers. */
struct experiment {
    struct worker *worker;
    struct package_run *package;
    const struct testcase *testcase;
    struct checked_output checked;
    struct error *error;
};

/* Whether the checker no longer accepts the output once the answer is edited. */
static bool notices(const struct experiment *self, struct edit edit)
{
    struct checked_output checked = self->checked;
    if (!apply_edit(self->package, self->checked.answer, edit, &checked.answer, self->error))
        return false;
    struct run_result result = call_checker(self->worker, self->testcase, checked, self->error);
    bool is_rejected = result.verdict != RUN_AC;
    run_result_clear(&result);
    return is_rejected;
}

/* The smallest change adds or subtracts 1 from the answer's first number.  An answer without a
 * number is made empty instead. */
static bool notices_smallest_change(const struct experiment *self)
{
    enum { MOST_DIGITS = 18 };
    struct blob answer = self->checked.answer;
    char head[SEARCHED_BYTES], text[32];
    size_t start = strcspn(blob_head(answer, head, sizeof head, self->error), "0123456789");
    size_t length = strspn(head + start, "0123456789");
    if (length == 0)
        return answer.length > 0 && notices(self, (struct edit){0, answer.length, ""});
    if (length > MOST_DIGITS) {
        start += length - MOST_DIGITS;
        length = MOST_DIGITS;
    }
    int64_t number = strtoll(head + start, NULL, 10);
    for (int step = 1; step >= -1; step -= 2) {
        snprintf(text, sizeof text, "%" PRId64, number + step);
        if (notices(self, (struct edit){start, length, text}))
            return true;
    }
    return false;
}

static bool reads_answer(const struct experiment *self)
{
    static const char *const replacements[] = {"This is no answer\n",
                                               "999999999 999999999 999999999\n",
                                               "-999999999 -999999999 -999999999\n"};
    for (size_t i = 0; i < COUNT_OF(replacements); i++)
        if (notices(self, (struct edit){0, self->checked.answer.length, replacements[i]}))
            return true;
    return false;
}

bool checker_misses_wrong_answer(struct worker *worker, struct package_run *package,
                                 const struct testcase *testcase, struct checked_output checked,
                                 struct error *error)
{
    struct experiment self = {worker, package, testcase, checked, error};
    return protocol_takes_answer(testcase->checker->resolved.program->protocol) &&
           !notices_smallest_change(&self) && reads_answer(&self);
}
