#include "pipeline/read/stream/blob.h"

#include "base/file.h"

#include <string.h>

struct stream *blob_open(struct blob blob, struct error *error)
{
    return stream_of_file(
        (struct extent){
            .fd = blob.fd, .seekable = true, .offset = blob.offset, .length = blob.length},
        error);
}

struct blob blob_of_file(int fd)
{
    struct stat status;
    return fd >= 0 && fstat(fd, &status) == 0
               ? (struct blob){.fd = fd, .length = (uint64_t)status.st_size}
               : (struct blob){0};
}

char *blob_head(struct blob blob, char *text, size_t size, struct error *error)
{
    size_t length = blob.length < size ? (size_t)blob.length : size - 1;
    text[read_exactly(blob.fd, blob.offset, text, length, error) ? length : 0] = '\0';
    return text;
}

bool blob_load(struct blob blob, struct buffer *text, struct error *error)
{
    if (!stream_read_whole(blob_open(blob, error), text, error) || !buffer_append(text, "", 1))
        return error_memory(error);
    text->length--;
    return true;
}

static bool add_to_hash(void *hash, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    sha256_add(hash, bytes, length);
    return true;
}

bool blob_hash(struct blob blob, struct sha256 *hash, struct error *error)
{
    return stream_pour(blob_open(blob, error), (struct sink){add_to_hash, hash}, error);
}

bool blobs_are_same(struct blob a, struct blob b, struct error *error)
{
    char ours[32 << 10], theirs[sizeof ours];
    for (uint64_t at = 0; a.length == b.length && at < a.length; at += sizeof ours) {
        size_t length = a.length - at < sizeof ours ? (size_t)(a.length - at) : sizeof ours;
        if (!read_exactly(a.fd, a.offset + at, ours, length, error) ||
            !read_exactly(b.fd, b.offset + at, theirs, length, error) ||
            memcmp(ours, theirs, length) != 0)
            return false;
    }
    return a.length == b.length;
}

static bool write_to_store(void *context, const char *bytes, size_t length, struct error *error)
{
    struct store *store = context;
    if (store->fd < 0 && (store->fd = file_temporary(error)) < 0)
        return false;
    store->length += length;
    return file_write(store->fd, bytes, length) || file_temporary_failed(error);
}

struct sink store_begin(struct store *store, struct blob *blob)
{
    pthread_mutex_lock(&store->lock);
    blob->offset = store->length;
    return (struct sink){write_to_store, store};
}

void store_end(struct store *store, struct blob *blob)
{
    static atomic_uint_fast64_t serial;
    *blob = (struct blob){store->fd, blob->offset, store->length - blob->offset, ++serial};
    pthread_mutex_unlock(&store->lock);
}

bool store_add(struct store *store, struct stream *stream, struct blob *blob, struct error *error)
{
    bool ok = stream_pour(stream, store_begin(store, blob), error);
    store_end(store, blob);
    return ok;
}

bool store_add_bytes(struct store *store, const char *bytes, size_t length, struct blob *blob,
                     struct error *error)
{
    return store_add(store, stream_of_memory(bytes, length, error), blob, error);
}

void store_free(struct store *store)
{
    file_close(&store->fd);
}
