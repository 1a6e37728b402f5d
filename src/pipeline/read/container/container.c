#include "pipeline/read/container/container.h"

#include "base/file.h"
#include "base/memory.h"
#include "pipeline/read/stream/decompress.h"

#include <assert.h>
#include <stdlib.h>

struct container *container_new(const struct container_type *type, struct container_scope *scope)
{
    struct container *container = xmalloc(sizeof *container);
    *container =
        (struct container){.type = type, .scope = scope, .file.fd = -1, .can_reread = true};
    return container;
}

void *container_add_state(struct container *container, size_t size)
{
    container->state = xcalloc(1, size);
    return container->state;
}

void container_fail(struct container *container, const struct error *cause)
{
    container->is_unsupported = cause->kind == ERROR_UNSUPPORTED;
    container->failure = xstrdup(cause->text);
}

void container_release(struct container *container)
{
    stream_close(container->stream);
    container->stream = NULL;
    if (container->file.owned)
        file_close(&container->file.fd);
    container->file = (struct extent){.fd = -1};
}

void container_close(struct container *container)
{
    if (!container)
        return;
    if (container->state && container->type->close)
        container->type->close(container);
    free(container->state);
    free(container->failure);
    container_release(container);
    arena_free(&container->catalog.arena);
    vector_free(&container->catalog.members);
    table_free(&container->catalog.keys);
    buffer_free(&container->catalog.folders);
    vector_free(&container->catalog.attributes);
    free(container);
}

struct stream *container_take_stream(struct container *container, struct error *error)
{
    struct stream *stream = container->stream;
    container->stream = NULL;
    if (stream)
        return stream;
    assert(container->file.seekable);
    struct extent borrowed = container->file;
    borrowed.owned = false;
    struct file_or_text content;
    return decompress(stream_of_file(borrowed), &content, error);
}

bool container_need_file(struct container *container, struct error *error)
{
    struct extent *file = &container->file;
    if (!file->owned && (!file->seekable || container->is_compressed)) {
        *file = (struct extent){.fd = file_temporary(error), .owned = true, .seekable = true};
        if (file->fd < 0 || !stream_drain(container->stream, file->fd, error))
            return false;
    }
    stream_close(container->stream);
    container->stream = NULL;
    container->can_reread = true;
    struct stat status;
    if (fstat(file->fd, &status) != 0)
        return error_errno(error, "cannot read");
    uint64_t size = (uint64_t)status.st_size;
    file->length = size > file->offset ? size - file->offset : 0;
    return true;
}

atomic_uint_fast64_t *container_meter(const struct container *container)
{
    return container->outer ? NULL : container->scope->meter;
}

bool container_has_configuration(const struct container *container)
{
    while (container->outer && !container->catalog.has_configuration)
        container = container->outer->container;
    return container->catalog.has_configuration;
}

/* In a stream, a manifest may come last. */
bool container_may_list_digests(const struct container *container)
{
    if (container->scope->hashes_all || !container->scope->checks_digests)
        return container->scope->hashes_all;
    return container->type->open_entries || container->catalog.has_digests;
}

const char *member_shown_name(const struct member *member)
{
    const struct container *container = member->container;
    return container->type->shown_name ? container->type->shown_name(container, member)
                                       : member->name;
}

void scope_init(struct container_scope *scope, const char *path)
{
    static const struct selection everything;
    *scope = (struct container_scope){.path = path,
                                      .label = strcmp(path, "-") == 0 ? "stdin" : path,
                                      .selection = &everything,
                                      .lock = PTHREAD_MUTEX_INITIALIZER};
}

void scope_adopt(struct container *inner)
{
    struct container_scope *scope = inner->scope;
    pthread_mutex_lock(&scope->lock);
    uint32_t number = (uint32_t)scope->inner.count;
    vector_add(&scope->inner, &inner, sizeof(struct container *));
    table_add(&scope->inner_by_member, member_hash(inner->outer), number);
    pthread_mutex_unlock(&scope->lock);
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
