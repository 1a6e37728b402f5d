/* Compares a package's limits, comparison and scoring. */
#include "cli/diff/diffing.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "package/formats/builder.h"
#include "package/formats/packages.h"
#include "package/model/scheme.h"

enum { VALUE_BYTES = 400, MOST_SAID = 64, PROBED_CASES = 20000000 };

struct settings_comparison {
    struct diffing *diffing;
    uint32_t package; /* the new one */
    const struct package *packages[SIDES];
    bool is_across, has_letters;
    bool has_same_tests;
    struct fingerprint said[MOST_SAID];
    size_t said_count;
};

/* Each change is reported once, however many tests it affects. */
static void note(struct settings_comparison *self, enum diff_kind kind, const char *what,
                 const char *old, const char *new)
{
    char text[3 * VALUE_BYTES];
    if (strcmp(old ? old : "", new ? new : "") == 0 ||
        (self->is_across && !old && kind != DIFF_COMPARISON))
        return;
    snprintf(text, sizeof text, "%s\n%s\n%s", what, old ? old : "", new ? new : "");
    struct fingerprint print = fingerprint_of(text, strlen(text));
    for (size_t i = 0; i < self->said_count; i++)
        if (fingerprints_agree(self->said[i], print))
            return;
    self->said[self->said_count < MOST_SAID ? self->said_count++ : MOST_SAID - 1] = print;
    diff_add(self->diffing, kind, NEW, self->package,
             (struct change_record){.old = old, .new = new, .are_values = true, .message = what});
}

/* `usual` holds where a side states none. */
static void compare_limit(struct settings_comparison *self, const char *what, const char *unit,
                          const double stated[SIDES], const double usual[SIDES])
{
    char texts[SIDES][VALUE_BYTES];
    double values[SIDES];
    for (size_t s = 0; s < SIDES; s++) {
        values[s] = stated[s] > 0 ? stated[s] : usual[s];
        snprintf(texts[s], VALUE_BYTES, "%.10g %s", stated[s], unit);
    }
    if (fabs(values[OLD] - values[NEW]) > 1e-9)
        note(self, DIFF_LIMITS, what, stated[OLD] > 0 ? texts[OLD] : NULL,
             stated[NEW] > 0 ? texts[NEW] : NULL);
}

static void compare_limits(struct settings_comparison *self, const struct rules *const rules[SIDES])
{
    double seconds[SIDES], mib[SIDES];
    for (size_t s = 0; s < SIDES; s++) {
        const struct package_format *format = self->packages[s]->format;
        struct limits usual = format == &format_hydro ? (struct limits){USUAL_SECONDS, USUAL_MIB}
                              : format                ? format->usual_limits
                                                      : (struct limits){0};
        seconds[s] = usual.seconds;
        mib[s] = usual.mib;
    }
    compare_limit(self, "the time limit", "s",
                  (const double[]){rules[OLD]->limits.seconds, rules[NEW]->limits.seconds},
                  seconds);
    compare_limit(self, "the memory limit", "MiB",
                  (const double[]){rules[OLD]->limits.mib, rules[NEW]->limits.mib}, mib);
    compare_limit(self, "the output limit", "MiB",
                  (const double[]){rules[OLD]->output_mib, rules[NEW]->output_mib},
                  (const double[SIDES]){0});
}

/* NULL if a comparison does the judging. */
static const char *judged_by(const struct package *package, const struct rules *rules)
{
    if (package->interactor)
        return "its own interactor";
    bool has_checker = rules->checker ? !rules->checker->is_replaced_by_comparison
                                      : package->own_checker && !rules->comparison.checker;
    return has_checker ? "its own checker" : NULL;
}

