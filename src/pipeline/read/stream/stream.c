#include "pipeline/read/stream/stream.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DRAIN_BYTES = 64 << 10 };

ssize_t stream_read(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    size_t done = size_min(length, stream->head_length - stream->head_taken);
    memcpy(bytes, stream->head + stream->head_taken, done);
    stream->head_taken += done;
    while (done < length && !stream->ended) {
        ssize_t got =
            cancel_check(error) ? stream->read(stream, bytes + done, length - done, error) : -1;
        if (got < 0)
            return -1;
        stream->ended = got == 0;
        done += (size_t)got;
    }
    return (ssize_t)done;
}

bool stream_peek(struct stream *stream, struct error *error)
{
    if (stream->head_length > 0)
        return true;
    char head[STREAM_HEAD_BYTES];
    ssize_t got = stream_read(stream, head, sizeof head, error);
    if (got < 0)
        return false;
    stream->head_length = (size_t)got;
    memcpy(stream->head, head, stream->head_length);
    return true;
}

bool stream_drain(struct stream *stream, int copy, struct error *error)
{
    char bytes[DRAIN_BYTES];
    ssize_t got;
    while ((got = stream_read(stream, bytes, sizeof bytes, error)) > 0)
        if (copy >= 0 && !file_write(copy, bytes, (size_t)got))
            return file_temporary_failed(error);
    return got == 0;
}

int stream_to_temporary(struct stream *stream, struct error *error)
{
    int fd = stream ? file_temporary(error) : -1;
    if (fd >= 0 && !stream_drain(stream, fd, error))
        file_close(&fd);
    stream_close(stream);
    if (fd >= 0)
        lseek(fd, 0, SEEK_SET);
    return fd;
}

void stream_close(struct stream *stream)
{
    if (stream)
        stream->close(stream);
}

void stream_restart(struct stream *stream)
{
    stream->ended = false;
    stream->head_length = stream->head_taken = 0;
}

void stream_free(struct stream *stream)
{
    free(stream);
}

void *stream_new(size_t size, struct stream methods)
{
    struct stream *stream = xmalloc(size);
    *stream = methods;
    return stream;
}

struct memory_stream {
    struct stream stream;
    const char *next, *end;
};

static ssize_t read_memory(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct memory_stream *self = (struct memory_stream *)stream;
    length = size_min(length, (size_t)(self->end - self->next));
    memcpy(bytes, self->next, length);
    self->next += length;
    return (ssize_t)length;
}

struct stream *stream_of_memory(const char *bytes, size_t length)
{
    struct memory_stream *self =
        stream_new(sizeof *self, (struct stream){.read = read_memory, .close = stream_free});
    self->next = length ? bytes : ""; /* an empty buffer may have no address */
    self->end = self->next + length;
    return &self->stream;
}

struct file_stream {
    struct stream stream;
    struct extent rest;
};

/* A pipe may stay silent for ever. */
static ssize_t read_pipe(int fd, char *bytes, size_t length)
{
    while (!cancel_requested()) {
        int ready = poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, CANCEL_POLL_MS);
        if (ready < 0 && errno != EINTR)
            return -1;
        if (ready > 0) {
            ssize_t got = read(fd, bytes, length);
            if (got >= 0 || errno != EAGAIN)
                return got;
        }
    }
    errno = EINTR;
    return -1;
}

static void consume(struct extent *rest, uint64_t length)
{
    rest->offset += length;
    rest->length -= length;
    if (rest->meter)
        atomic_fetch_add_explicit(rest->meter, length, memory_order_relaxed);
}

static ssize_t read_file(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct extent *rest = &((struct file_stream *)stream)->rest;
    if (rest->length < length)
        length = (size_t)rest->length;
    if (length == 0)
        return 0;
    ssize_t got = rest->seekable ? pread(rest->fd, bytes, length, (off_t)rest->offset)
                                 : read_pipe(rest->fd, bytes, length);
    if (got < 0) {
        error_errno(error, "cannot read");
        return -1;
    }
    consume(rest, (uint64_t)got);
    return got;
}

static void close_file(struct stream *stream)
{
    struct extent *rest = &((struct file_stream *)stream)->rest;
    if (rest->owned)
        close(rest->fd);
    free(stream);
}

struct stream *stream_of_file(struct extent extent)
{
    struct file_stream *file =
        stream_new(sizeof *file, (struct stream){.read = read_file, .close = close_file});
    file->rest = extent;
    return &file->stream;
}

struct stream *stream_of_path(int directory, const char *path, atomic_uint_fast64_t *meter,
                              struct error *error)
{
    int fd = openat(directory, path, FILE_OPEN);
    if (fd < 0) {
        error_errno(error, "cannot open");
        return NULL;
    }
    return stream_of_file((struct extent){
        .fd = fd, .owned = true, .seekable = true, .length = STREAM_TO_END, .meter = meter});
}

void stream_whole_file(const struct stream *stream, struct extent *file)
{
    const struct extent *rest = &((const struct file_stream *)stream)->rest;
    if (stream->read == read_file && rest->owned)
        *file = (struct extent){.fd = rest->fd, .seekable = true, .length = STREAM_TO_END};
}

void stream_rest_of_file(const struct stream *stream, struct extent *file)
{
    if (stream->read != read_file)
        return;
    *file = ((const struct file_stream *)stream)->rest;
    file->offset -= stream->head_length - stream->head_taken;
    file->length += stream->head_length - stream->head_taken;
}

void stream_skip(struct stream *stream, uint64_t length)
{
    struct extent *rest = &((struct file_stream *)stream)->rest;
    assert(stream->read == read_file && rest->seekable &&
           stream->head_taken == stream->head_length);
    consume(rest, length);
}

bool read_exactly(int fd, uint64_t offset, void *bytes, size_t length, struct error *error)
{
    struct file_stream file = {
        .stream.read = read_file,
        .rest = {.fd = fd, .seekable = true, .offset = offset, .length = length}};
    ssize_t got = stream_read(&file.stream, bytes, length, error);
    return got == (ssize_t)length || error_damaged(error, NULL, "the file ends too soon");
}

struct tapped {
    struct stream stream;
    struct stream *under;
    struct tap tap;
};

static ssize_t read_tapped(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    const struct tapped *self = (const struct tapped *)stream;
    ssize_t got = stream_read(self->under, bytes, length, error);
    if (got < 0 && self->tap.failure)
        error_copy(self->tap.failure, error);
    if (got > 0 && self->tap.watch &&
        !self->tap.watch(self->tap.context, bytes, (size_t)got, error))
        return -1;
    return got;
}

static void close_tapped(struct stream *stream)
{
    const struct tapped *self = (const struct tapped *)stream;
    if (!self->tap.borrows)
        stream_close(self->under);
    free(stream);
}

struct stream *stream_tap(struct stream *under, struct tap tap)
{
    if (!under)
        return NULL;
    struct tapped *self =
        stream_new(sizeof *self, (struct stream){.read = read_tapped, .close = close_tapped});
    self->under = under;
    self->tap = tap;
    return &self->stream;
}
