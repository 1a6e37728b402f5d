/* Stores the changes that diff finds, and describes the first difference of two files. */
#include "cli/diff/diffing.h"

#include <stdio.h>

#include "base/file.h"
#include "package/compare/blobs.h"

static const char *keep(struct diffing *self, const char *text)
{
    const char *copy = text ? arena_copy(&self->texts, text) : NULL;
    return copy;
}

void diff_add(struct diffing *self, enum diff_kind kind, size_t side, uint32_t package,
              struct change_record change)
{
    const struct package *own = dataset_package(self->sides[side].job->dataset, package),
                         *other = counterpart_of(self, side, package);
    const struct package *named =
        other && other->format && (side == OLD || !own->format) ? other : own;
    /* A changed title accounts for its configuration key.  Other changes of kind `file` do not. */
    if (other && (kind != DIFF_FILE || change.are_values))
        self->known_changes[new_package_of(self, side, package)] |= 1U << kind;
    if (self->ignored & 1U << kind)
        return;
    change = (struct change_record){diff_kind_names[kind],
                                    named->format ? named->path : NULL,
                                    keep(self, change.old),
                                    keep(self, change.new),
                                    change.are_values,
                                    keep(self, change.message),
                                    change.line,
                                    keep(self, change.was),
                                    keep(self, change.is)};
    vector_add(&self->changes, &change, sizeof change);
}

static bool differ(struct diffing *self, const struct item_content *const both[SIDES],
                   const struct comparison *const judges[SIDES], struct difference *difference)
{
    int files[SIDES];
    for (size_t s = 0; s < SIDES; s++)
        files[s] = stream_to_temporary(item_content_open(&self->sides[s], both[s]), self->error);
    bool differs = true;
    for (size_t s = 0; differs && s < SIDES && (s == 0 || judges[NEW] != judges[OLD]) &&
                       !error_is_set(self->error);
         s++) {
        struct comparison comparison = *judges[s];
        comparison.counts_lines = false;
        differs = blobs_compare(blob_of_file(files[OLD]), blob_of_file(files[NEW]), &comparison,
                                false, difference, self->error) < 1;
    }
    for (size_t s = 0; s < SIDES; s++)
        file_close(&files[s]);
    return differs && !error_is_set(self->error);
}

static const char *name_of(const struct item_content *item_content, const struct diff_item *item)
{
    if (item_content->member)
        return item_content->member->name;
    return item_content->text ? item->name : NULL;
}

static const char *word_difference(const struct change_record *change,
                                   char text[DIFFERENCE_TEXT_BYTES])
{
    if (change->was && change->is)
        snprintf(text, DIFFERENCE_TEXT_BYTES, "\"%s\" is now \"%s\"", change->was, change->is);
    else if (change->was)
        snprintf(text, DIFFERENCE_TEXT_BYTES, "it now ends before \"%s\"", change->was);
    else
        snprintf(text, DIFFERENCE_TEXT_BYTES, "it now continues with \"%s\"",
                 change->is ? change->is : "");
    return text;
}

bool diff_add_difference(struct diffing *self, enum diff_kind kind, const struct diff_item *item,
                         const struct comparison *const judges[SIDES])
{
    const struct diff_item *old = item_at(&self->sides[OLD], item->partner);
    bool is_tests_answer = kind == DIFF_ANSWER && item->kind == DIFF_ITEM_TEST;
    const struct item_content *const both[SIDES] = {is_tests_answer ? &old->answer : &old->own,
                                                    is_tests_answer ? &item->answer : &item->own};
    struct change_record change = {.old = name_of(both[OLD], old), .new = name_of(both[NEW], item)};
    struct difference difference = {0};
    char was[EXCERPT_TEXT_BYTES], is[EXCERPT_TEXT_BYTES], message[DIFFERENCE_TEXT_BYTES];
    if (!change.old || !change.new) {
        change.message = change.old ? "it is gone" : "it is new";
    } else if (differ(self, both, judges, &difference)) {
        change.line = difference.line;
        change.was = difference.has_right ? excerpt_text(&difference.right, was) : NULL;
        change.is = difference.has_archived ? excerpt_text(&difference.archived, is) : NULL;
        change.message = word_difference(&change, message);
    } else if (kind == DIFF_ANSWER)
        return false;
    diff_add(self, kind, NEW, item->package, change);
    return true;
}
