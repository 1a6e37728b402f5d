#include "pipeline/read/stream/store.h"

#include "base/file.h"

#include <stdlib.h>

/* A temporary file, and the state of the one blob that is being written to it. */
struct store_file {
    struct store_file *next;
    bool is_taken; /* by a writer; guarded by the store's lock */

    /* The rest belong to that writer. */
    int fd;                /* -1 until it is needed */
    uint64_t length;       /* of the file */
    struct buffer pending; /* the blob, for as long as it may stay in memory */
    bool has_failed;       /* a write, so the file's length is not known */
};

static struct store_file *take_file(struct store *store)
{
    pthread_mutex_lock(&store->lock);
    struct store_file *file = store->files;
    while (file && file->is_taken)
        file = file->next;
    if (!file) {
        file = xmalloc(sizeof *file);
        *file = (struct store_file){.next = store->files, .fd = -1};
        store->files = file;
    }
    file->is_taken = true;
    pthread_mutex_unlock(&store->lock);
    return file;
}

static bool write_to_file(struct store_file *file, const char *bytes, size_t length,
                          struct error *error)
{
    if (file->fd < 0)
        file->fd = file_temporary(error);
    file->length += length;
    bool ok =
        file->fd >= 0 && (file_write(file->fd, bytes, length) || file_temporary_failed(error));
    file->has_failed |= !ok;
    return ok;
}

bool blob_write(struct blob_writer *writer, const char *bytes, size_t length, struct error *error)
{
    if (length == 0)
        return true;
    struct store *store = writer->store;
    if (!writer->file)
        writer->file = take_file(store);
    struct store_file *file = writer->file;
    bool is_in_memory = file->pending.length == writer->length;
    writer->length += length;
    if (!is_in_memory)
        return write_to_file(file, bytes, length, error);
    if (atomic_fetch_sub(&store->memory_left, (int64_t)length) >= (int64_t)length) {
        buffer_append(&file->pending, bytes, length);
        return true;
    }

    /* The blob does not fit in memory, so its start moves to the file too. */
    store->memory_left += (int64_t)writer->length;
    bool ok = write_to_file(file, file->pending.bytes, file->pending.length, error);
    buffer_free(&file->pending);
    return ok && write_to_file(file, bytes, length, error);
}

static bool write_for_sink(void *writer, const char *bytes, size_t length, struct error *error)
{
    return blob_write(writer, bytes, length, error);
}

struct sink blob_writer_sink(struct blob_writer *writer)
{
    return (struct sink){write_for_sink, writer};
}

/* Returns 0 once all the numbers have been used. */
static uint32_t next_serial(void)
{
    static atomic_uint_fast64_t last;
    uint64_t serial = ++last;
    return serial <= UINT32_MAX ? (uint32_t)serial : 0;
}

struct blob blob_finish(struct blob_writer *writer)
{
    struct store *store = writer->store;
    struct store_file *file = writer->file;
    uint64_t length = writer->length;
    *writer = (struct blob_writer){.store = store};
    if (!file || file->has_failed)
        return (struct blob){0};

    struct blob blob;
    pthread_mutex_lock(&store->lock);
    if (file->pending.length > 0)
        blob = blob_of_memory(
            arena_copy_bytes(&store->memory, file->pending.bytes, file->pending.length),
            file->pending.length);
    else
        blob = (struct blob){.fd = file->fd, .offset = file->length - length, .length = length};
    buffer_free(&file->pending);
    file->is_taken = false;
    pthread_mutex_unlock(&store->lock);
    store->length += length;
    blob.serial = next_serial();
    return blob;
}

bool store_add(struct store *store, struct stream *stream, struct blob *blob, struct error *error)
{
    struct blob_writer writer = {.store = store};
    bool ok = stream_pour(stream, blob_writer_sink(&writer), error);
    *blob = blob_finish(&writer);
    return ok;
}

bool store_add_bytes(struct store *store, const char *bytes, size_t length, struct blob *blob,
                     struct error *error)
{
    struct blob_writer writer = {.store = store};
    bool ok = blob_write(&writer, bytes, length, error);
    *blob = blob_finish(&writer);
    return ok;
}

void store_free(struct store *store)
{
    while (store->files) {
        struct store_file *file = store->files;
        store->files = file->next;
        file_close(&file->fd);
        buffer_free(&file->pending);
        free(file);
    }
    arena_free(&store->memory);
}
