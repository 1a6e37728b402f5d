/* Keeps texts of any length for later: in memory while they are few, and then in a temporary file.
 * Several threads may each add to a text of their own. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_SPOOL_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_SPOOL_H

#include "base/buffer.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/read/stream/stream.h"

#include <pthread.h>

/* The lock guards the rest. */
struct spool {
    pthread_mutex_t lock;
    struct buffer memory; /* the spool's first bytes */
    int file;             /* the rest; -1 until it is needed */
    uint64_t length;
    struct vector pieces;
};

#define SPOOL_EMPTY ((struct spool){.lock = PTHREAD_MUTEX_INITIALIZER, .file = -1})

/* All zeros is an empty text. */
struct spooled {
    uint32_t first, last; /* pieces, counted from 1 */
    uint64_t length;
};

bool spool_add(struct spool *spool, struct spooled *text, const char *bytes, size_t length,
               struct error *error);

/* One text on its way into a spool. */
struct spooling {
    struct spool *spool;
    struct spooled text;
};

struct sink spool_sink(struct spooling *spooling);

/* Other texts may be added while it is read. */
struct stream *spool_open(const struct spool *spool, struct spooled text, struct error *error);

void spool_free(struct spool *spool);

#endif
