#include "engine/inventory.h"

#include "base/file.h"
#include "engine/checksums.h"
#include "package/manifests.h"
#include "terminal/console.h"
#include "text/sums.h"

static bool is_renewed(const struct settings *settings)
{
    struct stat held, written;
    return settings->manifest && stat(settings->manifest, &held) == 0 &&
           stat(settings->output, &written) == 0 && file_same(&held, &written);
}

bool inventory_prepare(struct job *job)
{
    job->result.force |= is_renewed(job->settings);
    return true;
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
                     "it is left out of the manifest, as it leads to no file of the source");
}

/* By name, so that it does not depend on the container. */
bool inventory_write(struct job *job)
{
    if (!dataset_index(job->dataset, job->error))
        return false;
    FILE *out = file_stream(fcntl(job->result.archive, F_DUPFD_CLOEXEC, 0), "w");
    for (size_t i = 0; out && i < job->dataset->members.count && !error_is_set(job->error); i++)
        write_line(job, job->dataset->by_name[i], out);
    if (!out || !file_stream_close(out))
        error_errno(job->error, "%s: cannot write", job->result.path);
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
    if (!is_broken || job->settings->force || !is_renewed(job->settings))
        return result_publish(&job->result, NULL, job->error);
    console_say(
        "%s is left as it is, since files have changed; --force accepts them as they are now",
        job->result.path);
    return true;
}
