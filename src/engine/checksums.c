#include "engine/checksums.h"

#include "engine/oracle/reduce.h"

static unsigned use_of(const struct checksum *checksum)
{
    static const unsigned uses[] = {[CHECKSUM_SHA256] = USE_SHA256,
                                    [CHECKSUM_STRIPPED_MD5] = USE_MD5,
                                    [CHECKSUM_SIZE] = USE_SIZE};
    return uses[checksum->kind];
}

/* An archive is hashed as it is opened. */
static const struct digest *digest_of_archive(const struct dataset *dataset,
                                              const struct checksum *checksum)
{
    const struct member *content = dataset_content(dataset, checksum->member);
    const struct container *inner =
        content && checksum->kind == CHECKSUM_SHA256 ? member_inner(content) : NULL;
    return inner && inner->has_digest ? &inner->digest : NULL;
}

const struct digest *checksums_sha256(const struct task *task, const struct member *member)
{
    const struct digest *digest =
        digest_of_archive(task->dataset, &(struct checksum){.member = member});
    const struct reading *reading = task_reading(task, member);
    if (!digest && reading && (reading->uses & USE_SHA256))
        digest = &reduced_of(reading)->sha256;
    return digest;
}

static bool has_stated_size(const struct dataset *dataset, const struct checksum *checksum)
{
    const struct member *content = dataset_content(dataset, checksum->member);
    return content && checksum->kind == CHECKSUM_SIZE && content->size == checksum->size;
}

void checksums_want(struct task *task)
{
    const struct checksum *checksums = task->dataset->checksums.items;
    for (int is_sha256 = 0; is_sha256 < 2; is_sha256++)
        for (const struct checksum *own = checksums;
             own && own < checksums + task->dataset->checksums.count; own++)
            if ((own->kind == CHECKSUM_SHA256) == is_sha256 &&
                !digest_of_archive(task->dataset, own) && !has_stated_size(task->dataset, own))
                (is_sha256 ? task_want_more : task_want)(task, own->member,
                                                         use_of(own) | USE_CONTENT);
}

enum state { KEPT, BROKEN, UNKNOWN };

static enum state check(const struct task *task, const struct checksum *checksum)
{
    const struct digest *digest = digest_of_archive(task->dataset, checksum);
    if (digest)
        return memcmp(digest->bytes, checksum->digest, sizeof digest->bytes) == 0 ? KEPT : BROKEN;
    if (has_stated_size(task->dataset, checksum))
        return KEPT;
    const struct reading *reading = task_reading(task, checksum->member);
    if (!reading)
        return BROKEN;
    if (!(reading->uses & use_of(checksum)))
        return UNKNOWN;
    const struct reduced *reduced = reduced_of(reading);
    bool is_kept = reduced->stripped.size == checksum->size;
    if (checksum->kind == CHECKSUM_SHA256)
        is_kept =
            memcmp(reduced->sha256.bytes, checksum->digest, sizeof reduced->sha256.bytes) == 0;
    else if (checksum->kind == CHECKSUM_STRIPPED_MD5)
        is_kept =
            memcmp(reduced->stripped.md5, checksum->digest, sizeof reduced->stripped.md5) == 0;
    return is_kept ? KEPT : BROKEN;
}

bool checksum_is_stale_size(const struct task *task, const struct checksum *checksum)
{
    return checksum->kind == CHECKSUM_SIZE && check(task, checksum) == BROKEN;
}

void checksums_check(struct task *task, const struct checksum **broken)
{
    const struct checksum *checksums = task->dataset->checksums.items;
    for (const struct checksum *checksum = checksums;
         checksum < checksums + task->dataset->checksums.count; checksum++) {
        enum state state = check(task, checksum);
        const char *name = checksum->member->name;
        if (state == UNKNOWN)
            warnings_add_alike(&task->dataset->warnings, "unchecked", name,
                               "it could not be read again to be checked against %s",
                               checksum->listed_in->name);
        else if (state == BROKEN &&
                 checksum->kind == CHECKSUM_SIZE) /* the judge does not look at it */
            warnings_add_alike(&task->dataset->warnings, "size", name,
                               "its size is not the one in %s", checksum->listed_in->name);
        else if (state == BROKEN && !broken[checksum->member->id])
            broken[checksum->member->id] = checksum;
    }
}

void checksum_word_fault(const struct checksum *checksum, struct fault *fault)
{
    fault_set(fault, FAULT_CHECKSUM, checksum->member,
              "its %s is not the one in %s: the file has changed, or the digest is stale",
              checksum->kind == CHECKSUM_SHA256 ? "SHA-256" : "MD5", checksum->listed_in->name);
}
