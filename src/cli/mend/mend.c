/* luckypipe mend */
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/mend/copy.h"
#include "cli/mend/digests.h"
#include "cli/mend/in_place.h"
#include "cli/mend/plan.h"
#include "cli/mend/suspects.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "pipeline/read/container/open.h"
#include "pipeline/read/container/scan.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/stream/stream.h"
#include "report/terminal/console.h"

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
    struct job *job = mending->job;
    struct making making;
    struct writer *writer = writer_of_archive(format_of(inner), job->result.threads,
                                              making_start(&making, mending, false), job->error);
    if (writer)
        copy_archive(mending, inner, "data", writer);
    if (!writer_close(writer, job->error))
        return error_locate(job->error, inner->outer->name);
    struct change *change =
        changes_add(mending, (struct change){.name = inner->outer->name,
                                             .kind = CHANGE_ARCHIVE,
                                             .container = inner->outer->container});
    making_finish(&making, change);
    return true;
}

static bool make_changes(struct mending *mending, struct container *container);

/* It is read more than once, so its bytes go to a file first. */
static bool make_inner_changes(struct mending *mending, struct scan *scan)
{
    struct error *error = mending->job->error;
    struct container *inner = member_inner(scan->member);
    if (!scan_open(scan, error))
        return false;
    int copy = stream_to_temporary(stream_tap(scan->stream, (struct tap){.borrows = true}), error);
    struct extent file = {.fd = copy, .seekable = true, .length = STREAM_TO_END};
    bool ok = copy >= 0 && container_reopen(inner, stream_of_file(file), file, error) &&
              make_changes(mending, inner);
    if (ok && has_changes(mending, inner))
        ok = make_archive(mending, inner);
    container_release(inner);
    file_close(&copy);
    return ok;
}

/* A link to an archive goes on leading to it, and so changes with it. */
static bool follow_archives(struct mending *mending, const struct container *container)
{
    for (size_t i = 0; container->catalog.has_links && i < catalog_count(&container->catalog);
         i++) {
        const struct member *link = catalog_member(&container->catalog, i);
        const struct member *content =
            member_is_link(link) ? dataset_content(mending->job->dataset, link) : NULL;
        const struct change *change = content ? changes_of(mending, content) : NULL;
        if (!change || change->kind != CHANGE_ARCHIVE || changes_find(mending, link->name))
            continue;
        struct change same = *change;
        same.name = link->name;
        if (!changes_add(mending, same))
            return false;
    }
    return true;
}

/* Makes all the changes within a container, the innermost first: a manifest may list an archive. */
static bool make_changes(struct mending *mending, struct container *container)
{
    struct error *error = mending->job->error;
    size_t end = catalog_count(&container->catalog);
    while (end > 0 && !mending->holds_change[catalog_member(&container->catalog, end - 1)->id])
        end--;
    struct scan scan;
    scan_start_again(&scan, container, end);
    bool ok = true;
    for (size_t i = 0; ok && i < end; i++)
        ok = scan_next(&scan, error) &&
             (!mending->holds_change[scan.member->id] ||
              member_lies_outside(mending, scan.member) || make_inner_changes(mending, &scan));
    scan_close(&scan);
    return ok && follow_archives(mending, container) && digests_refresh(mending, container);
}

/* A link may have to become a file with the bytes that its target had. */
static bool fetch_linked(struct mending *mending)
{
    struct job *job = mending->job;
    const struct dataset *dataset = job->dataset;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        const struct container_type *type = member->container->type;
        if (type->is_lone_file || (type->is_archive && member_is_link(member) && !member->is_alias))
            fetch_want(&job->fetcher, member);
    }
    return fetch_all(&job->fetcher, job->error);
}

static bool write_result(struct mending *mending)
{
    struct job *job = mending->job;
    struct result *result = &job->result;
    const struct source *source = &job->task->source;
    struct pack_format own = format_of(source->root);
    if (result->format.layout == PACK_RAW && own.layout != PACK_RAW)
        return error_set(job->error,
                         "it is not an FPS file, so its copy cannot be one; see convert --to fps");
    bool is_same_format =
        own.layout == result->format.layout && own.filter == result->format.filter;
    if (result->archive >= 0 && is_same_format && mending->changes.count == 0) {
        struct extent file = {
            .fd = source->fd, .seekable = true, .offset = source->start, .length = STREAM_TO_END};
        return result_copy_archive(result, stream_of_file(file), job->error);
    }
    if (!result_open_writer(result, job->error))
        return false;
    char name[NAME_BYTES];
    const char *file =
        strcmp(source->scope.path, "-") == 0 ? "export.xml" : path_base(source->scope.path);
    int length = (int)name_without_compression(file);
    snprintf(name, sizeof name, "%.*s", length, file);
    if (purpose_of(name) != PURPOSE_XML)
        snprintf(name, sizeof name, "%.*s.xml", length, file);
    if (source->is_directory)
        copy_folder(mending, result->writer);
    else
        copy_archive(mending, source->root, name, result->writer);
    return result_close_writer(result, job->error);
}

