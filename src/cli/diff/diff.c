/* luckypipe diff */
#include "cli/diff/diffing.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "base/thread_group.h"
#include "engine/engine.h"
#include "engine/reporting.h"
#include "package/model/fetch.h"
#include "report/terminal/console.h"

enum { SUMMARIZED_BYTES = 256 };

/* A lane's state. */
struct summarizer {
    struct fingerprinter bytes;
    struct file_summary *record;
    size_t seen;
};

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)task, (void)member, (void)error;
    struct summarizer *self = state;
    self->record = (struct file_summary *)reading->record;
    self->seen = 0;
    fingerprint_start(&self->bytes);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct summarizer *self = state;
    for (size_t i = 0; i < length && self->seen < SUMMARIZED_BYTES; i++, self->seen++)
        self->record->has_letter |= isalpha((unsigned char)bytes[i]) != 0;
    fingerprint_add(&self->bytes, bytes, length);
    return true;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    (void)tally, (void)error;
    struct summarizer *self = state;
    self->record->bytes = fingerprint_finish(&self->bytes);
    return true;
}

static unsigned uses(const struct task *task, const struct member *member)
{
    return member->purpose == PURPOSE_LEFT_OUT
               ? 0
               : USE_CONTENT | (task_base_uses(task, member) & USE_KEEP);
}

static void want_unpaired_tests(const struct diffing *self, size_t s)
{
    const struct side *side = &self->sides[s];
    for (size_t i = 0; i < side->items.count; i++) {
        const struct diff_item *item = item_at(side, i), *partner = partner_of(self, s, item);
        if (side->units[item->package] == UNPAIRED)
            continue;
        if (!partner)
            fetch_want(&side->job->fetcher, item->own.member);
        if (!partner || !fingerprints_agree(item->answer.print, partner->answer.print))
            fetch_want(&side->job->fetcher, item->answer.member);
    }
}

struct fetching {
    struct diffing *diffing;
    atomic_size_t next;
};

/* Each side's error is its own job's. */
static void fetch_sides(void *context, const atomic_bool *has_failed, struct error *error)
{
    (void)has_failed, (void)error;
    struct fetching *fetching = context;
    for (size_t s; (s = fetching->next++) < SIDES;) {
        struct job *job = fetching->diffing->sides[s].job;
        fetch_all(&job->fetcher, job->error);
    }
}

static void compare_package(struct diffing *self, size_t s, uint32_t index)
{
    const struct side *side = &self->sides[s];
    const struct package *package = dataset_package(side->job->dataset, index),
                         *other = counterpart_of(self, s, index);
    if (!other && package->format) {
        diff_add(self, s == OLD ? DIFF_REMOVED : DIFF_ADDED, s, index,
                 (struct change_record){.old = s == OLD ? package->path : NULL,
                                        .new = s == NEW ? package->path : NULL,
                                        .message = "a whole package"});
        return;
    }
    if (s == NEW && other && other->format && package->format) {
        const char *paths[SIDES] = {other->path, package->path};
        for (size_t i = 0; i < SIDES; i++)
            paths[i] += size_min(strlen(paths[i]), self->sides[i].skipped);
        if (strcmp(paths[OLD], paths[NEW]) != 0)
            diff_add(self, DIFF_RENAMED, s, index,
                     (struct change_record){
                         .old = other->path, .new = package->path, .message = "a whole package"});
    }
    tests_compare(self, s, index);
    if (s == NEW)
        settings_compare(self, index);
}

static bool examine(struct job *job)
{
    struct diffing *self = job->state;
    size_t packages = job->dataset->packages.count;
    *self = (struct diffing){.sides = {{.job = job->earlier}, {.job = job}},
                             .error = job->error,
                             .ignored = job_options(job)->ignored,
                             .known_changes = xcalloc(packages, sizeof(unsigned)),
                             .is_conversion = xcalloc(packages, sizeof(bool))};
    if (!listing_make(self) || !pairing_begin(self))
        return false;
    want_unpaired_tests(self, OLD);
    want_unpaired_tests(self, NEW);
    if (!thread_group_run(size_min(SIDES, (size_t)job->settings->jobs), fetch_sides,
                          &(struct fetching){.diffing = self}, job->error) ||
        error_is_set(job->earlier->error) || error_is_set(job->error) || !pairing_finish(self))
        return false;
    for (uint32_t i = 0; i < job->dataset->packages.count; i++) {
        compare_package(self, NEW, i);
        if (counterpart_of(self, NEW, i) || !dataset_package(job->dataset, i)->format)
            files_compare(self, NEW, i);
    }
    for (uint32_t i = 0; i < job->earlier->dataset->packages.count; i++) {
        compare_package(self, OLD, i);
        if (counterpart_of(self, OLD, i) || !dataset_package(job->earlier->dataset, i)->format)
            files_compare(self, OLD, i);
    }
    for (uint32_t i = 0; i < packages; i++)
        files_compare_configurations(self, NEW, i);
    for (uint32_t i = 0; i < job->earlier->dataset->packages.count; i++)
        files_compare_configurations(self, OLD, i);
    return !error_is_set(job->error);
}

