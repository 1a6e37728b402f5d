/* Learns what a package's checker can say about its stored answers. */
#include "engine/jury/answer_checks.h"

#include "base/array.h"
#include "base/bytes.h"
#include "engine/jury/chores.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How far from its start or end an answer is searched for a number. */
enum { SEARCHED_BYTES = 4096 };

/* Stores a copy of the answer in which `text` replaces `length` bytes from `start` on. */
static bool replace_part(struct docket *docket, struct blob answer, uint64_t start, uint64_t length,
                         const char *text, struct blob *changed, struct error *error)
{
    struct blob before = blob_part(answer, 0, start);
    struct blob after = blob_part(answer, start + length, answer.length - start - length);
    struct sink out = store_begin(docket->store, changed);
    bool ok = stream_pour(blob_open(before, error), out, error) && sink_put(out, text, error) &&
              stream_pour(blob_open(after, error), out, error);
    store_end(docket->store, changed);
    return ok;
}

/* Returns false if there is no digit near the answer's end. */
static bool change_last_digit(struct docket *docket, struct blob answer, struct blob *changed,
                              struct error *error)
{
    char tail[SEARCHED_BYTES];
    uint64_t start = answer.length < sizeof tail ? 0 : answer.length - (sizeof tail - 1);
    size_t end = (size_t)(answer.length - start);
    blob_head(blob_part(answer, start, end), tail, sizeof tail, error);
    while (!error_is_set(error) && end > 0 && !is_digit(tail[end - 1]))
        end--;
    if (end == 0 || error_is_set(error))
        return false;
    char digit[] = {(char)(tail[end - 1] + (tail[end - 1] <= '1' ? 1 : -1)), '\0'};
    return replace_part(docket, answer, start + end - 1, 1, digit, changed, error);
}

static bool has_accepted_solution(const struct docket *docket)
{
    FOR_ACTORS (actor, docket)
        if (actor->is_accepted && actor->state != ACTOR_LACKING)
            return true;
    return false;
}

/* A checker that only compares accepts any answer as itself.  So without a solution, its verdict
 * counts only if it rejects a changed answer in the same place. */
static void check_answer(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct docket *docket = chore->context;
    struct trial *trial = &docket->trials[index];
    if (!trial->has_input || !trial->has_answer || !trial->test->answer || trial->problem ||
        !trial->checker || trial->checker->state != ACTOR_READY)
        return;
    struct question question = {&trial->rules, trial->points, trial->input,
                                trial->answer, trial->answer, {0}};
    call_checker(worker, trial->checker, &question, &trial->as_output, NULL, error);
    if (trial->as_output.is_runaway)
        chore_cut(chore, index + 1);
    if (trial->as_output.verdict != RUN_AC || has_accepted_solution(docket) ||
        !change_last_digit(docket, trial->answer, &question.answer, error))
        return;
    struct attempt changed = {0};
    question.output = question.answer;
    call_checker(worker, trial->checker, &question, &changed, NULL, error);
    trial->stands_alone = changed.is_made && (changed.verdict == RUN_WA || changed.blames_jury);
    attempt_free(&changed);
}

static void finish_checking(struct chore *chore, struct error *error)
{
    (void)error;
    struct docket *docket = chore->context;
    for (size_t i = chore->end; i < docket->count; i++)
        attempt_free(&docket->trials[i].as_output);
}

const struct chore_type chore_checking_answers = {.step = check_answer, .finish = finish_checking};

/* An output that the checker has accepted, to be tried with other answers. */
struct experiment {
    struct worker *worker;
    const struct actor *checker;
    const struct question *question;
    struct error *error;
};

/* Whether the checker no longer accepts the output once a part of the answer is replaced. */
static bool notices(const struct experiment *self, uint64_t start, uint64_t length,
                    const char *text)
{
    struct question question = *self->question;
    struct attempt attempt = {0};
    if (replace_part(self->checker->docket, self->question->answer, start, length, text,
                     &question.answer, self->error))
        call_checker(self->worker, self->checker, &question, &attempt, NULL, self->error);
    bool is_rejected = attempt.verdict != RUN_AC;
    attempt_free(&attempt);
    return is_rejected;
}

/* The least change is 1 added to, or taken from, its first number.  If it has none, that is its
 * removal. */
static bool notices_least_change(const struct experiment *self)
{
    enum { MOST_DIGITS = 18 };
    struct blob answer = self->question->answer;
    char head[SEARCHED_BYTES], text[32];
    size_t start = strcspn(blob_head(answer, head, sizeof head, self->error), "0123456789");
    size_t length = strspn(head + start, "0123456789");
    if (length == 0)
        return answer.length > 0 && notices(self, 0, answer.length, "");
    if (length > MOST_DIGITS) {
        start += length - MOST_DIGITS;
        length = MOST_DIGITS;
    }
    int64_t number = strtoll(head + start, NULL, 10);
    for (int step = 1; step >= -1; step -= 2) {
        snprintf(text, sizeof text, "%" PRId64, number + step);
        if (notices(self, start, length, text))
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
        if (notices(self, 0, self->question->answer.length, replacements[i]))
            return true;
    return false;
}

bool answer_stays_unchecked(struct worker *worker, const struct actor *checker,
                            const struct question *question, struct error *error)
{
    struct experiment self = {worker, checker, question, error};
    return protocol_takes_answer(checker->program->protocol) && !notices_least_change(&self) &&
           reads_answer(&self);
}
