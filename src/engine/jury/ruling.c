#include "engine/jury/ruling.h"

#include "base/array.h"
#include "base/words.h"
#include "run/sandbox/file_bundle.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    struct decision *decision;
    const struct run *run;
    double points;
    char errors[SAYING_BYTES], output[SAYING_BYTES]; /* the starts of what it wrote */
    struct error *error;
};

static bool read_feedback(const struct reader *self, const char *name, char *text, size_t size)
{
    char path[64];
    struct blob file = {0};
    snprintf(path, sizeof path, FEEDBACK_FOLDER "/%s", name);
    bool is_there = file_bundle_find(self->run->product, path, &file, self->error);
    blob_head(file, text, size, self->error);
    return is_there;
}

static bool is_blank_text(const char *text)
{
    return !text[strspn(text, " \t\r\n")];
}

/* A message is cut to one line.  Of Python's traceback, the end says most. */
static void find_words(struct reader *self)
{
    static const char *const files[] = {"judgeerror.txt", "judgemessage.txt", "teammessage.txt",
                                        "message"};
    enum { GIST_BYTES = 280 };
    struct decision *decision = self->decision;
    for (size_t i = 0; i < COUNT_OF(files) && is_blank_text(decision->saying); i++)
        read_feedback(self, files[i], decision->saying, sizeof decision->saying);
    if (is_blank_text(decision->saying))
        stpcpy(decision->saying, is_blank_text(self->errors) ? self->output : self->errors);
    const char *at = decision->saying, *traceback = strstr(at, "Traceback (most recent call last)");
    decision->has_crashed = self->run->exit_info.cause != CAUSE_EXIT || traceback;
    for (const char *next = traceback; next && (next = strchr(next, '\n')) && *++next;)
        at = next;
    size_t length = 0;
    for (at += strspn(at, " \t\r\n"); !is_blank_text(at) && length < GIST_BYTES; length++) {
        size_t blanks = strspn(at, " \t\r\n");
        decision->words[length] = (char)(blanks > 0 ? ' ' : *at);
        at += blanks > 0 ? blanks : 1;
    }
    stpcpy(decision->words + length, is_blank_text(at) ? "" : "...");
}

static void break_down(struct decision *decision, const char *how)
{
    char words[RULING_WORDS_BYTES];
    snprintf(words, sizeof words, "%s%s%.290s", how, *decision->words ? ": " : "", decision->words);
    stpcpy(decision->words, words);
    decision->kind = DECISION_BROKEN;
}

static void award(struct reader *self, struct score score)
{
    self->decision->score = score;
    self->decision->kind = score.is_accepted ? DECISION_ACCEPTS : DECISION_REJECTS;
    if (!isfinite(score.amount) || score.amount < 0 ||
        (score.unit != SCORE_POINTS && score.amount > 1))
        break_down(self->decision, "its score is out of range");
}

static void award_points(struct reader *self, double points)
{
    award(self, (struct score){points, SCORE_POINTS,
                               points >= self->points - 1e-9 && (points > 0 || self->points > 0)});
}

/* NAN if the text does not begin with one. */
static double number_at(const char *text)
{
    char *end;
    double number = text ? strtod(text, &end) : NAN;
    return text && end > text ? number : NAN;
}

/* What follows these words, where a line begins with them; or NULL. */
static const char *after_words(const char *text, const char *words)
{
    for (const char *at = text; (at = strstr(at, words)); at++)
        if (at == text || at[-1] == '\n')
            return at + strlen(words);
    return NULL;
}

static double share_of_number(double number)
{
    return number > 1 ? number / 100 : number;
}

/* A message may also hold "score(N)" or "status(N)", where 1 is for acceptance. */
static void read_hydro(struct reader *self)
{
    const char *errors = self->errors, *stated = strstr(errors, "score("),
               *status = strstr(errors, "status(");
    if (is_blank_text(errors) && self->decision->kind != DECISION_ACCEPTS) {
        self->decision->kind = DECISION_BROKEN;
        return;
    }
    bool has_points = strncmp(errors, "points ", 7) == 0,
         is_partial = strncmp(errors, "partially correct (", 19) == 0;
    double share = has_points || is_partial
                       ? share_of_number(number_at(errors + (has_points ? 7 : 19)))
                       : strncmp(errors, "ok ", 3) == 0;
    struct score score = {isfinite(share) ? share : 0, SCORE_FLOORED_SHARE,
                          share == 1 && !is_partial};
    if (stated && isfinite(number_at(stated + strlen("score("))))
        score =
            (struct score){number_at(stated + strlen("score(")), SCORE_POINTS, score.is_accepted};
    if (status && isfinite(number_at(status + strlen("status("))))
        score.is_accepted = number_at(status + strlen("status(")) == 1;
    if (self->decision->kind != DECISION_BLAMES_JURY)
        award(self, score);
}