/* Passes on only those of verify's warnings that say that something was hidden from the comparison.
 */
static void gather_warnings(const struct diffing *self)
{
    struct warnings *warnings = &self->sides[NEW].job->dataset->warnings;
    warnings_free(warnings);
    *warnings = (struct warnings){0};
    for (size_t s = 0; s < SIDES; s++) {
        const struct dataset *dataset = self->sides[s].job->dataset;
        for (size_t i = 0; i < dataset->defects.count; i++)
            if (dataset_defect(dataset, i)->kind == FAULT_CONFIGURATION)
                warnings_add_alike(
                    warnings, "unchecked", dataset_defect(dataset, i)->file,
                    "in %s it has an error, so not all its settings are compared: %s",
                    dataset->source->scope.label, dataset_defect(dataset, i)->message);
    }
}

static bool deliver(struct job *job)
{
    const struct diffing *self = job->state;
    struct counts *counts = &job->counts;
    gather_warnings(self);
    if (!dataset_is_whole(job->dataset, job->error))
        return false;
    *counts = (struct counts){.changes = self->changes.count,
                              .unchanged = self->unchanged,
                              .warnings = job->dataset->warnings.list.count};
    console_hold();
    reporting_emit(job, (struct record){.type = RECORD_START, .counts = counts});
    for (size_t i = 0; i < self->changes.count && console_check_output(); i++)
        reporting_emit(
            job, (struct record){.type = RECORD_CHANGE,
                                 .change = ((const struct change_record *)self->changes.items)[i]});
    reporting_warn(job, true);
    reporting_emit(job, (struct record){.type = RECORD_SUMMARY, .counts = counts});
    console_flush_output();
    if (job->settings->verbose || (!job->settings->quiet && counts->changes > 0))
        console_say("%s: %" PRIu64 " change%s from %s; %" PRIu64 " test%s unchanged",
                    job->task->source.scope.label, counts->changes, counts->changes == 1 ? "" : "s",
                    job->earlier->task->source.scope.label, counts->unchanged,
                    counts->unchanged == 1 ? "" : "s");
    console_release();
    return true;
}

static void release(struct job *job)
{
    struct diffing *self = job->state;
    for (size_t s = 0; s < SIDES; s++) {
        vector_free(&self->sides[s].items);
        free(self->sides[s].spans);
        free(self->sides[s].units);
        free(self->sides[s].counterparts);
    }
    vector_free(&self->changes);
    arena_free(&self->texts);
    free(self->known_changes);
    free(self->is_conversion);
}

static enum status run(const struct options *options)
{
    static const struct consumer consumer = {.state_bytes = sizeof(struct summarizer),
                                             .record_bytes = sizeof(struct file_summary),
                                             .begin = begin,
                                             .content = take_content,
                                             .end = end};
    static const struct command_hooks hooks = {.takes_pair = true,
                                               .needs_files = true,
                                               .has_report = true,
                                               .programs = PROGRAMS_LISTED,
                                               .state_bytes = sizeof(struct diffing),
                                               .consumer = &consumer,
                                               .uses = uses,
                                               .examine = examine,
                                               .deliver = deliver,
                                               .release = release};
    return engine_run(&options->settings, &hooks, options);
}

static bool check(struct options *options, struct error *error)
{
    return options->settings.sources.count == SIDES ||
           error_set(error, "diff takes two sources: the old and the new");
}

const struct command command_diff = {
    .name = DIFF_COMMAND,
    .summary = "show what has changed between two sources",
    .usage = "[--ignore KIND] [--report FORMAT] [OPTION...] OLD NEW",
    .about = "Compare two sources, even in different archive formats or for different judges.\n"
             "Tests are matched by content, then by name.  A difference that the judge\n"
             "ignores is not a change.  The exit status is 1 if anything has changed.\n",
    .examples = "  luckypipe diff last-week.tar.gz problems/\n"
                "  luckypipe diff --ignore renamed export.zip converted/\n",
    .common_options = "ignore report quiet ",
    .options = "ignore compare tolerance report include exclude inputs answers strict "
               "jobs " GENERAL_OPTIONS,
    .operands = "OLD and NEW are each a tar (plain, gzip, zstd, xz, bzip2), a zip, a 7z, an FPS\n"
                "file, a directory or a single test.  One may be -, for standard input.\n",
    .check = check,
    .run = run,
};