static const char *describe(const struct comparison *comparison, char text[VALUE_BYTES])
{
    char tolerance[VALUE_BYTES / 2] = "";
    if (comparison->has_tolerance)
        snprintf(tolerance, sizeof tolerance, ", numbers within %.6g absolute or %.6g relative",
                 comparison->absolute, comparison->relative);
    snprintf(text, VALUE_BYTES, "%.50s%s%.50s%s%s%s", comparison->name,
             comparison->checker && !strstr(comparison->name, comparison->checker) ? " " : "",
             comparison->checker && !strstr(comparison->name, comparison->checker)
                 ? comparison->checker
                 : "",
             comparison->ignores_case ? ", ignoring letter case" : "",
             comparison->tolerated & ODD_TRAILING ? "" : ", where whitespace counts", tolerance);
    return text;
}

/* Judges' default comparisons differ in the whitespace that they ignore, and a tolerance may come
 * with a demand for numbers.  The user chose neither, so neither is a change. */
static bool compare_alike(const struct settings_comparison *self, struct comparison old,
                          struct comparison new)
{
    const struct package_format *format = self->packages[OLD]->format;
    if (!self->is_across)
        return comparison_distance(&old, &new) == 0 &&
               old.absolute == new.absolute &&old.relative == new.relative;
    bool is_usual =
        old.has_tolerance || !format || old.tolerated == format->rules.comparison.tolerated;
    if (is_usual && (new.tolerated &ODD_END)) {
        new.tolerated = old.tolerated;
        new.only_in_answer = old.only_in_answer;
        new.lines_matter = old.lines_matter;
        new.last_line_matters = old.last_line_matters;
        new.blank_lines_matter = old.blank_lines_matter;
    }
    new.ignores_case = self->has_letters ? new.ignores_case : old.ignores_case;
    new.tokens = old.has_tolerance && !self->has_letters ? old.tokens : new.tokens;
    return comparison_distance(&old, &new) == 0;
}

static void compare_rules(struct settings_comparison *self, const struct rules *const rules[SIDES])
{
    const char *judges[SIDES] = {judged_by(self->packages[OLD], rules[OLD]),
                                 judged_by(self->packages[NEW], rules[NEW])};
    char texts[SIDES][VALUE_BYTES];
    /* A standard checker may have been carried as a program; files.c says if it has not. */
    bool is_carried = self->is_across && !judges[OLD] && judges[NEW] &&
                      rules[OLD]->comparison.checker && self->packages[OLD]->programs;
    compare_limits(self, rules);
    if (!is_carried && (judges[OLD] || judges[NEW] ||
                        !compare_alike(self, rules[OLD]->comparison, rules[NEW]->comparison)))
        note(self, DIFF_COMPARISON, "how outputs are judged",
             judges[OLD] ? judges[OLD] : describe(&rules[OLD]->comparison, texts[OLD]),
             judges[NEW] ? judges[NEW] : describe(&rules[NEW]->comparison, texts[NEW]));
    note(self, DIFF_COMPARISON, "the file that solutions read", rules[OLD]->input_file,
         rules[NEW]->input_file);
    note(self, DIFF_COMPARISON, "the file that solutions write", rules[OLD]->output_file,
         rules[NEW]->output_file);
    note(self, DIFF_PROGRAM, "the arguments of solutions", rules[OLD]->solution_arguments,
         rules[NEW]->solution_arguments);
    if (self->is_across)
        return;
    note(self, DIFF_COMPARISON, "the checker's arguments",
         judges[OLD] ? rules[OLD]->checker_arguments : NULL,
         judges[NEW] ? rules[NEW]->checker_arguments : NULL);
    note(self, DIFF_COMPARISON, "how the checker is called",
         rules[OLD]->checker && rules[NEW]->checker ? rules[OLD]->checker->protocol->arguments
                                                    : NULL,
         rules[OLD]->checker && rules[NEW]->checker ? rules[NEW]->checker->protocol->arguments
                                                    : NULL);
    for (const struct arguments *old = rules[OLD]->validator_arguments,
                                *new = rules[NEW]->validator_arguments;
         old || new; old = old ? old->next : NULL, new = new ? new->next : NULL)
        note(self, DIFF_PROGRAM, "the validators' arguments", old ? old->line : NULL,
             new ? new->line : NULL);
}

