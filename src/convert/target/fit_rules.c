/* Reduces how a draft's tests are run and compared to what a target supports. */
#include "base/path.h"
#include "convert/target/exporter.h"
#include "package/compare/line_ends.h"
#include "package/formats/packages.h"

#include <string.h>

static bool is_default(const struct comparison *comparison)
{
    return !comparison->checker && !comparison->has_tolerance;
}

/* Judges' defaults differ in the whitespace that they ignore, which is no reason not to use them.
 */
struct comparison target_comparison(const struct exporter *exporter,
                                    const struct comparison *wanted)
{
    const struct target *target = exporter->target;
    if (target->compare_as && (!is_default(wanted) || is_kattis_format(target->format)))
        return target->compare_as(exporter->draft, wanted);
    return target->format ? target->format->rules.comparison : compare_tokens;
}

/* An output that agrees with a well-formed answer has tokens of the same kind and number.  Form
 * feeds are ignored here. */
static bool accept_the_same(struct comparison a, struct comparison b)
{
    a.tolerated |= ODD_FEED;
    b.tolerated |= ODD_FEED;
    a.tokens = b.tokens;
    a.is_single = b.is_single;
    return comparison_distance(&a, &b) == 0;
}

bool target_has_comparison(const struct exporter *exporter, const struct comparison *wanted)
{
    return accept_the_same(*wanted, target_comparison(exporter, wanted));
}

static void fit_comparison(struct exporter *exporter, struct comparison *own,
                           struct comparison nearest)
{
    const struct draft *draft = exporter->draft;
    const char *title = exporter->target->title;
    bool loses_tolerance = own->has_tolerance && !nearest.has_tolerance;
    if (!draft->problem && (loses_tolerance || (own->is_unordered && !nearest.is_unordered)))
        export_refuse(exporter, "it needs %s, which %s cannot be given here",
                      loses_tolerance ? "a tolerance for real numbers"
                                      : "its numbers compared in any order",
                      title);
    else if ((!is_default(own) || !is_default(&nearest)) && !accept_the_same(*own, nearest))
        export_warn(exporter, "no-comparison",
                    "changed: outputs were compared by %s%s%s%s; the nearest in %s is %s, which "
                    "accepts different outputs",
                    own->name, own->checker && !strstr(own->name, own->checker) ? " with " : "",
                    own->checker && !strstr(own->name, own->checker) ? own->checker : "",
                    own->has_tolerance ? ", with a tolerance" : "", title,
                    nearest.checker ? nearest.checker : "its default");
    *own = nearest;
}

/* If the target has one comparison for all tests, the most demanding one decides. */
static void fit_comparisons(struct exporter *exporter, struct draft *draft)
{
    const struct comparison *chosen = &draft_test(&draft->cases, 0)->rules.comparison;
    bool are_alike = true;
    for (size_t i = 0; i < draft->cases.count; i++) {
        const struct comparison *own = &draft_test(&draft->cases, i)->rules.comparison;
        are_alike &= comparison_distance(own, chosen) == 0;
        chosen = own->has_tolerance && !chosen->has_tolerance ? own : chosen;
    }
    struct comparison shared = target_comparison(exporter, chosen);
    if (!are_alike && exporter->target->format == &format_domjudge)
        export_warn(exporter, "no-comparison",
                    "its groups differ in their validator's flags, which DOMjudge applies only "
                    "from version 10");
    for (size_t i = 0; i < draft->cases.count; i++) {
        struct comparison *own = &draft_test(&draft->cases, i)->rules.comparison;
        fit_comparison(exporter, own,
                       exporter->target->holds & HOLDS_CASE_COMPARISONS
                           ? target_comparison(exporter, own)
                           : shared);
    }
}

static uint64_t length_with(struct exporter *exporter, struct blob text, unsigned irregularities,
                            bool *is_changed)
{
    uint64_t length = 0;
    *is_changed = false;
    if (irregularities)
        line_ends_pour(blob_open(text), irregularities, sink_of_count(&length), is_changed,
                       exporter->error);
    return *is_changed ? length : text.length;
}

