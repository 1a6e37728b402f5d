/* Compares the tests of two packages. */
#include "base/cancel.h"
#include "base/path.h"
#include "cli/diff/diffing.h"
#include "cli/diff/keys.h"

#include <string.h>

/* A judge's own changes to line ends hide those that were made to the file. */
static bool has_same_input(struct diffing *self, const struct diff_item *old,
                           const struct diff_item *new)
{
    const struct side *sides = self->sides;
    unsigned ends = rules_of(&sides[OLD], old)->input_ends | rules_of(&sides[NEW], new)->input_ends;
    if (fingerprints_agree(old->own.print, new->own.print))
        return true;
    struct fingerprint before =
        ends ? fingerprint_of_stream(item_content_open(&sides[OLD], &old->own), ends, self->error)
             : old->own.print;
    return ends && fingerprints_agree(
                       before, fingerprint_of_stream(item_content_open(&sides[NEW], &new->own),
                                                     ends, self->error));
}

/* What a package's own checker would ignore is not known.  It is taken to ignore the line ends that
 * its judge takes out of inputs, and after a conversion all whitespace. */
static struct comparison comparison_of(const struct diffing *self, size_t s,
                                       const struct diff_item *item)
{
    const struct side *side = &self->sides[s];
    const struct rules *rules = rules_of(side, item);
    if (!package_of(side, item)->own_checker || rules->comparison.checker)
        return rules->comparison;
    if (crosses_judges(self, s, item))
        return compare_tokens;
    struct comparison exact = compare_exact;
    exact.tolerated = rules->input_ends & ODD_CRLF;
    return exact;
}

/* A judge that demands an answer to an interactive test is given an empty one. */
static bool compare_answers(struct diffing *self, const struct diff_item *old,
                            const struct diff_item *new)
{
    struct fingerprint empty = fingerprint_of("", 0);
    bool was_there = item_content_is_there(&old->answer),
         is_there = item_content_is_there(&new->answer);
    if (fingerprints_agree(old->answer.print, new->answer.print) ||
        (was_there != is_there && crosses_judges(self, NEW, new) &&
         fingerprints_agree(was_there ? old->answer.print : new->answer.print, empty)))
        return false;
    struct comparison before = comparison_of(self, OLD, old), after = comparison_of(self, NEW, new);
    return diff_add_difference(self, DIFF_ANSWER, new,
                               (const struct comparison *const[]){&before, &after});
}

/* convert adds it where a judge wants a sample. */
static bool is_statements_sample(const struct diff_item *item)
{
    bool is_found = false;
    for (size_t i = 0; problems[i]; i++) {
        const char *sample = problems[i]->statement ? problems[i]->statement->sample : NULL;
        is_found |= sample && strstr(item->name + item->skipped, "sample") &&
                    fingerprints_agree(item->own.print, fingerprint_of(sample, strlen(sample)));
    }
    return is_found;
}

static void compare_pair(struct diffing *self, const struct diff_item *old,
                         const struct diff_item *new)
{
    bool has_changed =
        !has_same_input(self, old, new) &&
        diff_add_difference(self, DIFF_INPUT, new,
                            (const struct comparison *const[]){&compare_exact, &compare_exact});
    has_changed |= compare_answers(self, old, new);
    self->unchanged += !has_changed;
    if (!fingerprints_agree(old->own.print, new->own.print) ||
        !fingerprints_agree(old->answer.print, new->answer.print))
        self->known_changes[new->package] |= DIFF_TEST_BYTES;
    if (strcmp(old->name + old->skipped, new->name + new->skipped) != 0)
        diff_add(self, DIFF_RENAMED, NEW, new->package,
                 (struct change_record){.old = old->name, .new = new->name});
    else if (old->answer.member && new->answer.member &&
             strcmp(path_base(old->answer.member->name), path_base(new->answer.member->name)) != 0)
        diff_add(self, DIFF_RENAMED, NEW, new->package,
                 (struct change_record){.old = old->answer.member->name,
                                        .new = new->answer.member->name});
}

void tests_compare(struct diffing *self, size_t s, uint32_t package)
{
    const struct side *side = &self->sides[s];
    for (size_t i = side->spans[package].first;
         i < side->spans[package].end && cancel_check(self->error) && !error_is_set(self->error);
         i++) {
        const struct diff_item *item = item_at(side, i), *partner = partner_of(self, s, item);
        if (item->kind != DIFF_ITEM_TEST || item->is_copy)
            continue;
        if (partner && s == NEW)
            compare_pair(self, partner, item);
        else if (!partner && s == OLD)
            diff_add(self, DIFF_REMOVED, s, package, (struct change_record){.old = item->name});
        else if (!partner && !(crosses_judges(self, s, item) && is_statements_sample(item)))
            diff_add(self, DIFF_ADDED, s, package, (struct change_record){.new = item->name});
    }
}
