#include "run/evaluate/checker_result.h"

#include "base/array.h"
#include "base/words.h"
#include "run/runner.h"
#include "run/sandbox/file_bundle.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WHITESPACE " \t\r\n"

/* How much of a file is read for the number in it. */
enum { NUMBER_BYTES = 64 };

struct verdict_reader {
    struct checker_result *result;
    const struct run *run;
    double points;                      /* of the test */
    char errors[CHECKER_MESSAGE_BYTES]; /* the start of its standard error */
    char output[CHECKER_MESSAGE_BYTES]; /* the start of its standard output */
    struct error *error;
};

/* Reads the start of a file in the feedback folder.  Returns false, with "", if there is none. */
static bool read_feedback(const struct verdict_reader *self, const char *name, char *text,
                          size_t size)
{
    char path[64];
    struct blob file = {0};
    snprintf(path, sizeof path, FEEDBACK_FOLDER "/%s", name);
    bool exists = file_bundle_find(self->run->product, path, &file, self->error);
    blob_head(file, text, size, self->error);
    return exists;
}

static bool is_blank_text(const char *text)
{
    return !text[strspn(text, WHITESPACE)];
}

/* Takes the message from the first place that has one. */
static void read_message(struct verdict_reader *self)
{
    static const char *const files[] = {"judgeerror.txt", "judgemessage.txt", "teammessage.txt",
                                        "message"};
    struct checker_result *result = self->result;
    *result->message = '\0';
    for (size_t i = 0; i < COUNT_OF(files) && is_blank_text(result->message); i++)
        read_feedback(self, files[i], result->message, sizeof result->message);
    if (is_blank_text(result->message))
        stpcpy(result->message, is_blank_text(self->errors) ? self->output : self->errors);
}

static const char *last_line(const char *text)
{
    for (const char *end; (end = strchr(text, '\n')) && end[1];)
        text = end + 1;
    return text;
}

/* Writes the start of `text` as one line, with a single space for each run of whitespace. */
static void summarize(const char *text, char summary[CHECKER_SUMMARY_BYTES])
{
    enum { MOST_BYTES = 280 };
    size_t length = 0;
    text += strspn(text, WHITESPACE);
    while (!is_blank_text(text) && length < MOST_BYTES) {
        size_t spaces = strspn(text, WHITESPACE);
        if (spaces > 0)
            summary[length++] = ' ';
        else
            summary[length++] = *text++;
        text += spaces;
    }
    stpcpy(summary + length, is_blank_text(text) ? "" : "...");
}

/* Marks the checker as failed, and puts `how` before the summary. */
static void set_failure(struct checker_result *result, const char *how)
{
    char summary[CHECKER_SUMMARY_BYTES];
    snprintf(summary, sizeof summary, "%s%s%.290s", how, *result->summary ? ": " : "",
             result->summary);
    stpcpy(result->summary, summary);
    result->kind = CHECKER_FAILS;
}

static void set_score(struct checker_result *result, struct score score)
{
    result->score = score;
    result->kind = score.is_accepted ? CHECKER_ACCEPTS : CHECKER_REJECTS;
    if (!isfinite(score.amount) || score.amount < 0 ||
        (score.unit != SCORE_POINTS && score.amount > 1))
        set_failure(result, "its score is out of range");
}

/* Returns the number that `text` begins with; NAN if there is none, or `text` is NULL. */
static double number_at(const char *text)
{
    if (!text)
        return NAN;
    char *end;
    double number = strtod(text, &end);
    return end > text ? number : NAN;
}

/* Returns what follows the first `words` in `text`, or NULL. */
static const char *after_words(const char *text, const char *words)
{
    const char *found = strstr(text, words);
    return found ? found + strlen(words) : NULL;
}

/* Like after_words, but only where a line begins with them. */
static const char *after_line_start(const char *text, const char *words)
{
    for (const char *at = text; (at = strstr(at, words)); at++)
        if (at == text || at[-1] == '\n')
            return at + strlen(words);
    return NULL;
}

/* Returns the first positive quotient of the numbers on two lines in a row, or NAN. */
static double fraction_on_lines(const char *text)
{
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        double share = number_at(line) / number_at(end + 1);
        if (isfinite(share) && share > 0)
            return share;
    }
    return NAN;
}

/* Returns the text at the source's place, which may be in `file`; or NULL if there is none. */
static const char *find_text(const struct verdict_reader *self, const struct score_source *source,
                             char file[NUMBER_BYTES])
{
    if (source->place == SCORE_ON_STDERR)
        return after_line_start(self->errors, source->name);
    if (source->place == SCORE_ON_STDOUT)
        return self->output;
    return read_feedback(self, source->name, file, NUMBER_BYTES) ? file : NULL;
}

/* Returns NAN if `text` is NULL or does not hold a number of this kind. */
static double parse_number(const struct score_source *source, const char *text)
{
    if (!text || source->unit != UNIT_FRACTION)
        return number_at(text);
    if (source->place == SCORE_ON_STDOUT)
        return fraction_on_lines(text);
    return number_at(text) / number_at(after_words(text, "/"));
}

