/* Turns a source's dataset into the items that diff compares. */
#include "cli/diff/diffing.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "package/compare/line_ends.h"
#include "package/formats/packages.h"
#include "package/model/alignment.h"
#include "package/model/fetch.h"
#include "pipeline/read/naming/purpose.h"
#include "pipeline/write/stamp.h"

static bool add_to_print(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    fingerprint_add(state, bytes, length);
    return true;
}

struct fingerprint fingerprint_of_stream(struct stream *stream, unsigned irregularities,
                                         struct error *error)
{
    struct fingerprinter state;
    struct sink sink = {add_to_print, &state};
    fingerprint_start(&state);
    if (irregularities)
        line_ends_pour(stream, irregularities, sink, &(bool){false}, error);
    else
        stream_pour(stream, sink, error);
    return fingerprint_finish(&state);
}

struct stream *item_content_open(const struct side *side, const struct item_content *item_content)
{
    const char *text = item_content->text ? item_content->text : "";
    return item_content->member ? blob_open(fetch_blob(&side->job->fetcher, item_content->member))
                                : stream_of_memory(text, strlen(text));
}

bool item_load(struct diffing *self, size_t side, const struct diff_item *item, struct buffer *text)
{
    enum { LOADED_BYTES = 4 << 20 };
    const struct member *member = item->own.member;
    *text = (struct buffer){0};
    return (!member ||
            fetch_blob(&self->sides[side].job->fetcher, member).length <= LOADED_BYTES) &&
           stream_read_whole(item_content_open(&self->sides[side], &item->own), text, self->error);
}

static struct item_content of_text(const char *text)
{
    return (struct item_content){.text = text, .print = fingerprint_of(text, strlen(text))};
}

/* An archive that could not be opened has not been read as a file either. */
static bool is_unseen(const struct job *job, const struct member *member)
{
    const struct reading *reading = task_reading(job->task, member);
    return reading && !reading->uses;
}

/* A dangling link is compared by its target's name. */
static struct item_content of_member(struct job *job, const struct member *member)
{
    if (!member)
        return (struct item_content){0};
    if (member->kind == MEMBER_UNREADABLE)
        error_set(job->error, "%s: cannot read: permission denied; see --exclude", member->name);
    if (!dataset_content(job->dataset, member))
        return of_text(member_target(member));
    return (struct item_content){
        .member = member,
        .print =
            is_unseen(job, member)
                ? fingerprint_of_stream(blob_open(fetch_blob(&job->fetcher, member)), 0, job->error)
                : ((const struct file_summary *)task_reading(job->task, member)->record)->bytes};
}

static void add(struct side *side, struct diff_item item)
{
    const char *path = package_of(side, &item)->path;
    size_t length = strlen(path);
    item.partner = UNPAIRED;
    item.skipped = 0;
    if (length > 0 && strncmp(item.name, path, length) == 0 && item.name[length] == '/')
        item.skipped = (uint16_t)(length + 1);
    else if (strlen(item.name) > side->skipped && item.own.member)
        item.skipped = (uint16_t)side->skipped;
    vector_add(&side->items, &item, sizeof item);
}

static void add_tests(struct side *side, uint32_t index, bool *is_listed)
{
    struct job *job = side->job;
    const struct package *package = dataset_package(job->dataset, index);
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        if (!test->input || test->input->purpose == PURPOSE_LEFT_OUT)
            continue;
        is_listed[test->input->id] = is_listed[test->answer ? test->answer->id : test->input->id] =
            true;
        add(side, (struct diff_item){test->input->name, of_member(job, test->input),
                                     of_member(job, test->answer), test, .package = index,
                                     .kind = DIFF_ITEM_TEST});
    }
    for (size_t i = package->samples.first; i < package->samples.end; i++) {
        const struct sample *sample = dataset_sample(job->dataset, i);
        char name[NAME_BYTES + 32];
        snprintf(name, sizeof name, "%s, sample %zu", sample->file->name,
                 i - package->samples.first + 1);
        add(side,
            (struct diff_item){dataset_keep(job->dataset, name), of_text(sample->input),
                               of_text(sample->answer), .package = index, .kind = DIFF_ITEM_TEST});
    }
}

static void add_program(struct side *side, uint32_t package, const struct program *program,
                        const struct program_file *file, bool *is_listed)
{
    for (; file; file = file->next) {
        if (file->member ? is_listed[file->member->id] || file->member->purpose == PURPOSE_LEFT_OUT
                         : !file->text || !program)
            continue;
        if (file->member)
            is_listed[file->member->id] = true;
        add(side, (struct diff_item){
                      file->member ? file->member->name : program->name,
                      file->member ? of_member(side->job, file->member) : of_text(file->text),
                      .program = program, .package = package, .kind = DIFF_ITEM_PROGRAM});
    }
}