/* Both sides' cases, each as the old test that it stands for. */
struct scorer {
    struct scheme scheme;
    struct score *earned;
    uint32_t *origins; /* by case: that test's place in its package; or UNPAIRED */
};

static void scorer_start(struct scorer *scorer, const struct settings_comparison *self, size_t s)
{
    const struct side *sides = self->diffing->sides, *side = &sides[s];
    const struct dataset *dataset = side->job->dataset;
    const struct package *package = self->packages[s];
    struct span own = side->spans[package - dataset_package(dataset, 0)],
                olds =
                    sides[OLD]
                        .spans[self->packages[OLD] - dataset_package(sides[OLD].job->dataset, 0)];
    uint32_t *by_test = xcalloc(package->tests.end - package->tests.first + 1, sizeof *by_test);
    scheme_of_package(&scorer->scheme, dataset, package, (struct test_filter){0});
    scorer->earned = xcalloc(scorer->scheme.cases.count + 1, sizeof *scorer->earned);
    scorer->origins = xcalloc(scorer->scheme.cases.count + 1, sizeof *scorer->origins);
    for (size_t i = own.first; i < own.end; i++) {
        const struct diff_item *item = item_at(side, i);
        size_t origin = i;
        if (s == NEW)
            origin = item->partner;
        else if (item->is_copy)
            origin = partner_of(self->diffing, OLD, item)->partner;
        if (item->test && item->partner != UNPAIRED && origin >= olds.first && origin < olds.end)
            by_test[item->test - dataset_test(dataset, package->tests.first)] =
                (uint32_t)(origin - olds.first) + 1;
    }
    for (size_t i = 0; i < scorer->scheme.cases.count; i++)
        scorer->origins[i] =
            by_test[scheme_case(&scorer->scheme, i)->test - package->tests.first] - 1;
    free(by_test);
}

static double score(struct scorer *scorer, const struct score *by_origin, size_t count)
{
    for (size_t i = 0; i < scorer->scheme.cases.count; i++)
        scorer->earned[i] =
            scorer->origins[i] < count ? by_origin[scorer->origins[i]] : score_of_share(1);
    return scheme_score(&scorer->scheme, scorer->earned);
}

static void probe(struct settings_comparison *self, struct scorer scorers[SIDES])
{
    const struct side *old = &self->diffing->sides[OLD];
    struct span items = old->spans[self->packages[OLD] - dataset_package(old->job->dataset, 0)];
    size_t count = 0;
    while (items.first + count < items.end && item_at(old, items.first + count)->test)
        count++;
    struct score *earned = xcalloc(count + 1, sizeof *earned);
    size_t step = count * 3 * PROBES / PROBED_CASES | 1;
    for (size_t number = 0; count > 0 && number < (size_t)3 * PROBES; number += step) {
        if (number < (size_t)2 * PROBES && number % PROBES >= count)
            continue;
        size_t failed = scheme_probe(number, earned, count);
        double scores[SIDES] = {score(&scorers[OLD], earned, count),
                                score(&scorers[NEW], earned, count)};
        if (fabs(scores[OLD] - scores[NEW]) < 1e-6)
            continue;
        char texts[SIDES][VALUE_BYTES], what[NAME_BYTES + 64];
        for (size_t s = 0; s < SIDES; s++)
            snprintf(texts[s], VALUE_BYTES, "%.10g of %.10g", scores[s], scorers[s].scheme.most);
        snprintf(what, sizeof what, "the score of a solution that fails %s%s",
                 item_at(old, items.first + failed)->name, number < PROBES ? "" : " and others");
        note(self, DIFF_SCORING, what, texts[OLD], texts[NEW]);
        break;
    }
    free(earned);
}

/* Where tests were added or removed, the others' shares change anyway, so only subtasks are
 * compared. */
