#include "pipeline/read/stream/blob.h"

#include <string.h>
#include <sys/stat.h>

struct blob blob_of_memory(const char *bytes, size_t length)
{
    return (struct blob){.bytes = bytes, .length = length, .fd = BLOB_IN_MEMORY};
}

struct blob blob_part(struct blob blob, uint64_t start, uint64_t length)
{
    if (blob.fd == BLOB_IN_MEMORY)
        return blob_of_memory(blob.bytes + start, (size_t)length);
    return (struct blob){.fd = blob.fd, .offset = blob.offset + start, .length = length};
}

struct stream *blob_open(struct blob blob)
{
    if (blob.fd == BLOB_IN_MEMORY)
        return stream_of_memory(blob.bytes, (size_t)blob.length);
    return stream_of_file((struct extent){
        .fd = blob.fd, .seekable = true, .offset = blob.offset, .length = blob.length});
}

bool blob_read(struct blob blob, uint64_t start, void *bytes, size_t length, struct error *error)
{
    if (blob.fd != BLOB_IN_MEMORY)
        return read_exactly(blob.fd, blob.offset + start, bytes, length, error);
    memcpy(bytes, blob.bytes + start, length);
    return true;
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
    text[blob_read(blob, 0, text, length, error) ? length : 0] = '\0';
    return text;
}

bool blob_load(struct blob blob, struct buffer *text, struct error *error)
{
    if (!stream_read_whole(blob_open(blob), text, error))
        return false;
    buffer_append(text, "", 1);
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
    return stream_pour(blob_open(blob), (struct sink){add_to_hash, hash}, error);
}

bool blobs_are_same(struct blob a, struct blob b, struct error *error)
{
    char ours[32 << 10], theirs[sizeof ours];
    for (uint64_t at = 0; a.length == b.length && at < a.length; at += sizeof ours) {
        size_t length = a.length - at < sizeof ours ? (size_t)(a.length - at) : sizeof ours;
        if (!blob_read(a, at, ours, length, error) || !blob_read(b, at, theirs, length, error) ||
            memcmp(ours, theirs, length) != 0)
            return false;
    }
    return a.length == b.length;
}
