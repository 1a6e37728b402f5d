/* Bytes that lie in a file, where any number of threads can read them at once. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_BLOB_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_BLOB_H

#include "base/sha256.h"
#include "pipeline/read/stream/sink.h"

#include <pthread.h>

/* It does not own its file.  All zeros is an empty one. */
struct blob {
    int fd;
    uint64_t offset, length;
    uint64_t serial; /* of one in a store, whose bytes never change, and which no other has; or 0 */
};

struct stream *blob_open(struct blob blob, struct error *error);

static inline struct blob blob_part(struct blob blob, uint64_t start, uint64_t length)
{
    return (struct blob){.fd = blob.fd, .offset = blob.offset + start, .length = length};
}

/* All that a file holds now. */
struct blob blob_of_file(int fd);

/* Gives as much of its start as fits, and a NUL.  Returns `text`, which is empty after an error. */
char *blob_head(struct blob blob, char *text, size_t size, struct error *error);

/* Appends it to a buffer, with a NUL that the length does not count. */
bool blob_load(struct blob blob, struct buffer *text, struct error *error);

bool blob_hash(struct blob blob, struct sha256 *hash, struct error *error);

/* Also false after an error. */
bool blobs_are_same(struct blob a, struct blob b, struct error *error);

/* A temporary file that blobs are added to, by any thread. */
struct store {
    pthread_mutex_t lock; /* held while one is written */
    int fd;               /* -1 until it is needed */
    uint64_t length;
};

#define STORE_EMPTY ((struct store){.lock = PTHREAD_MUTEX_INITIALIZER, .fd = -1})

/* All that the sink gets until store_end is one blob. */
struct sink store_begin(struct store *store, struct blob *blob);
void store_end(struct store *store, struct blob *blob);

/* The stream may be NULL after an error, and is closed. */
bool store_add(struct store *store, struct stream *stream, struct blob *blob, struct error *error);
bool store_add_bytes(struct store *store, const char *bytes, size_t length, struct blob *blob,
                     struct error *error);

void store_free(struct store *store);

#endif