/* Turns the `number` that was found as `text` into a score. */
static struct score make_score(const struct verdict_reader *self, const struct score_source *source,
                               const char *text, double number)
{
    if (!isfinite(number) && source->missing == MISSING_IS_ZERO)
        number = 0;
    if (number > score_percent_threshold(source->unit))
        number /= 100;
    if (source->is_capped && number > 1)
        number = 1;
    if (source->must_be_whole &&
        (!text || number > self->points || text[strspn(text, "0123456789")] > '\n'))
        number = NAN;

    struct score score = {number, source->rounds_down ? SCORE_FLOORED_SHARE : SCORE_SHARE, false};
    double full = 1;
    bool is_full = number >= 1;
    if (source->unit == UNIT_POINTS) {
        score = (struct score){source->rounds_down ? floor(number) : number, SCORE_POINTS, false};
        full = self->points;
        is_full = score.amount >= full - 1e-9 && (score.amount > 0 || full > 0);
    }
    score.is_accepted = source->pass == PASS_ALWAYS || (source->pass == PASS_IF_FULL && is_full) ||
                        (source->pass == PASS_IF_EQUAL && score.amount == full);
    return score;
}

/* Whether the checker's exit status is one after which the source is looked at. */
static bool is_due(const struct verdict_reader *self, const struct score_source *source)
{
    bool accepts = self->result->kind == CHECKER_ACCEPTS;
    bool rejects = self->result->kind == CHECKER_REJECTS;
    switch (source->when) {
    case AFTER_POINTS_STATUS:
        return self->run->exit_info.number == TESTLIB_POINTS;
    case AFTER_ACCEPTING:
        return accepts;
    case AFTER_REJECTING:
        return rejects;
    case AFTER_ACCEPTING_OR_REJECTING:
        return accepts || rejects;
    default:
        return true;
    }
}

/* Returns true if the source has decided the result. */
static bool read_source(struct verdict_reader *self, const struct score_source *source)
{
    char file[NUMBER_BYTES];
    const char *text = find_text(self, source, file);
    double number = parse_number(source, text);
    bool has_number =
        isfinite(number) || (source->place == SCORE_ON_STDERR && isfinite(number_at(text)));
    if ((source->missing == MISSING_IS_IGNORED && !has_number) ||
        (source->missing == MISSING_FILE_IS_IGNORED && !text))
        return false;
    if (source->missing == MISSING_IS_ERROR && !text) {
        char how[NUMBER_BYTES];
        snprintf(how, sizeof how, "it wrote no %s", source->name);
        set_failure(self->result, how);
    } else {
        set_score(self->result, make_score(self, source, text, number));
    }
    return true;
}

/* For a rule that `is_strict`.  Returns false if the checker has broken it. */
static bool check_strictly(struct verdict_reader *self, const struct score_rule *rule)
{
    size_t scores = 0;
    char file[NUMBER_BYTES];
    for (const struct score_source *source = rule->sources; source->place != SCORE_NOWHERE;
         source++)
        scores += find_text(self, source, file) != NULL;
    if (scores > 0 && self->result->kind == CHECKER_REJECTS)
        set_failure(self->result, "it gave a score to an output that it rejected");
    else if (scores > 1 && self->result->kind == CHECKER_ACCEPTS)
        set_failure(self->result, "it wrote both a score and a multiplier");
    return self->result->kind != CHECKER_FAILS;
}