static const char *describe_subtasks(const struct scheme *scheme, char text[VALUE_BYTES])
{
    size_t length =
        (size_t)snprintf(text, VALUE_BYTES, "%s", scheme->is_scored ? "points" : "no points");
    for (uint32_t i = 0; i < scheme->groups.nodes.count && length < VALUE_BYTES; i++) {
        const struct node *node = groups_node(&scheme->groups, i);
        if (node->name && !node->is_sample && node->scoring != SCORING_SUM &&
            groups_full_score(&scheme->groups, node) > 0)
            length += (size_t)snprintf(text + length, VALUE_BYTES - length, " %.10g%s",
                                       groups_full_score(&scheme->groups, node),
                                       node->need_count > 0 ? " (dependent)" : "");
    }
    return text;
}

static void compare_scoring(struct settings_comparison *self)
{
    struct scorer scorers[SIDES] = {0};
    char texts[SIDES][VALUE_BYTES];
    scorer_start(&scorers[OLD], self, OLD);
    scorer_start(&scorers[NEW], self, NEW);
    if ((scorers[OLD].scheme.is_scored || (scorers[NEW].scheme.is_scored && !self->is_across))) {
        for (size_t s = 0; s < SIDES; s++)
            snprintf(texts[s], VALUE_BYTES, "%.10g", scorers[s].scheme.most);
        if (strcmp(texts[OLD], texts[NEW]) != 0)
            note(self, DIFF_SCORING, "full marks", texts[OLD], texts[NEW]);
        else if (self->has_same_tests)
            probe(self, scorers);
        else
            note(self, DIFF_SCORING, "the subtasks",
                 describe_subtasks(&scorers[OLD].scheme, texts[OLD]),
                 describe_subtasks(&scorers[NEW].scheme, texts[NEW]));
    }
    for (size_t s = 0; s < SIDES; s++) {
        scheme_free(&scorers[s].scheme);
        free(scorers[s].earned);
        free(scorers[s].origins);
    }
}

static void survey_tests(struct settings_comparison *self, size_t s)
{
    const struct side *side = &self->diffing->sides[s];
    struct span span = side->spans[self->packages[s] - dataset_package(side->job->dataset, 0)];
    for (size_t i = span.first; i < span.end && item_at(side, i)->test; i++) {
        const struct diff_item *item = item_at(side, i);
        const struct reading *answer = task_reading(side->job->task, item->answer.member);
        self->has_letters |= answer && ((const struct file_summary *)answer->record)->has_letter;
        self->has_same_tests &= item->partner != UNPAIRED || (s == NEW && self->is_across);
    }
}

void settings_compare(struct diffing *diffing, uint32_t package)
{
    const struct side *sides = diffing->sides;
    const struct package *old = counterpart_of(diffing, NEW, package),
                         *new = dataset_package(sides[NEW].job->dataset, package);
    if (!old || (!old->format && !new->format))
        return;
    struct settings_comparison self = {
        diffing, package, {old, new}, diffing->is_conversion[package], .has_same_tests = true};
    survey_tests(&self, OLD);
    survey_tests(&self, NEW);
    const struct rules *last[SIDES] = {NULL, NULL};
    for (size_t i = sides[NEW].spans[package].first; i < sides[NEW].spans[package].end; i++) {
        const struct diff_item *item = item_at(&sides[NEW], i),
                               *partner = partner_of(diffing, NEW, item);
        if (!item->test || item->is_copy || !partner || !partner->test)
            continue;
        const struct rules *const rules[SIDES] = {rules_of(&sides[OLD], partner),
                                                  rules_of(&sides[NEW], item)};
        assert(rules[OLD] && rules[NEW]);
        if (rules[OLD] != last[OLD] || rules[NEW] != last[NEW])
            compare_rules(&self, rules);
        memcpy(last, rules, sizeof last);
    }
    if (!last[OLD])
        compare_rules(&self, (const struct rules *const[]){old->rules, new->rules});
    compare_scoring(&self);
    note(&self, DIFF_LIMITS, "the rules for languages",
         old->language_rules ? old->language_rules->settings : NULL,
         new->language_rules ? new->language_rules->settings : NULL);
    note(&self, DIFF_COMPARISON, "a setting that luckypipe does not apply", old->unapplied,
         new->unapplied);
    note(&self, DIFF_FILE, "the title", old->title, new->title);
}