static bool is_remedied(const struct mending *mending, const struct defect *defect)
{
    if (!defect->remedy)
        return false;
    const struct member *member = dataset_find(mending->job->dataset, defect->remedy);
    const struct change *change = changes_find(mending, defect->remedy);
    if (change)
        return !change->is_refused && change_may_be_listed(mending, change);
    return member && !job_options(mending->job)->in_place && mending->is_restated[member->id];
}

static void say_defects(struct mending *mending)
{
    const struct dataset *dataset = mending->job->dataset;
    const struct defect *defects = dataset->defects.items;
    for (size_t i = 0; i < dataset->defects.count; i++) {
        if (is_remedied(mending, &defects[i]))
            continue;
        struct defect defect = defects[i];
        char message[ERROR_BYTES];
        if (defect.kind == FAULT_CHECKSUM &&
            is_suspect(mending, dataset_find(dataset, defect.file))) {
            snprintf(message, sizeof message,
                     "%s; if it was changed on purpose, use --accept-changes", defect.message);
            defect.message = message;
        }
        reporting_fail_defect(mending->job, &defect);
    }
}

static void list_changes(const struct mending *mending)
{
    static const char *const texts[] = {[CHANGE_ANSWER] = "answer rewritten",
                                        [CHANGE_NEW_ANSWER] = "answer added",
                                        [CHANGE_INPUT] = "input reformatted as the statement says",
                                        [CHANGE_NEW_INPUT] = "input generated",
                                        [CHANGE_DIGESTS] = "digests refreshed",
                                        [CHANGE_ARCHIVE] = "rewritten, with the changes in it"};
    for (size_t i = 0; i < mending->changes.count; i++) {
        const struct change *change = change_at(&mending->changes, i);
        if (!change->is_refused)
            reporting_list(mending->job, change->name, texts[change->kind]);
    }
}

/* A file that mend has not changed is listed too if it has accepted a change to it. */
static void list_accepted(const struct mending *mending)
{
    const struct job *job = mending->job;
    for (size_t i = 0; job->verification.broken && i < job->dataset->members.count; i++) {
        const struct member *member = dataset_member(job->dataset, i);
        if (job->verification.broken[member->id] && mending->is_restated[member->id] &&
            !changes_of(mending, member))
            reporting_list(job, member->name, "its change is accepted");
    }
}

static void say_counts(const struct mending *mending)
{
    const struct job *job = mending->job;
    const struct counts *counts = &job->counts;
    const struct options *options = job_options(job);
    size_t changed = 0;
    for (size_t i = 0; i < mending->changes.count; i++)
        changed += !change_at(&mending->changes, i)->is_refused;
    if (!options->settings.quiet || counts->total.failed > 0)
        console_say("%s: %zu file%s %s, %" PRIu64 " fault%s left; tests: %" PRIu64
                    " sound, %" PRIu64 " foreign",
                    job->task->source.scope.label, changed, changed == 1 ? "" : "s",
                    options->settings.dry_run ? "would change" : "changed", counts->total.failed,
                    counts->total.failed == 1 ? "" : "s", counts->total.passed, counts->foreign);
}

static bool prepare(struct job *job)
{
    return !job_options(job)->in_place || job->task->source.is_directory ||
           error_set(job->error, "--in-place needs a folder; use -o for an archive");
}

/* A judge reads only the files, so it would not apply these settings. */
static void warn_of_unstored_settings(struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (package->has_unstored_settings)
            warnings_add(
                &dataset->warnings, "no-file", *package->path ? package->path : NULL,
                "not written: the settings of tests or folders that are only in generators.yaml");
    }
}

static bool examine(struct job *job)
{
    struct mending *mending = job->state;
    size_t ids = job->task->source.scope.members;
    *mending = (struct mending){.job = job,
                                .is_restated = xcalloc(ids, sizeof(bool)),
                                .holds_change = xcalloc(ids, sizeof(bool))};
    const struct source *source = &job->task->source;
    if (source->is_directory && !realpath(source->scope.path, mending->root))
        return error_errno(job->error, "cannot open");
    mending->needs_check = job->dataset->links || job->dataset->checksums.count > 0 ||
                           source->scope.inner.count > 0 || source->root->type == &container_fps;
    dataset_index(job->dataset);
    if (!suspects_find(mending) || !plan_tests(mending) || !digests_plan(mending) ||
        !fetch_linked(mending))
        return false;
    if (job->counts.total.passed == 0 && job->counts.foreign > 0 && !job->settings->is_other &&
        !job->settings->run)
        warnings_add(&job->dataset->warnings, "foreign", NULL,
                     "no test is of a built-in problem, so no answer was checked");
    warn_of_unstored_settings(job->dataset);
    return make_changes(mending, job->task->source.root) &&
           (job_options(job)->in_place || write_result(mending));
}

