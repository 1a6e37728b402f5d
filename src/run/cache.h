/* A folder of entries that outlasts the run, and that any number of threads and processes may share
 * without a lock.  It knows nothing of what the entries hold.
 *
 * An entry is written under a temporary name, and renamed to its key once it is complete.  It ends
 * in a SHA-256 of its key and all its bytes, which is checked before any is used.  So whatever a
 * kill, a full disk, damage or another version has left is a miss, and nothing needs flushing. */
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

/* Opens a cache, and creates its folder if needed.  Returns NULL after an error. */
struct cache *cache_open(const char *path, uint64_t most_bytes, struct error *error);

/* Trims the cache to its size limit, and frees it.  Accepts NULL. */
void cache_close(struct cache *cache);

/* Adds the digest of a blob to a key.  A blob in a store is read only once, however often it is
 * added. */
bool cache_add_to_key(struct cache *cache, struct sha256 *key, struct blob blob,
                      struct error *error);

/* Looks up an entry, and sets its parts.  Returns the file that holds them, which the caller
 * closes; or -1 for a miss. */
int cache_find(const struct cache *cache, const struct digest *key, struct blob parts[CACHE_PARTS]);

/* Whether there is a file for the key, without checking it. */
bool cache_may_have(const struct cache *cache, const struct digest *key);

/* Stores an entry, whose first part is `note`.  If it cannot be written, the run goes on without
 * it. */
void cache_keep(struct cache *cache, const struct digest *key, const void *note, size_t note_bytes,
                const struct blob others[CACHE_PARTS - 1]);

/* Reads an entry's first part into `note`.  Returns false unless it has exactly that size. */
bool cache_read_note(struct blob part, void *note, size_t note_bytes);

#endif