/* Returns what follows `words` if `text` begins with them, and otherwise NULL. */
static const char *after_start(const char *text, const char *words)
{
    return strncmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

/* Returns the part of a checker's standard error that Hydro takes as its message. */
static const char *message_of_hydro(const char *errors)
{
    const char *message = after_start(errors, TESTLIB_WRONG_WORDS);
    if (!message)
        message = after_start(errors, "wrong output format ");
    if (!message && after_start(errors, TESTLIB_PARTIAL_WORDS))
        message = after_words(errors, ")");
    if (!message && number_at(after_start(errors, TESTLIB_POINTS_WORDS)) == 1)
        message = after_words(errors + strlen(TESTLIB_POINTS_WORDS), " ");
    return message ? message : errors;
}

/* If `*text` begins with `word`, digits and ")", sets *number and moves past them. */
static bool take_operation(const char **text, const char *word, double *number)
{
    const char *digits = after_start(*text, word);
    size_t length = digits ? strspn(digits, "0123456789") : 0;
    if (length == 0 || digits[length] != ')')
        return false;
    *number = number_at(digits);
    *text = digits + length + 1;
    return true;
}

/* Hydro looks for the first line of a message that begins with "score(N)", which gives points, or
 * with "status(N)", where 1 means accepted.  More of these may follow it directly. */
static void read_operations(const char *message, struct score *score)
{
    bool has_found = false;
    while (*(message += strspn(message, WHITESPACE))) {
        double number;
        if (take_operation(&message, HYDRO_SCORE_WORD, &number)) {
            *score = (struct score){number, SCORE_POINTS, score->is_accepted};
            has_found = true;
        } else if (take_operation(&message, HYDRO_STATUS_WORD, &number)) {
            score->is_accepted = number == 1;
            has_found = true;
        } else if (has_found) {
            return;
        } else {
            message += strcspn(message, "\r\n");
        }
    }
}

/* For a rule that `reads_words`, as Hydro does. */
static void read_words(struct verdict_reader *self, const struct score_rule *rule)
{
    const char *errors = self->errors;
    if (is_blank_text(errors) && self->result->kind != CHECKER_ACCEPTS) {
        self->result->kind = CHECKER_FAILS;
        return;
    }
    if (self->result->kind == CHECKER_BLAMES_JURY)
        return;

    bool is_ok = after_start(errors, TESTLIB_OK_WORDS) != NULL;
    struct score score = {is_ok, SCORE_FLOORED_SHARE, is_ok};
    for (const struct score_source *source = rule->sources; source->place != SCORE_NOWHERE;
         source++) {
        const char *text = after_start(errors, source->name);
        if (text && !source->is_in_message)
            score = make_score(self, source, text, number_at(text));
    }
    read_operations(message_of_hydro(errors), &score);
    set_score(self->result, score);
}

static void read_score(struct verdict_reader *self, const struct score_rule *rule)
{
    if (rule->reads_words) {
        read_words(self, rule);
        return;
    }
    if (rule->is_strict && !check_strictly(self, rule))
        return;
    for (const struct score_source *source = rule->sources; source->place != SCORE_NOWHERE;
         source++)
        if (is_due(self, source) && read_source(self, source))
            return;
}

static void read_exit_status(struct checker_result *result, const struct protocol *protocol,
                             const struct exit_info *exit_info)
{
    char status[16];
    snprintf(status, sizeof status, "%d", exit_info->number);

    /* A failed assertion is a common way for a validator to reject. */
    bool has_aborted = exit_info->cause == CAUSE_SIGNAL && exit_info->number == SIGABRT;
    if (has_aborted && !protocol->rejects &&
        (protocol->reads == READS_INPUT || protocol->reads == READS_ANSWER))
        result->kind = CHECKER_REJECTS;
    else if (exit_info->cause != CAUSE_EXIT)
        result->kind = CHECKER_FAILS;
    else if (exit_info->number == protocol->accepts)
        result->kind = CHECKER_ACCEPTS;
    else if (protocol->blames_jury != 0 && exit_info->number == protocol->blames_jury)
        result->kind = CHECKER_BLAMES_JURY;
    else
        result->kind = !protocol->rejects || words_contain(protocol->rejects, status)
                           ? CHECKER_REJECTS
                           : CHECKER_FAILS;
    result->score = score_of_share(result->kind == CHECKER_ACCEPTS);
}

void checker_result_check_score(struct checker_result *result, const struct run *run,
                                enum score_check check, double points, struct error *error)
{
    if (check == SCORE_IS_UNCHECKED || result->kind == CHECKER_FAILS)
        return;
    const struct verdict_reader self = {.run = run, .error = error};
    char text[EXIT_TEXT_BYTES];
    bool has_points = read_feedback(&self, "score.txt", text, NUMBER_BYTES);
    bool has_share = read_feedback(&self, "score_multiplier.txt", text, NUMBER_BYTES);
    if (check == SCORE_IS_FORBIDDEN && (has_points || has_share)) {
        set_failure(result, "it gave a score where the package takes none");
    } else if (check == SCORE_IS_REQUIRED && !has_points && result->kind == CHECKER_ACCEPTS) {
        set_failure(result, "it wrote no score.txt, which a test without a maximum needs");
    } else if (check == SCORE_IS_BOUNDED && has_points &&
               result->score.amount > points + SCORE_TOLERANCE) {
        snprintf(text, sizeof text, "it gave %.10g points to a test that is worth %.10g",
                 result->score.amount, points);
        set_failure(result, text);
    }
    if (result->kind == CHECKER_FAILS)
        result->score = score_of_share(0);
}

void checker_result_read(struct checker_result *result, const struct protocol *protocol,
                         const struct run *run, double points, struct error *error)
{
    struct verdict_reader self = {.result = result, .run = run, .points = points, .error = error};
    blob_head(run->errors, self.errors, sizeof self.errors, error);
    blob_head(run->output, self.output, sizeof self.output, error);
    read_message(&self);

    /* The last line of a Python traceback says the most. */
    const char *traceback = strstr(result->message, "Traceback (most recent call last)");
    result->has_crashed = run->exit_info.cause != CAUSE_EXIT || traceback;
    summarize(traceback ? last_line(traceback) : result->message, result->summary);

    read_exit_status(result, protocol, &run->exit_info);
    bool has_bad_status = result->kind == CHECKER_FAILS;
    if (run->exit_info.cause == CAUSE_EXIT)
        read_score(&self, &score_rules[protocol->points]);

    char text[EXIT_TEXT_BYTES];
    if (result->kind == CHECKER_FAILS && (has_bad_status || !*result->summary))
        set_failure(result, run_text(run, text));
    else if (!*result->summary && result->kind != CHECKER_ACCEPTS)
        stpcpy(result->summary, run_text(run, text));
    if (result->kind == CHECKER_FAILS || result->kind == CHECKER_BLAMES_JURY)
        result->score = score_of_share(0);
}
