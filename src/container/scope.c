/* The part of container.h that is about a whole source. */
#include "container/container.h"

void scope_init(struct container_scope *scope, const char *path)
{
    static const struct selection everything;
    *scope = (struct container_scope){.path = path,
                                      .label = strcmp(path, "-") == 0 ? "stdin" : path,
                                      .selection = &everything,
                                      .lock = PTHREAD_MUTEX_INITIALIZER};
}

bool scope_adopt(struct container *inner, struct error *error)
{
    struct container_scope *scope = inner->scope;
    pthread_mutex_lock(&scope->lock);
    uint32_t number = (uint32_t)scope->inner.count;
    bool is_owned = vector_add(&scope->inner, &inner, sizeof(struct container *));
    bool ok = is_owned && table_add(&scope->inner_by_member, member_hash(inner->outer), number);
    pthread_mutex_unlock(&scope->lock);
    if (!is_owned)
        container_close(inner);
    else if (!ok)
        container_release(inner);
    return ok || error_memory(error);
}

struct container *member_inner(const struct member *member)
{
    if (!member_may_hold_others(member))
        return NULL;
    struct container_scope *scope = member->container->scope;
    pthread_mutex_lock(&scope->lock);
    struct table_search search = table_search(&scope->inner_by_member, member_hash(member));
    uint32_t number = table_next(&search);
    struct container *inner =
        number == TABLE_ABSENT ? NULL : ((struct container **)scope->inner.items)[number];
    pthread_mutex_unlock(&scope->lock);
    return inner;
}

bool scope_count_unpacked(struct container_scope *scope, uint64_t bytes, struct error *error)
{
    uint64_t limit = ((uint64_t)UNPACK_ALLOWANCE_MIB << 20) + UNPACK_FACTOR * scope->size;
    if (bytes <= limit && atomic_fetch_add(&scope->unpacked, bytes) + bytes <= limit)
        return true;
    return error_set(error,
                     "the archives in it unpack to too much: the limit is %d MiB, and %d times its "
                     "own size",
                     UNPACK_ALLOWANCE_MIB, UNPACK_FACTOR);
}

void scope_free(struct container_scope *scope)
{
    for (size_t i = 0; i < scope->inner.count; i++)
        container_close(((struct container **)scope->inner.items)[i]);
    vector_free(&scope->inner);
    table_free(&scope->inner_by_member);
}
