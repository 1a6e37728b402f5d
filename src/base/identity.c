#include "base/identity.h"

struct identity {
    uint64_t device, inode;
};

static struct identity identity_of(const struct stat *status)
{
    return (struct identity){(uint64_t)status->st_dev, (uint64_t)status->st_ino};
}

bool identities_add(struct identities *set, const struct stat *status)
{
    struct identity identity = identity_of(status);
    uint32_t number = (uint32_t)set->files.count;
    return vector_add(&set->files, &identity, sizeof identity) &&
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
