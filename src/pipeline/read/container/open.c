#include "pipeline/read/container/open.h"

#include "pipeline/read/container/fps/fps.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/container/zip/zip.h"
#include "pipeline/read/stream/decompress.h"
#include "pipeline/read/stream/sniff.h"
#include "pipeline/read/stream/stream.h"

static const struct container_type *const types[] = {
    [CONTENT_TEST] = &container_single,
    [CONTENT_TAR] = &container_tar,
    [CONTENT_ZIP] = &container_zip,
    [CONTENT_7Z] = &container_7z,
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
    metered.meter = container_meter(container);
    container->stream = stream_of_file(metered);
    return stream_peek(container->stream, error);
}

/* For what sniffing took for a test. */
static bool look_closer(struct container *container, struct error *error)
{
    if (fps_may_start(container->stream->head, container->stream->head_length)) {
        container->type = &container_fps;
        return true;
    }
    if (!look_for_zip(container, error))
        return false;
    if (!container->outer || container->type != &container_single)
        return true;
    if (container->is_compressed)
        return error_unsupported(error, "one compressed file, not an archive; unpack it");
    return error_damaged(
        error, NULL,
        placeholder_text(placeholder_of(container->stream->head, container->stream->head_length)));
}

static bool count_unpacked(void *scope, const char *bytes, size_t length, struct error *error)
{
    (void)bytes;
    return scope_count_unpacked(scope, length, error);
}

static bool attach(struct container *container, struct stream *stream, struct extent file,
                   struct file_or_text *content, struct error *error)
{
    container->file = file;
    container->can_reread = file.seekable || container->outer;
    container->stream = decompress(stream, content, error);
    container->is_compressed = container->stream && content->compressed;
    if (container->is_compressed)
        container->compression = content->compression;
    return container->stream != NULL;
}

/* Padding and headers can be as large as any member, so all that an inner stream gives counts. */
static bool watch_unpacking(struct container *container, struct error *error)
{
    if (!container->outer || !container->is_compressed)
        return true;
    struct tap tap = {.watch = count_unpacked, .context = container->scope};
    container->stream = stream_tap(container->stream, tap);
    return container->stream && stream_peek(container->stream, error);
}

static bool prepare(struct container *container, struct stream *stream, struct extent file,
                    struct error *error)
{
    struct file_or_text content;
    if (!attach(container, stream, file, &content, error) || !watch_unpacking(container, error))
        return false;
    container->type = types[content.kind];
    if (content.kind == CONTENT_TEST && !look_closer(container, error))
        return false;
    if (container->type->needs_file && !container_need_file(container, error))
        return false;
    return !container->type->list || container->type->list(container, error);
}

struct container *container_open(struct container_scope *scope, const struct member *outer,
                                 struct stream *stream, struct extent file, struct error *error)
{
    struct container *container = container_new(&container_single, scope);
    container->outer = outer;
    if (prepare(container, stream, file, error))
        return container;
    container_close(container);
    return NULL;
}

bool container_reopen(struct container *container, struct stream *stream, struct extent file,
                      struct error *error)
{
    struct file_or_text content;
    if (!attach(container, stream, file, &content, error))
        return false;
    return !container->type->needs_file || container_need_file(container, error);
}
