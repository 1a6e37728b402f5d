#include "container/container.h"

#include "base/file.h"
#include "stream/decompress.h"

#include <assert.h>
#include <stdlib.h>

struct container *container_new(const struct container_type *type, struct container_scope *scope,
                                struct error *error)
{
    struct container *container = malloc(sizeof *container);
    if (container)
        *container =
            (struct container){.type = type, .scope = scope, .file.fd = -1, .can_reread = true};
    else
        error_memory(error);
    return container;
}

void *container_add_state(struct container *container, size_t size, struct error *error)
{
    container->state = calloc(1, size);
    if (!container->state)
        error_memory(error);
    return container->state;
}

bool container_fail(struct container *container, const struct error *cause, struct error *error)
{
    container->is_unsupported = cause->kind == ERROR_UNSUPPORTED;
    container->failure = strdup(cause->text);
    return container->failure || error_memory(error);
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
    struct content content;
    return decompress(stream_of_file(borrowed, error), &content, error);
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
    if (!container->scope->checks_digests)
        return false;
    return container->type->open_entries || container->catalog.has_digests;
}

const char *member_shown_name(const struct member *member)
{
    const struct container *container = member->container;
    return container->type->shown_name ? container->type->shown_name(container, member)
                                       : member->name;
}