/* Files that are derived from others, or that a desktop has left, are not compared. */
static bool has_meaning(const struct dataset *dataset, const struct member *member)
{
    const struct container *inner = dataset_inner(dataset, member);
    const char *file = path_base(member->name);
    return member->purpose != PURPOSE_LEFT_OUT && member->kind != MEMBER_SPECIAL &&
           !(inner && !inner->failure && catalog_count(&inner->catalog) > 0) &&
           !words_contain(MANIFEST_NAME " " STAMP_NAME " .DS_Store Thumbs.db ", file) &&
           strncmp(file, "._", 2) != 0 && strncmp(member->name, ".git/", strlen(".git/")) != 0 &&
           !strstr(member->name, "/.git/") && strcmp(file, ".git") != 0 &&
           dataset_find(dataset, member->name) == member;
}

/* Code in a package may be a program's, unless it is known to have no effect on judging.  `name` is
 * from the package's folder. */
static enum diff_item_kind item_kind_of(const struct dataset *dataset, const struct member *member,
                                        const char *name)
{
    enum part part = dataset->parts[member->id];
    /* TPS and DOMjudge have these, and no reader looks at them. */
    bool has_settings = dataset_owner(dataset, member) &&
                        words_contain("subtasks.json solutions.json submissions.json ", name);
    if (part == PART_CONFIGURATION || has_settings)
        return DIFF_ITEM_CONFIGURATION;
    if (part == PART_ANSWER || part == PART_SECOND_ANSWER)
        return DIFF_ITEM_UNUSED_ANSWER;
    if (part == PART_DECLARED || part == PART_PROGRAM)
        return DIFF_ITEM_PROGRAM;
    /* A reader declares generators only if they are to be run. */
    char folder[16];
    snprintf(folder, sizeof folder, "%.*s", (int)strcspn(name, "/"), name);
    bool may_run = part != PART_EXTRA || words_contain("files gen generators ", folder);
    return dataset_owner(dataset, member) && may_run && name_is_code(name) ? DIFF_ITEM_PROGRAM
                                                                           : DIFF_ITEM_OTHER;
}

static void add_files(struct side *side, uint32_t index, bool *is_listed)
{
    const struct dataset *dataset = side->job->dataset;
    const struct package *package = dataset_package(dataset, index);
    char folder[NAME_BYTES];
    stpcpy(stpcpy(folder, package->path), *package->path ? "/" : "");
    /* A contest's tasks share its folder. */
    if (package->format == &format_lemon)
        *folder = '\0';
    struct span span = dataset_below(dataset, folder);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        const struct package *owner = dataset_owner(dataset, member);
        bool is_own = owner
                          ? owner == package
                          : !package->format || (dataset->parts[member->id] == PART_CONFIGURATION &&
                                                 package->tests.first == package->tests.end);
        if (!is_own || is_listed[member->id] || !has_meaning(dataset, member))
            continue;
        is_listed[member->id] = true;
        add(side, (struct diff_item){member->name, of_member(side->job, member), .package = index,
                                     .kind = (uint8_t)item_kind_of(dataset, member,
                                                                   member->name + strlen(folder))});
    }
}

static bool list_side(struct side *side)
{
    struct job *job = side->job;
    const struct dataset *dataset = job->dataset;
    for (size_t i = 0; i < dataset->defects.count; i++)
        if (dataset_defect(dataset, i)->kind == FAULT_ARCHIVE)
            return error_set(job->error, "%s: %s", dataset_defect(dataset, i)->file,
                             dataset_defect(dataset, i)->message);
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (is_unseen(job, member) &&
            (has_meaning(dataset, member) || dataset->parts[member->id] == PART_INPUT ||
             dataset->parts[member->id] == PART_ANSWER ||
             dataset->parts[member->id] == PART_PROGRAM))
            fetch_want(&job->fetcher, member);
    }
    bool *is_listed = xcalloc(dataset->id_room, sizeof *is_listed);
    side->spans = xcalloc(dataset->packages.count, sizeof *side->spans);
    bool ok = fetch_all(&job->fetcher, job->error);
    for (uint32_t i = 0; ok && i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        side->spans[i].first = side->items.count;
        add_tests(side, i, is_listed);
        for (const struct program *program = package->programs; program; program = program->next)
            add_program(side, i, program, program->files, is_listed);
        for (const struct language_rule *rule =
                 package->language_rules ? package->language_rules->languages : NULL;
             rule; rule = rule->next)
            add_program(side, i, NULL, rule->files, is_listed);
        add_files(side, i, is_listed);
        side->spans[i].end = side->items.count;
    }
    free(is_listed);
    return !error_is_set(job->error);
}

static void align(struct diffing *self)
{
    const struct dataset *old = self->sides[OLD].job->dataset;
    char **names = xcalloc(old->members.count + 1, sizeof *names);
    for (size_t i = 0; i < old->members.count; i++)
        names[i] = (char *)old->by_name[i]->name;
    struct alignment alignment =
        alignment_find(self->sides[NEW].job->dataset, names, old->members.count, false);
    self->sides[OLD].skipped = alignment.dropped;
    self->sides[NEW].skipped = alignment.added_length;
    free(names);
}

bool listing_make(struct diffing *self)
{
    dataset_index(self->sides[OLD].job->dataset);
    dataset_index(self->sides[NEW].job->dataset);
    align(self);
    return list_side(&self->sides[OLD]) && list_side(&self->sides[NEW]);
}
