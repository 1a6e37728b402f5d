/* A folder of entries that outlasts the run, and that any number of threads and processes may
 * share without a lock.  It knows nothing of what they hold.
 *
 * An entry is written under a name of its own, and renamed to its key once it is whole.  It ends in
 * a SHA-256 of its key and all its bytes, which is checked before any is used.  So whatever a kill,
 * a full disk, damage or another version has left is a miss, and nothing needs flushing. */
#ifndef LUCKYPIPE_RUN_CACHE_H
#define LUCKYPIPE_RUN_CACHE_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/sha256.h"
#include "pipeline/read/stream/blob.h"

enum { CACHE_USUAL_MIB = 4096, CACHE_PARTS = 7, CACHE_KNOWN_BLOBS = 4096 };

struct cache {
    int folder;
    uint64_t most_bytes;
    atomic_uint_fast64_t added_bytes; /* since it was last trimmed */
    atomic_int failure;               /* the errno of a write that failed; or 0 */

    pthread_mutex_t lock; /* guards the rest */
    struct known_blob {
        uint64_t serial;
        struct digest digest;
    } known[CACHE_KNOWN_BLOBS];
};

/* Makes the folder if need be.  NULL after an error. */
struct cache *cache_open(const char *path, uint64_t most_bytes, struct error *error);

/* Brings it within its size.  Accepts NULL. */
void cache_close(struct cache *cache);

/* Adds the digest of a blob to a key.  One that lies in a store is read only once. */
bool cache_add_to_key(struct cache *cache, struct sha256 *key, struct blob blob,
                      struct error *error);

/* Returns the entry's file, in which the parts lie, for the caller to close; or -1 for a miss. */
int cache_find(const struct cache *cache, const struct digest *key, struct blob parts[CACHE_PARTS]);

/* Whether there is such a file, sound or not. */
bool cache_may_have(const struct cache *cache, const struct digest *key);

/* The first part is the note.  An entry that cannot be written is done without. */
void cache_keep(struct cache *cache, const struct digest *key, const void *note, size_t note_bytes,
                const struct blob others[CACHE_PARTS - 1]);

/* Returns false unless the part is a note of just that size. */
bool cache_read_note(struct blob part, void *note, size_t note_bytes);

#endif
