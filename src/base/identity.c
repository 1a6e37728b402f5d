#include "base/identity.h"

#include "base/system.h"

struct identity {
    uint64_t device, inode;
};

static struct identity identity_of(const struct stat *status)
{
    return (struct identity){(uint64_t)status->st_dev, (uint64_t)status->st_ino};
}

void identities_add(struct identities *set, const struct stat *status)
{
    struct identity identity = identity_of(status);
    uint32_t number = (uint32_t)set->files.count;
    vector_add(&set->files, &identity, sizeof identity);
    table_add(&set->table, table_hash(&identity, sizeof identity), number);
}

uint32_t identities_find(const struct identities *set, const struct stat *status)
{
    const struct identity wanted = identity_of(status), *files = set->files.items;
    struct table_search search = table_search(&set->table, table_hash(&wanted, sizeof wanted));
    for (uint32_t number; (number = table_next(&search)) != TABLE_ABSENT;)
        if (files[number].device == wanted.device && files[number].inode == wanted.inode)
            return number;
    return IDENTITY_ABSENT;
}

void identities_free(struct identities *set)
{
    vector_free(&set->files);
    table_free(&set->table);
}

/* The change time catches a rewrite that restores the modification time.  The device is left out,
 * because it differs between the clients of a network file system. */
static struct digest digest_of(const struct stat *status)
{
    const int64_t fields[] = {(int64_t)status->st_ino, status->st_size,
                              status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                              status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    return sha256_of(fields, sizeof fields);
}

/* File times advance in ticks of up to 10 ms.  A file written in the current tick could be written
 * again, after being read, with no change to show for it; so the tick is waited out. */
struct digest file_state(const struct stat *status)
{
    struct timespec now, tick;
    system_file_clock(&now, &tick);
    if (now.tv_sec == status->st_ctim.tv_sec && now.tv_nsec <= status->st_ctim.tv_nsec)
        nanosleep(&tick, NULL);
    return digest_of(status);
}

bool file_state_holds(const struct digest *state, const struct stat *status)
{
    struct digest now = digest_of(status);
    return digest_compare(state, &now) == 0;
}