static bool name_copy(struct job *job)
{
    if (job_options(job)->settings.output)
        job->task->source.scope.label = job_options(job)->settings.output;
    return true;
}

static bool say_faults_of_copy(struct job *job)
{
    reporting_fail_all(job, verification_describe);
    return true;
}

/* Links, manifests and inner archives can make one change undo another, so success is claimed only
 * for a copy that has been read back. */
static bool check_copy(struct job *job)
{
    static const struct command_hooks hooks = {.reads_answers = true,
                                               .prepare = name_copy,
                                               .examine = verification_explain,
                                               .deliver = say_faults_of_copy};
    struct settings settings = *job->settings;
    char path[2 * PATH_MAX];
    char *paths[] = {path};
    if (job->result.path) {
        staging_path(&job->result.staging, job->result.archive >= 0, path);
        settings.sources = (struct strings){.items = paths, .count = 1};
    }
    settings.output = NULL;
    settings.quiet = true;
    settings.verbose = settings.strict = false;
    enum status status = engine_run(&settings, &hooks, job_options(job));
    job->counts.total.failed += status == STATUS_BAD_DATA;
    return status != STATUS_FAILED ||
           error_set(job->error, job->result.path
                                     ? "its copy could not be read back, and so was not kept"
                                     : "it could not be read back");
}

static bool deliver(struct job *job)
{
    struct mending *mending = job->state;
    bool adds_files = job_options(job)->in_place && !job->settings->dry_run;
    if (job_options(job)->in_place)
        in_place_refuse_others(mending);
    say_defects(mending);
    if (adds_files && !in_place_add_files(mending))
        return false;
    if ((mending->needs_check && (job->result.path || adds_files) &&
         job->counts.total.failed == 0 && !check_copy(job)) ||
        !result_publish(&job->result, NULL, job->error))
        return false;
    list_changes(mending);
    list_accepted(mending);
    reporting_name_foreign(job, "its answers were not checked");
    reporting_sum_up(job);
    say_counts(mending);
    return true;
}

static void release(struct job *job)
{
    struct mending *mending = job->state;
    vector_free(&mending->changes);
    vector_free(&mending->new_files);
    vector_free(&mending->sorted);
    free(mending->turns);
    table_free(&mending->by_name);
    free(mending->is_restated);
    free(mending->is_suspect);
    free(mending->holds_change);
}

static bool begin_reading(void *state, struct task *task, const struct member *member,
                          struct reading *reading, struct error *error)
{
    struct reducer *reducer = state;
    reducer->notes_spacing = true;
    return reduce_consumer.begin(state, task, member, reading, error);
}

static enum status run(const struct options *options)
{
    struct consumer consumer = reduce_consumer;
    consumer.begin = begin_reading;

    struct command_hooks hooks = {.reads_answers = true,
                                  .needs_files = true,
                                  .state_bytes = sizeof(struct mending),
                                  .consumer = &consumer,
                                  .has_report = options->settings.report == &report_jsonl,
                                  .prepare = prepare,
                                  .examine = examine,
                                  .deliver = deliver,
                                  .release = release};
    if (options->settings.run)
        hooks.products = PRODUCTS_TO_VERIFY | PRODUCT_MISSING_ANSWERS;
    if (options->settings.named[PROGRAM_SOLUTION])
        hooks.products |= PRODUCT_CORRECTED_ANSWERS;
    return engine_run(&options->settings, &hooks, options);
}

static bool check(struct options *options, struct error *error)
{
    if (options->in_place && options->settings.output)
        return error_set(error, "--in-place and -o cannot be used together");
    if (options->in_place && options->accept_changes)
        return error_set(error, "--in-place changes no file, so it cannot --accept-changes");
    if (!options->settings.output && !options->settings.dry_run && !options->in_place)
        return error_set(error, "mend needs -o DEST, --in-place or --dry-run");
    return true;
}

const struct command command_mend = {
    .name = "mend",
    .summary = "copy a source, with its faults fixed",
    .usage = "(-o DEST | --in-place) [OPTION...] [SOURCE]",
    .about = "Copy a source, and fix its faults: rewrite wrong answers, add missing ones,\n"
             "reformat inputs as the statement says, and update their digests.  Nothing else\n"
             "changes.  With --run, any problem's own programs make its missing inputs and\n"
             "answers; its wrong answers are rewritten only with --jury.\n",
    .examples = "  luckypipe mend --dry-run export.zip\n"
                "  luckypipe mend -o mended.zip export.zip\n"
                "  luckypipe mend --run --in-place problem/\n",
    .common_options = "output in-place run dry-run accept-changes ",
    .options = "output in-place force dry-run accept-changes report compare tolerance " RUN_OPTIONS
               "time-limit memory-limit " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_one_source = true,
    .takes_other = true,
    .check = check,
    .run = run,
};