static void read_testlib(struct reader *self, enum points_way way)
{
    const char *partial = way == POINTS_SHARE || way == POINTS_ABSOLUTE || way == POINTS_PERCENT
                              ? after_words(self->errors, "partially correct (")
                              : NULL;
    /* Such a checker exits with the number itself, which may be any of the usual statuses. */
    if (partial)
        award(self, score_of_share(fmin(1, number_at(partial) / 100)));
    if (partial || self->run->exit_info.number != TESTLIB_POINTS)
        return;
    const char *text = after_words(self->errors, way == POINTS_COCI ? "partial " : "points ");
    double number = number_at(text);
    if (!isfinite(number) && self->decision->kind == DECISION_REJECTS)
        return;
    if (way == POINTS_COCI)
        award(self,
              (struct score){
                  number / number_at(text && strchr(text, '/') ? strchr(text, '/') + 1 : NULL),
                  SCORE_SHARE, true});
    else if (way == POINTS_DMOJ)
        award(self,
              (struct score){
                  number <= self->points && text[strspn(text, "0123456789")] <= '\n' ? number : NAN,
                  SCORE_POINTS, true});
    else if (way == POINTS_ABSOLUTE)
        award_points(self, number);
    else
        award(self, score_of_share(way == POINTS_PERCENT ? number / 100 : share_of_number(number)));
}

static void read_peg(struct reader *self)
{
    for (const char *line = self->output, *next; (next = strchr(line, '\n')); line = next + 1) {
        double share = number_at(line) / number_at(next + 1);
        if (isfinite(share) && share > 0) {
            award(self, (struct score){share, SCORE_SHARE, true});
            return;
        }
    }
}

static void read_kattis(struct reader *self, enum points_way way)
{
    char score[64], multiplier[64];
    bool has_score = read_feedback(self, "score.txt", score, sizeof score),
         is_accepted = self->decision->kind == DECISION_ACCEPTS,
         has_multiplier = way == POINTS_KATTIS_2025 && read_feedback(self, "score_multiplier.txt",
                                                                     multiplier, sizeof multiplier);
    if (way == POINTS_ON_REJECTION && !is_accepted && isfinite(number_at(score)))
        award(self, (struct score){number_at(score), SCORE_POINTS, false});
    else if (way == POINTS_KATTIS_2025 && (has_score || has_multiplier) &&
             (!is_accepted || has_score == has_multiplier))
        break_down(self->decision, is_accepted ? "it wrote both a score and a multiplier"
                                               : "it gave a score to an output that it rejected");
    else if (way == POINTS_KATTIS && is_accepted && !has_score)
        break_down(self->decision, "it wrote no score.txt");
    else if (way != POINTS_ON_REJECTION && is_accepted && (has_score || has_multiplier))
        award(self, (struct score){number_at(has_score ? score : multiplier),
                                   has_score ? SCORE_POINTS : SCORE_SHARE, true});
}

static void read_points(struct reader *self, enum points_way way)
{
    char text[64];
    bool is_sound =
        self->decision->kind == DECISION_ACCEPTS || self->decision->kind == DECISION_REJECTS;
    if (way == POINTS_HYDRO) {
        read_hydro(self);
    } else if (way >= POINTS_SHARE && way <= POINTS_COCI) {
        read_testlib(self, way);
    } else if (is_sound && way == POINTS_PEG) {
        read_peg(self);
    } else if (is_sound && way == POINTS_LEMON) {
        read_feedback(self, "score", text, sizeof text);
        double points = isfinite(number_at(text)) ? floor(number_at(text)) : 0;
        award(self, (struct score){points, SCORE_POINTS, points == self->points});
    } else if (is_sound && way == POINTS_SYZOJ) {
        award(self, (struct score){number_at(self->output) / 100, SCORE_FLOORED_SHARE,
                                   number_at(self->output) == 100});
    } else if (is_sound && way >= POINTS_KATTIS) {
        read_kattis(self, way);
    }
}

/* An assertion that fails is a common way for a validator to reject. */
static void read_status(struct decision *decision, const struct protocol *protocol,
                        const struct exit_info *exit_info)
{
    char status[16];
    snprintf(status, sizeof status, "%d", exit_info->number);
    if (exit_info->cause != CAUSE_EXIT)
        decision->kind = !protocol->rejects && protocol->reads == READS_INPUT &&
                                 exit_info->cause == CAUSE_SIGNAL && exit_info->number == SIGABRT
                             ? DECISION_REJECTS
                             : DECISION_BROKEN;
    else if (exit_info->number == protocol->accepts)
        decision->kind = DECISION_ACCEPTS;
    else if (protocol->blames_jury != 0 && exit_info->number == protocol->blames_jury)
        decision->kind = DECISION_BLAMES_JURY;
    else
        decision->kind = !protocol->rejects || words_contain(protocol->rejects, status)
                             ? DECISION_REJECTS
                             : DECISION_BROKEN;
    decision->score = score_of_share(decision->kind == DECISION_ACCEPTS);
}

void decision_read(struct decision *decision, const struct protocol *protocol,
                   const struct run *run, double points, struct error *error)
{
    struct reader self = {.decision = decision, .run = run, .points = points, .error = error};
    char text[EXIT_TEXT_BYTES];
    *decision->saying = '\0';
    blob_head(run->errors, self.errors, sizeof self.errors, error);
    blob_head(run->output, self.output, sizeof self.output, error);
    find_words(&self);
    read_status(decision, protocol, &run->exit_info);
    bool was_broken = decision->kind == DECISION_BROKEN;
    if (run->exit_info.cause == CAUSE_EXIT)
        read_points(&self, protocol->points);
    if (decision->kind == DECISION_BROKEN && (was_broken || !*decision->words))
        break_down(decision, run_text(run, text));
    else if (!*decision->words && decision->kind != DECISION_ACCEPTS)
        stpcpy(decision->words, run_text(run, text));
    if (decision->kind > DECISION_REJECTS)
        decision->score = score_of_share(0);
}
