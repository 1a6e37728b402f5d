#include "engine/inventory.h"

#include "base/file.h"
#include "base/sums.h"
#include "engine/checksums.h"
#include "package/formats/manifests.h"
#include "report/terminal/console.h"

#include <string.h>
#include <unistd.h>

static bool is_renewed(const struct settings *settings)
{
    struct stat held, written;
    return settings->manifest && stat(settings->manifest, &held) == 0 &&
           stat(settings->output, &written) == 0 && file_same(&held, &written);
}

void inventory_prepare(struct job *job)
{
    job->result.force |= is_renewed(job->settings);
}

static void write_line(struct job *job, const struct member *member, FILE *out)
{
    const struct digest *digest = checksums_sha256(job->task, member);
    if (member->kind == MEMBER_UNREADABLE)
        error_set(job->error, "%s cannot be read, so no manifest is written; see --exclude",
                  member->name);
    else if (manifests_would_list(job->dataset, member) && digest)
        sums_write_line(out, digest, member->name);
    else if (manifests_would_list(job->dataset, member))
        error_set(job->error, "%s could not be read whole, so no manifest is written",
                  member->name);
    else if (member->kind != MEMBER_FILE && member->kind != MEMBER_SPECIAL &&
             member->purpose != PURPOSE_LEFT_OUT && !dataset_content(job->dataset, member))
        warnings_add(&job->dataset->warnings, "unlisted", member->name,
                     "it is left out of the manifest, because it leads to no file of the source");
}

/* --force may also replace a file that is no manifest, which then has nothing to keep. */
static void load_earlier(struct job *job, struct manifest *earlier)
{
    const struct settings *settings = job->settings;
    const char *path = access(settings->output, F_OK) == 0 ? settings->output : settings->manifest;
    struct error failure = {0};
    if (!path || manifest_load(earlier, job->dataset, path, &failure))
        return;
    manifest_free(earlier);
    strings_add(&job->overwritten, path);
    strings_add(&job->overwritten, "it could not be read as a manifest, and none of it is kept");
}

static void take_earlier_line(struct job *job, const struct manifest_line *line, FILE *out)
{
    if (!manifests_can_check(job->dataset, line->name)) {
        sums_write_line(out, &line->digest, line->name);
        return;
    }
    const struct member *member = dataset_find(job->dataset, line->name);
    const struct digest *digest = member ? checksums_sha256(job->task, member) : NULL;
    if (digest && digest_compare(digest, &line->digest) == 0)
        return;
    strings_add(&job->overwritten, line->name);
    strings_add(&job->overwritten, digest ? "it has changed, and is accepted as it is now"
                                          : "it is missing, and is no longer listed");
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct manifest_line *)left)->name,
                  ((const struct manifest_line *)right)->name);
}

/* By name, so that it does not depend on the container. */
static void write_lines(struct job *job, struct manifest *earlier, FILE *out)
{
    const struct dataset *dataset = job->dataset;
    const struct manifest_line *lines = earlier->lines.items;
    size_t next = 0;
    vector_sort(&earlier->lines, sizeof *lines, by_name);
    for (size_t i = 0; i < earlier->comments.count; i++)
        fprintf(out, "%s\n", earlier->comments.items[i]);
    for (size_t i = 0; i < dataset->members.count && !error_is_set(job->error); i++) {
        while (lines && next < earlier->lines.count &&
               strcmp(lines[next].name, dataset->by_name[i]->name) <= 0)
            take_earlier_line(job, &lines[next++], out);
        write_line(job, dataset->by_name[i], out);
    }
    while (lines && next < earlier->lines.count)
        take_earlier_line(job, &lines[next++], out);
}

bool inventory_write(struct job *job)
{
    struct manifest earlier = {0};
    dataset_index(job->dataset);
    load_earlier(job, &earlier);
    FILE *out = file_stream(fcntl(job->result.archive, F_DUPFD_CLOEXEC, 0), "w");
    if (out)
        write_lines(job, &earlier, out);
    if (!out || !file_stream_close(out))
        error_errno(job->error, "%s: cannot write", job->result.path);
    manifest_free(&earlier);
    return !error_is_set(job->error);
}

bool inventory_publish(struct job *job)
{
    const struct dataset *dataset = job->dataset;
    bool is_broken = false;
    for (size_t i = 0; i < dataset->defects.count; i++)
        is_broken |= dataset_defect(dataset, i)->kind == FAULT_CHECKSUM;
    for (size_t i = 0; job->verification.broken && i < dataset->members.count; i++)
        is_broken |= job->verification.broken[dataset_member(dataset, i)->id] != NULL;
    if (is_broken && !job->settings->force && is_renewed(job->settings)) {
        console_say(
            "%s is left as it is, since files have changed; --force accepts them as they are now",
            job->result.path);
        return true;
    }
    if (!result_publish(&job->result, NULL, job->error))
        return false;
    for (size_t i = 0; job->settings->force && i < job->overwritten.count; i += 2)
        console_say("%s: %s", job->overwritten.items[i], job->overwritten.items[i + 1]);
    return true;
}