/* The built-in problems' inputs may have any line ends.  A final line end that the target adds is
 * not a difference either. */
static void fit_line_ends(struct exporter *exporter, const struct draft *draft,
                          struct draft_test *test)
{
    const struct package_format *format = exporter->target->format;
    unsigned own = test->rules.input_ends;
    if (format == draft->origin && format == &format_dmoj)
        return;
    test->rules.input_ends = format ? format->rules.input_ends : 0;
    unsigned theirs = test->rules.input_ends & (own | ~(unsigned)ODD_NO_FINAL_LF);
    bool changes[2];
    if (!draft->problem && draft->origin && !draft->origin->comes_from_windows && own != theirs &&
        (length_with(exporter, test->input, own, &changes[0]) !=
             length_with(exporter, test->input, theirs, &changes[1]) ||
         changes[0] != changes[1]))
        export_warn(exporter, "line-ends",
                    "changed: the line ends that a solution finds in some inputs, because %s and "
                    "%s treat them differently",
                    draft->origin->title, exporter->target->title);
}

static bool has_one_stem(const struct rules *rules)
{
    if (!rules->input_file || !rules->output_file)
        return false;
    size_t stem = strlen(rules->input_file) - strlen(".in");
    return strlen(rules->input_file) > strlen(".in") &&
           strcmp(rules->input_file + stem, ".in") == 0 &&
           strncmp(rules->input_file, rules->output_file, stem) == 0 &&
           strcmp(rules->output_file + stem, ".out") == 0;
}

static void fit_running(struct exporter *exporter, const struct draft *draft, struct rules *rules)
{
    const struct target *target = exporter->target;
    if ((rules->input_file || rules->output_file) &&
        !((target->holds & HOLDS_FILES) && has_one_stem(rules))) {
        export_warn(exporter, "no-setting",
                    "dropped: the filename, by which solutions read %s and write %s",
                    rules->input_file ? rules->input_file : "standard input",
                    rules->output_file ? rules->output_file : "standard output");
        rules->input_file = rules->output_file = NULL;
    }
    if (rules->output_mib > 0 && !(target->holds & HOLDS_OUTPUT_LIMIT))
        export_warn(exporter, "no-setting",
                    "dropped: the output limit of %g MiB, which %s does not support",
                    rules->output_mib, target->title);
    if (rules->idle_factor > 0 && target->format != draft->origin)
        export_warn(exporter, "no-setting", "dropped: wall_time_factor, which %s cannot hold",
                    target->title);
}

static void fit_language_rules(struct exporter *exporter, const struct draft *draft)
{
    const struct target *target = exporter->target;
    if (!draft->language_rules ||
        ((target->holds & HOLDS_LANGUAGE_RULES) && target->format == draft->origin))
        return;
    const char *key;
    json_t *settings = json_loads(draft->language_rules, 0, NULL), *value;
    json_object_foreach(settings, key, value) if (!is_kattis_format(target->format) ||
                                                  !words_contain(KATTIS_LIMITS, key))
        export_warn(exporter, "no-setting",
                    "dropped: the setting \"%s\", which %s does not support", key, target->title);
    json_decref(settings);
}

void target_fit_rules(struct exporter *exporter, struct draft *draft)
{
    bool has_program = draft->checker.resolved || draft->interactor.resolved;
    if (!has_program)
        fit_comparisons(exporter, draft);
    if (*exporter->refusal)
        return;
    for (size_t i = 0; i < draft->cases.count && exporter_is_ok(exporter); i++) {
        if (has_program)
            draft_test(&draft->cases, i)->rules.comparison =
                exporter->target->format->rules.comparison;
        fit_line_ends(exporter, draft, draft_test(&draft->cases, i));
        fit_running(exporter, draft, &draft_test(&draft->cases, i)->rules);
    }
    fit_language_rules(exporter, draft);
}
