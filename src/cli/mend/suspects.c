#include "cli/mend/suspects.h"

#include "base/memory.h"
#include "engine/checksums.h"
#include "engine/oracle/reduce.h"
#include "package/compare/spacing.h"
#include "package/model/fetch.h"

#include <stdlib.h>
#include <string.h>

/* Returns the problem to whose layout mend would reformat an input; NULL if it would leave it as it
 * is. */
static const struct problem *layout_for(const struct job *job, const struct member *member)
{
    const struct test *test = dataset_test_of(job->dataset, member);
    if (!test || !oracle_solves(job_oracle(job, test)))
        return NULL;
    const struct problem *problem = oracle_problem(job_oracle(job, test), test);
    if (!problem || spacing_is_right(reduced_of(task_reading(job->task, member))->spacing, problem))
        return NULL;
    return problem;
}

static bool add_to_hash(void *hash, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    sha256_add(hash, bytes, length);
    return true;
}

/* An input whose line ends were changed, as by git, gets its listed bytes back from mend. */
static bool is_restored(struct job *job, const struct checksum *broken)
{
    const struct problem *problem = layout_for(job, broken->member);
    if (!problem || broken->kind != CHECKSUM_SHA256)
        return false;
    struct sha256 hash;
    sha256_start(&hash);
    struct respacer respacer = {.problem = problem, .out = {add_to_hash, &hash}};
    if (!stream_pour(blob_open(fetch_blob(&job->fetcher, broken->member)), respacer_sink(&respacer),
                     job->error) ||
        !respacer_finish(&respacer, job->error))
        return false;
    return memcmp(sha256_finish(&hash).bytes, broken->digest, sizeof broken->digest) == 0;
}

/* Other names for the same bytes are suspect too. */
static void mark(struct mending *mending, const struct member *member)
{
    const struct member *content = dataset_content(mending->job->dataset, member);
    mending->is_suspect[content ? content->id : member->id] = true;
}

bool suspects_find(struct mending *mending)
{
    struct job *job = mending->job;
    const struct dataset *dataset = job->dataset;
    const struct checksum **broken = job->verification.broken;
    if (!broken || job_options(job)->accept_changes)
        return true;
    mending->is_suspect = xcalloc(dataset->id_room, sizeof(bool));
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (broken[member->id] && layout_for(job, member))
            fetch_want(&job->fetcher, member);
    }
    if (!fetch_all(&job->fetcher, job->error))
        return false;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (broken[member->id] && !is_restored(job, broken[member->id]))
            mark(mending, member);
    }
    /* QDUOJ lists no digest of an input, only its size. */
    const struct checksum *checksums = dataset->checksums.items;
    for (size_t i = 0; i < dataset->checksums.count; i++)
        if (dataset->parts[checksums[i].member->id] == PART_INPUT &&
            checksum_is_stale_size(job->task, &checksums[i]))
            mark(mending, checksums[i].member);
    return !error_is_set(job->error);
}

bool is_suspect(const struct mending *mending, const struct member *member)
{
    if (!member || !mending->is_suspect)
        return false;
    const struct member *content = dataset_content(mending->job->dataset, member);
    for (member = content ? content : member; member; member = member->container->outer)
        if (mending->is_suspect[member->id])
            return true;
    return false;
}

bool test_is_suspect(const struct mending *mending, const struct test *test)
{
    return is_suspect(mending, test->input) ||
           (test->answer && is_suspect(mending, test->answer->container->outer));
}
