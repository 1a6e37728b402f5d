/* Compares a package's programs and other files. */
#include "cli/diff/diffing.h"

#include <stdio.h>
#include <string.h>

#include "pipeline/threads/pipeline.h"

static enum diff_kind change_kind_of(const struct diff_item *item)
{
    if (item->kind == DIFF_ITEM_PROGRAM)
        return DIFF_PROGRAM;
    return item->kind == DIFF_ITEM_UNUSED_ANSWER ? DIFF_ANSWER : DIFF_FILE;
}

/* The file that has the same name within the other side's package; or NULL. */
static const struct member *namesake_of(const struct diffing *self, size_t s,
                                        const struct diff_item *item)
{
    const struct side *other = &self->sides[!s];
    const struct package *package = counterpart_of(self, s, item->package);
    if (!package || package->tests.first == package->tests.end)
        return NULL;
    const struct diff_item *first =
        item_at(other, other->spans[self->sides[s].counterparts[item->package]].first);
    char name[2 * NAME_BYTES];
    snprintf(name, sizeof name, "%.*s%s", (int)first->skipped, first->name,
             item->name + item->skipped);
    return dataset_find(other->job->dataset, name);
}

/* An answer whose input was added or removed is listed as a file on one side only.  The test's own
 * change explains that, unless the answer has changed too.  Returns false for other files. */
static bool compare_answer_without_input(struct diffing *self, size_t s,
                                         const struct diff_item *item)
{
    const struct job *other = self->sides[!s].job;
    const struct member *namesake = namesake_of(self, s, item);
    const struct reading *reading = task_reading(other->task, namesake);
    if (!reading || other->dataset->parts[namesake->id] != PART_ANSWER)
        return false;
    if (!fingerprints_agree(((const struct file_summary *)reading->record)->bytes, item->own.print))
        diff_add(self, DIFF_ANSWER, s, item->package,
                 (struct change_record){.old = s == OLD ? item->name : namesake->name,
                                        .new = s == NEW ? item->name : namesake->name,
                                        .message = "it has changed"});
    return true;
}

static void compare_single(struct diffing *self, size_t s, const struct diff_item *item)
{
    struct change_record change = {.new = item->name, .message = "it is new"};
    if (s == OLD)
        change = (struct change_record){.old = item->name, .message = "it is gone"};
    if (crosses_judges(self, s, item)) {
        if (s == NEW || !item_is_lost(self, item))
            return;
        if (item->own.member &&
            self->sides[s].job->dataset->parts[item->own.member->id] == PART_CONFIGURATION)
            change.message = "the statement in it is gone";
    } else if ((item->kind == DIFF_ITEM_CONFIGURATION && counterpart_of(self, s, item->package)) ||
               compare_answer_without_input(self, s, item)) {
        return;
    }
    diff_add(self, change_kind_of(item), s, item->package, change);
}

static const char *part_of(const struct program *program)
{
    if (!program)
        return "no program";
    return program->intended ? program->intended : program_role_name(program->role);
}

static void compare_pair(struct diffing *self, const struct diff_item *old,
                         const struct diff_item *new)
{
    struct change_record change = {.old = old->name, .new = new->name};
    bool is_program = old->kind == DIFF_ITEM_PROGRAM || new->kind == DIFF_ITEM_PROGRAM;
    char message[400];
    if (!fingerprints_agree(old->own.print, new->own.print)) {
        if (old->kind != DIFF_ITEM_CONFIGURATION && new->kind != DIFF_ITEM_CONFIGURATION)
            diff_add_difference(self, is_program ? DIFF_PROGRAM : change_kind_of(new), new,
                                (const struct comparison *const[]){&compare_exact, &compare_exact});
    } else if (!crosses_judges(self, NEW, new) &&
               strcmp(part_of(old->program), part_of(new->program)) != 0) {
        snprintf(message, sizeof message, "it was %.150s, and is %.150s", part_of(old->program),
                 part_of(new->program));
        change.message = message;
        diff_add(self, DIFF_PROGRAM, NEW, new->package, change);
    } else if (strcmp(old->name + old->skipped, new->name + new->skipped) != 0) {
        diff_add(self, DIFF_RENAMED, NEW, new->package, change);
    }
}

void files_compare(struct diffing *self, size_t s, uint32_t package)
{
    const struct side *side = &self->sides[s];
    for (size_t i = side->spans[package].first;
         i < side->spans[package].end && !error_is_set(self->error); i++) {
        const struct diff_item *item = item_at(side, i), *partner = partner_of(self, s, item);
        if (item->kind != DIFF_ITEM_TEST && !partner)
            compare_single(self, s, item);
        else if (item->kind != DIFF_ITEM_TEST && s == NEW)
            compare_pair(self, partner, item);
    }
}

void files_compare_configurations(struct diffing *self, size_t s, uint32_t package)
{
    const struct side *side = &self->sides[s];
    for (size_t i = side->spans[package].first;
         i < side->spans[package].end && !error_is_set(self->error); i++) {
        const struct diff_item *item = item_at(side, i), *partner = partner_of(self, s, item);
        bool is_configuration = item->kind == DIFF_ITEM_CONFIGURATION ||
                                (partner && partner->kind == DIFF_ITEM_CONFIGURATION);
        if (!is_configuration || !counterpart_of(self, s, package) || crosses_judges(self, s, item))
            continue;
        if (s == OLD && !partner)
            configurations_compare(self, side->counterparts[package],
                                   (const struct diff_item *const[]){item, NULL});
        else if (s == NEW && !(partner && fingerprints_agree(partner->own.print, item->own.print)))
            configurations_compare(self, package, (const struct diff_item *const[]){partner, item});
    }
}
