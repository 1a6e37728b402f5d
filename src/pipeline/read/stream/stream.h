/* A sequence of bytes.  Streams stack: a file, perhaps inflated, perhaps one member of that. */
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
    /* Frees the stream and those under it. */
    void (*close)(struct stream *stream);

    bool ended;
    size_t head_length, head_taken;
    char head[STREAM_HEAD_BYTES];
};

/* Fills the buffer: fewer bytes mean the end.  Where a pipe happened to pause thus has no effect on
 * anything above.  Returns -1 on error. */
ssize_t stream_read(struct stream *stream, char *bytes, size_t length, struct error *error);

/* Loads stream->head from an unread stream.  Reading still starts at the first byte. */
bool stream_peek(struct stream *stream, struct error *error);

/* Reads to the end for the sake of the checks, copying to `copy` unless that is negative. */
bool stream_drain(struct stream *stream, int copy, struct error *error);

/* Copies all of a stream, which may be NULL after an error, to a temporary file, and closes it.
 * Returns that file, at its start; or -1. */
int stream_to_temporary(struct stream *stream, struct error *error);

/* Accepts NULL. */
void stream_close(struct stream *stream);

/* For a stream that serves one member after another: forgets that the last one ended. */
void stream_restart(struct stream *stream);

/* For implementations: a `close` with nothing else to do. */
void stream_free(struct stream *stream);

/* For implementations: allocates `size` bytes, which begin with a copy of `methods`. */
void *stream_new(size_t size, struct stream methods);

#define STREAM_TO_END UINT64_MAX

struct splitter;

/* Where a file stream reads. */
struct extent {
    int fd;
    bool owned;    /* closed with the stream, or if it cannot be made */
    bool seekable; /* if so, any number of streams can share the descriptor */
    uint64_t offset, length;
    atomic_uint_fast64_t *meter; /* counts the bytes read, unless NULL */
    struct splitter
        *splitter; /* helps to inflate them, unless NULL; only for one that is seekable */
};

struct stream *stream_of_file(struct extent extent);

/* The bytes must outlast the stream. */
struct stream *stream_of_memory(const char *bytes, size_t length);

/* Opens a regular file.  The meter may be NULL. */
struct stream *stream_of_path(int directory, const char *path, atomic_uint_fast64_t *meter,
                              struct error *error);

/* If the stream is from stream_of_path, sets *file to its file, which stays the stream's. */
void stream_whole_file(const struct stream *stream, struct extent *file);

/* If the stream reads a file, sets *file to what is left of it. */
void stream_rest_of_file(const struct stream *stream, struct extent *file);

/* For such a stream, if it is seekable and has that many bytes left. */
void stream_skip(struct stream *stream, uint64_t length);

/* Reads exactly `length` bytes at an offset. */
bool read_exactly(int fd, uint64_t offset, void *bytes, size_t length, struct error *error);

/* A stream that passes on another's bytes, and shows them to a watcher on the way. */

struct tap {
    /* Returning false, with the error set, fails the read.  May be NULL. */
    bool (*watch)(void *context, const char *bytes, size_t length, struct error *error);
    void *context;
    bool borrows;          /* the stream under it is not closed with it */
    struct error *failure; /* if set, gets a copy of an error of the stream under it */
};

/* Unless the tap borrows it, takes over `under`, even on failure.  Passes on a NULL. */
struct stream *stream_tap(struct stream *under, struct tap tap);

#endif
