/* luckypipe mend */
#include "base/file.h"
#include "base/path.h"
#include "command/mend/copy.h"
#include "command/mend/digests.h"
#include "command/mend/plan.h"
#include "container/open.h"
#include "container/scan.h"
#include "container/types.h"
#include "stream/tap.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <stdlib.h>

static struct pack_format format_of(const struct container *container)
{
    static const enum pack_filter filters[CONTENT_UNSUPPORTED] = {[CONTENT_GZIP] = PACK_GZIP,
                                                                  [CONTENT_ZSTD] = PACK_ZSTD,
                                                                  [CONTENT_XZ] = PACK_XZ,
                                                                  [CONTENT_BZIP2] = PACK_BZIP2};
    struct pack_format format = {
        PACK_FOLDER, container->is_compressed ? filters[container->compression] : PACK_PLAIN};
    if (container->type == &container_tar)
        format.layout = PACK_TAR;
    else if (container->type == &container_zip)
        format.layout = PACK_ZIP;
    else if (container->type == &container_7z)
        format.layout = PACK_7Z;
    else if (container->type == &container_fps)
        format.layout = PACK_RAW;
    return format;
}

static bool copy_archive(struct mending *mending, struct container *container, const char *name,
                         struct writer *writer)
{
    if (container->type == &container_fps)
        return copy_fps(mending, container, (struct item){.name = name}, writer);
    return copy_members(mending, container, writer);
}

static bool has_changes(const struct mending *mending, const struct container *container)
{
    struct span added = changes_new_in(mending, container);
    for (size_t i = 0; i < catalog_count(&container->catalog); i++)
        if (changes_of(mending, catalog_member(&container->catalog, i)))
            return true;
    return added.first < added.end;
}

/* An inner archive is written anew in its own format, and is then a changed file like any other. */
static bool make_archive(struct mending *mending, struct container *inner)
{
    struct examination *examination = &mending->examination;
    struct making making;
    struct writer *writer =
        writer_of_archive(format_of(inner), examination->delivery.threads,
                          making_start(&making, mending, false), examination->error);
    if (writer)
        copy_archive(mending, inner, "data", writer);
    if (!writer_close(writer, examination->error))
        return error_locate(examination->error, inner->outer->name);
    struct change *change =
        changes_add(mending, (struct change){.name = inner->outer->name,
                                             .kind = CHANGE_ARCHIVE,
                                             .container = inner->outer->container});
    if (change)
        making_finish(&making, change);
    return change != NULL;
}

static bool settle(struct mending *mending, struct container *container);

/* It is read more than once, so its bytes go to a file first. */
static bool settle_inner(struct mending *mending, struct scan *scan)
{
    struct error *error = mending->examination.error;
    struct container *inner = member_inner(scan->member);
    if (!scan_open(scan, error))
        return false;
    int copy =
        stream_to_temporary(stream_tap(scan->stream, (struct tap){.borrows = true}, error), error);
    struct extent file = {.fd = copy, .seekable = true, .length = STREAM_TO_END};
    bool ok = copy >= 0 && container_reopen(inner, stream_of_file(file, error), file, error) &&
              settle(mending, inner);
    if (ok && has_changes(mending, inner))
        ok = make_archive(mending, inner);
    container_release(inner);
    file_close(&copy);
    return ok;
}

/* Makes all the changes within a container, the innermost first: a manifest may list an archive. */
static bool settle(struct mending *mending, struct container *container)
{
    struct error *error = mending->examination.error;
    size_t end = catalog_count(&container->catalog);
    while (end > 0 && !mending->holds_change[catalog_member(&container->catalog, end - 1)->id])
        end--;
    struct scan scan;
    scan_start_again(&scan, container, end);
    bool ok = true;
    for (size_t i = 0; ok && i < end; i++)
        ok = scan_next(&scan, error) &&
             (!mending->holds_change[scan.member->id] || settle_inner(mending, &scan));
    scan_close(&scan);
    return ok && digests_refresh(mending, container);
}

/* A link may have to become a file with the bytes that its target had. */
static bool fetch_linked(struct mending *mending)
{
    struct examination *examination = &mending->examination;
    const struct dataset *dataset = examination->dataset;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        const struct container_type *type = member->container->type;
        if (type->is_lone_file || (type->is_archive && member_is_link(member)))
            examination_want(examination, member);
    }
    return examination_fetch(examination);
}

