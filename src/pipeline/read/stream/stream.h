/* A sequence of bytes.  Streams are layered: a file, perhaps inflated, perhaps one member of that.
 */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_STREAM_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_STREAM_H

#include "base/buffer.h"
#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { STREAM_HEAD_BYTES = 512 };

/* The first member of each implementation's own struct. */
struct stream {
    /* Returns a count above 0; or 0 at the end, once every check on the stream has passed; or -1
     * with the error set. */
    ssize_t (*read)(struct stream *stream, char *bytes, size_t length, struct error *error);
    /* Frees the stream and the streams that it reads from. */
    void (*close)(struct stream *stream);

    bool ended;
    size_t head_length, head_taken;
    char head[STREAM_HEAD_BYTES];
};

/* Reads until the buffer is full, so fewer bytes mean the end, and where a pipe happened to pause
 * has no effect on the caller.  Returns -1 on error. */
ssize_t stream_read(struct stream *stream, char *bytes, size_t length, struct error *error);

/* Loads stream->head from an unread stream.  Reading still starts at the first byte. */
bool stream_peek(struct stream *stream, struct error *error);

/* Reads to the end, so that the checksums are checked.  Copies the bytes to the descriptor `copy`,
 * unless that is negative. */
bool stream_drain(struct stream *stream, int copy, struct error *error);

/* Copies all of a stream to a temporary file, and closes the stream, which may be NULL after an
 * error.  Returns the file, positioned at its start, or -1. */
int stream_to_temporary(struct stream *stream, struct error *error);

/* Closes and frees a stream.  Accepts NULL. */
void stream_close(struct stream *stream);

/* For a stream that serves one member after another: forgets that the last one ended. */
void stream_restart(struct stream *stream);

/* For implementations: a `close` that only frees the stream. */
void stream_free(struct stream *stream);

/* For implementations: allocates `size` bytes, which begin with a copy of `methods`. */
void *stream_new(size_t size, struct stream methods);

#define STREAM_TO_END UINT64_MAX

struct splitter;

/* The part of a file that a stream reads. */
struct extent {
    int fd;
    bool owned;    /* closed with the stream, or if it cannot be made */
    bool seekable; /* if so, any number of streams can share the descriptor */
    uint64_t offset, length;
    atomic_uint_fast64_t *meter; /* counts the bytes read, unless NULL */
    struct splitter *splitter;   /* helps to inflate them, unless NULL; needs a seekable file */
};

/* Returns a stream that reads part of a file. */
struct stream *stream_of_file(struct extent extent);

/* Returns a stream that reads bytes in memory, which must outlast it. */
struct stream *stream_of_memory(const char *bytes, size_t length);

/* Opens a regular file.  The meter may be NULL. */
struct stream *stream_of_path(int directory, const char *path, atomic_uint_fast64_t *meter,
                              struct error *error);

/* If the stream is from stream_of_path, sets *file to its file, which stays the stream's. */
void stream_whole_file(const struct stream *stream, struct extent *file);

/* If the stream reads a file, sets *file to what is left of it. */
void stream_rest_of_file(const struct stream *stream, struct extent *file);

/* Skips bytes of a stream that reads a file.  It must be seekable, and have that many bytes left.
 */
void stream_skip(struct stream *stream, uint64_t length);

/* Reads exactly `length` bytes at an offset. */
bool read_exactly(int fd, uint64_t offset, void *bytes, size_t length, struct error *error);

/* Describes a stream that passes on another's bytes, and shows them to a callback on the way. */

struct tap {
    /* Returning false, with the error set, fails the read.  May be NULL. */
    bool (*watch)(void *context, const char *bytes, size_t length, struct error *error);
    void *context;
    bool borrows;          /* the underlying stream is not closed with it */
    struct error *failure; /* if set, gets a copy of the underlying stream's error */
};

/* Returns a stream that reads `under` through a tap, or NULL if `under` is NULL.  Unless `borrows`
 * is set, it takes ownership of `under`. */
struct stream *stream_tap(struct stream *under, struct tap tap);

#endif
