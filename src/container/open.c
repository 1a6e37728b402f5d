#include "container/open.h"

#include "container/types.h"
#include "container/zip/zip.h"
#include "stream/decompress.h"

static const struct container_type *const types[] = {
    [CONTENT_TEST] = &container_single,
    [CONTENT_TAR] = &container_tar,
    [CONTENT_ZIP] = &container_zip,
};

/* A zip is found from its end, so anything may come before it, such as a program that unpacks it.
 * A pipe is copied to find out only if it starts like a program. */
static bool look_for_zip(struct container *container, struct error *error)
{
    const struct stream *stream = container->stream;
    bool is_at_hand = container->file.seekable && !container->is_compressed;
    if (!is_at_hand && !sniff_may_precede_zip(stream->head, stream->head_length))
        return true;
    bool found = false;
    if (!container_need_file(container, error) || !zip_find_end(&container->file, &found, error))
        return false;
    if (found) {
        container->type = &container_zip;
        return true;
    }
    struct extent metered = container->file;
    metered.owned = false;
    metered.meter = container->scope->meter;
    container->stream = stream_of_file(metered, error);
    return container->stream != NULL;
}

struct container *container_open(struct container_scope *scope, struct stream *stream,
                                 struct extent file, struct error *error)
{
    struct content content;
    stream = decompress(stream, &content, error);
    struct container *container = stream ? container_new(types[content.kind], scope, error) : NULL;
    if (!container) {
        stream_close(stream);
        return NULL;
    }
    container->file = file;
    container->stream = stream;
    container->is_compressed = content.compressed;
    container->can_reread = file.seekable;
    bool ok = content.kind != CONTENT_TEST || look_for_zip(container, error);
    if (ok && container->type->list)
        ok = container->type->list(container, error);
    if (ok)
        return container;
    container_close(container);
    return NULL;
}