static bool write_result(struct mending *mending)
{
    struct examination *examination = &mending->examination;
    struct delivery *delivery = &examination->delivery;
    const struct source *source = &examination->task->source;
    struct pack_format own = format_of(source->root);
    if (delivery->format.layout == PACK_RAW && own.layout != PACK_RAW)
        return error_set(examination->error,
                         "it is no FPS file, so its copy cannot be one; see convert --to fps");
    bool is_same_format =
        own.layout == delivery->format.layout && own.filter == delivery->format.filter;
    if (delivery->archive >= 0 && is_same_format && mending->changes.count == 0) {
        struct extent file = {
            .fd = source->fd, .seekable = true, .offset = source->start, .length = STREAM_TO_END};
        return delivery_copy(delivery, stream_of_file(file, examination->error),
                             examination->error);
    }
    if (!delivery_open(delivery, examination->error))
        return false;
    char name[NAME_BYTES];
    const char *file =
        strcmp(source->scope.path, "-") == 0 ? "export.xml" : path_base(source->scope.path);
    int length = (int)name_without_compression(file);
    snprintf(name, sizeof name, "%.*s", length, file);
    if (purpose_of(name) != PURPOSE_XML)
        snprintf(name, sizeof name, "%.*s.xml", length, file);
    if (source->is_directory)
        copy_folder(mending, delivery->writer);
    else
        copy_archive(mending, source->root, name, delivery->writer);
    return delivery_close(delivery, examination->error);
}

static bool is_remedied(const struct mending *mending, const struct defect *defect)
{
    if (!defect->remedy)
        return false;
    const struct member *member = dataset_find(mending->examination.dataset, defect->remedy);
    return changes_find(mending, defect->remedy) || (member && mending->is_restated[member->id]);
}

static void say_defects(struct mending *mending)
{
    const struct dataset *dataset = mending->examination.dataset;
    const struct defect *defects = dataset->defects.items;
    for (size_t i = 0; i < dataset->defects.count; i++)
        if (!is_remedied(mending, &defects[i]))
            examination_fail_defect(&mending->examination, &defects[i]);
}

static void list_changes(const struct mending *mending)
{
    static const char *const texts[] = {[CHANGE_ANSWER] = "answer rewritten",
                                        [CHANGE_NEW_ANSWER] = "answer added",
                                        [CHANGE_INPUT] = "input brought to the statement's layout",
                                        [CHANGE_DIGESTS] = "digests refreshed",
                                        [CHANGE_ARCHIVE] = "written anew, with the changes in it"};
    for (size_t i = 0; i < mending->changes.count; i++) {
        const struct change *change = change_at(&mending->changes, i);
        examination_list(&mending->examination, change->name, texts[change->kind]);
    }
}

static void say_counts(const struct mending *mending)
{
    const struct examination *examination = &mending->examination;
    const struct counts *counts = &examination->counts;
    const struct options *options = examination->job.options;
    if (!options->quiet || counts->total.failed > 0)
        console_say("%s: %zu file%s %s, %" PRIu64 " fault%s left; tests: %" PRIu64
                    " sound, %" PRIu64 " foreign",
                    examination->task->source.scope.label, mending->changes.count,
                    mending->changes.count == 1 ? "" : "s",
                    options->dry_run ? "would change" : "changed", counts->total.failed,
                    counts->total.failed == 1 ? "" : "s", counts->total.passed, counts->foreign);
}

static void act(struct examination *examination)
{
    struct mending *mending = (struct mending *)examination;
    struct task *task = examination->task;
    struct dataset *dataset = examination->dataset;
    mending->is_restated = calloc(task->source.scope.members, sizeof(bool));
    mending->holds_change = calloc(task->source.scope.members, sizeof(bool));
    if (!mending->is_restated || !mending->holds_change) {
        error_memory(examination->error);
        return;
    }
    if (!verification_judge(task, dataset) || !plan_tests(mending) || !digests_plan(mending) ||
        !fetch_linked(mending))
        return;
    if (!settle(mending, task->source.root) || !write_result(mending) ||
        !job_check_source(task, dataset))
        return;
    if (examination->counts.total.passed == 0 && examination->counts.foreign > 0)
        warnings_add(&dataset->warnings, "foreign", NULL,
                     "no test is of a problem that luckypipe knows, so no answer was checked");
    if (!dataset_is_whole(dataset, examination->error) ||
        !delivery_publish(&examination->delivery, examination->error))
        return;
    say_defects(mending);
    list_changes(mending);
    examination_warn(examination);
    say_counts(mending);
}

static enum status run(const struct options *options)
{
    struct mending mending = {.examination.act = act};
    examination_deliver(&mending.examination, options);
    enum status status = examination_run(&mending.examination, options);
    vector_free(&mending.changes);
    vector_free(&mending.new_answers);
    table_free(&mending.by_name);
    free(mending.is_restated);
    free(mending.holds_change);
    return status;
}

static bool check(struct options *options, struct error *error)
{
    if (!options->output && !options->dry_run)
        return error_set(error, "mend needs -o DEST, or --dry-run");
    return examination_check(options, error);
}

const struct command command_mend = {
    .name = "mend",
    .summary = "copy a source, with its faults put right",
    .usage = "-o DEST [OPTION...] [SOURCE]",
    .about = "Copy a source, rewriting wrong answers, adding missing ones, bringing inputs to\n"
             "the statement's layout and refreshing digests.  All else keeps its bytes.\n",
    .examples = "  luckypipe mend --dry-run export.zip\n"
                "  luckypipe mend -o mended.zip export.zip\n",
    .options = "output force dry-run compare " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .check = check,
    .run = run,
};
