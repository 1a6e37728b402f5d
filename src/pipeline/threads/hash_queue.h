/* Computes the SHA-256 of the files that pass through the pipeline.
 * Hashing in the collector would make that the slowest stage.  So the collector only copies the
 * bytes into a queue, and idle threads hash them.  Without SHA instructions, they wait for several
 * files, and hash those together, one in each vector lane.  The queue's memory is fixed: when it is
 * full, the collector does some of the hashing itself.
 *
 * A digest is therefore written some time after its file has ended.  Call hash_group_wait before
 * reading it. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_HASH_QUEUE_H
#define LUCKYPIPE_PIPELINE_THREADS_HASH_QUEUE_H

#include "base/sha256.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    /* Room for about twelve of the largest lucky-number tests, so that eight are often complete. */
    HASH_QUEUE_BYTES = 16 << 20,
    /* The start of each file is hashed at once, so that small files never enter the queue. */
    HASH_DIRECT_BYTES = 4 << 10,
};

struct hash_queue;

/* Returns a queue that holds about this many bytes, and allocates them only as they are needed.
 * Without `uses_lanes`, it hashes one file at a time with OpenSSL. */
struct hash_queue *hash_queue_new(size_t bytes, bool uses_lanes);

/* Frees a queue, once hash_group_wait has been called for each of its groups.  Accepts NULL. */
void hash_queue_free(struct hash_queue *queue);

/* For an idle thread: does a little hashing, if enough is waiting.  Returns whether it did any.
 * Accepts NULL. */
bool hash_queue_assist(struct hash_queue *queue);

/* The files of one source.  To begin, set `queue` and leave the rest zero. */
struct hash_group {
    struct hash_queue *queue; /* NULL to hash every file at once */
    size_t pending;           /* how many of its files are in the queue; guarded by its lock */
};

/* Returns once every finished file of the group has its digest.  Files that were started and not
 * finished are dropped, so no thread may still be adding to one. */
void hash_group_wait(struct hash_group *group);

/* One file that is being hashed.  One thread at a time may use it. */
struct file_hash {
    struct hash_group *group;
    struct sha256 direct; /* of the bytes that are hashed at once */
    size_t direct_bytes;
    struct hash_job *job; /* NULL until the file enters the queue */
};

/* Starts the digest of a file. */
void file_hash_start(struct file_hash *hash, struct hash_group *group);

/* Adds the next piece of the file. */
void file_hash_add(struct file_hash *hash, const char *bytes, size_t length);

/* Ends the file.  Any thread may then write *digest, until hash_group_wait returns. */
void file_hash_finish(struct file_hash *hash, struct digest *digest);

#endif
