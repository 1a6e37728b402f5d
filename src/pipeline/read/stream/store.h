/* Keeps blobs of any length until it is freed: in memory up to a limit, and then in nameless
 * temporary files.  Any number of threads may write blobs at once.  Each of them is given a file
 * that no other is writing to, so every blob is contiguous. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_STORE_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_STORE_H

#include "pipeline/read/stream/blob.h"

#include <pthread.h>
#include <stdatomic.h>

struct store {
    atomic_int_fast64_t memory_left; /* how many more bytes may be kept in memory */
    atomic_uint_fast64_t length;     /* of all finished blobs */
    pthread_mutex_t lock;            /* guards the rest */
    struct arena memory;
    struct store_file *files;
};

/* An empty store that keeps its first MiB in memory, so that a small job needs no $TMPDIR. */
#define STORE_EMPTY ((struct store){.memory_left = 1 << 20, .lock = PTHREAD_MUTEX_INITIALIZER})

/* An empty store that keeps nothing in memory, for use where there are many stores. */
#define STORE_ON_DISK ((struct store){.lock = PTHREAD_MUTEX_INITIALIZER})

/* One blob that is being written.  To begin, set `store` and leave the rest zero.  A writer that is
 * never finished leaks nothing. */
struct blob_writer {
    struct store *store;
    struct store_file *file; /* NULL before the first byte */
    uint64_t length;         /* written so far */
};

/* Appends bytes to the blob. */
bool blob_write(struct blob_writer *writer, const char *bytes, size_t length, struct error *error);

/* Returns a sink that calls blob_write. */
struct sink blob_writer_sink(struct blob_writer *writer);

/* Returns the blob that was written.  The writer is then ready for another. */
struct blob blob_finish(struct blob_writer *writer);

/* Stores all of a stream as `blob`, and closes the stream.  It may be NULL after an error. */
bool store_add(struct store *store, struct stream *stream, struct blob *blob, struct error *error);

/* Stores a copy of the bytes as `blob`. */
bool store_add_bytes(struct store *store, const char *bytes, size_t length, struct blob *blob,
                     struct error *error);

/* Drops all of the store's blobs.  It may be called more than once. */
void store_free(struct store *store);

#endif
