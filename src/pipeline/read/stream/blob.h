/* The one handle for stored bytes.  A blob lies in memory or in a part of a file, and any number of
 * threads can read it at once.  Most blobs are made by a store (store.h). */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_BLOB_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_BLOB_H

#include "base/sha256.h"
#include "pipeline/read/stream/sink.h"

/* The `fd` of a blob that lies in memory. */
enum { BLOB_IN_MEMORY = -1 };

/* A blob does not own its bytes.  All zeros is an empty blob. */
struct blob {
    uint64_t length;
    union {
        uint64_t offset;   /* in the file */
        const char *bytes; /* if it lies in memory */
    };
    int fd;
    /* Identifies a blob that a store has made, whose bytes never change.  0 for any other. */
    uint32_t serial;
};

/* Returns a blob of all that the file holds now.  A negative `fd` gives an empty blob. */
struct blob blob_of_file(int fd);

/* Returns a blob of bytes that the caller keeps. */
struct blob blob_of_memory(const char *bytes, size_t length);

/* Returns the `length` bytes of the blob from `start` on. */
struct blob blob_part(struct blob blob, uint64_t start, uint64_t length);

/* Returns a stream of the blob's bytes. */
struct stream *blob_open(struct blob blob);

/* Copies the `length` bytes from `start` on into `bytes`. */
bool blob_read(struct blob blob, uint64_t start, void *bytes, size_t length, struct error *error);

/* Copies as much of the blob's start as fits into `text`, and adds a NUL.  Returns `text`, which is
 * empty after an error. */
char *blob_head(struct blob blob, char *text, size_t size, struct error *error);

/* Appends the blob to `text`, followed by a NUL that the buffer's length does not count. */
bool blob_load(struct blob blob, struct buffer *text, struct error *error);

/* Adds the blob's bytes to `hash`. */
bool blob_hash(struct blob blob, struct sha256 *hash, struct error *error);

/* Whether two blobs have the same bytes.  Also false after an error. */
bool blobs_are_same(struct blob a, struct blob b, struct error *error);

#endif
