/* Deflates a series of streams on several threads.
 *
 * One thread writes.  Its bytes are cut into pieces, at places that depend only on each stream's
 * own length, and the pieces are grouped into jobs.  Helper threads compress whole jobs in any
 * order.  The writer takes them back in order whenever it needs an empty one, and compresses one
 * itself instead of waiting.  So the result does not depend on the threads, and a fixed ring of
 * jobs bounds the memory. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_DEFLATE_DEFLATER_H
#define LUCKYPIPE_PIPELINE_WRITE_DEFLATE_DEFLATER_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LABEL_LIMIT = 8 << 10 };

struct deflated {
    const void *label; /* of its stream, if it is the first piece; otherwise NULL */
    const char *bytes;
    size_t length;
    bool is_last;
    /* The CRC and the length of its stream up to here, before compression. */
    uint32_t crc;
    uint64_t total;
};

/* Gets the pieces in order, on the writer's thread, during any of the calls below. */
typedef bool deflater_take(void *context, const struct deflated *piece, struct error *error);

struct deflater;

/* Returns a deflater that uses up to `threads` threads, and passes its output to `take`. */
struct deflater *deflater_new(unsigned threads, deflater_take *take, void *context);

/* Starts a stream, and ends the one before.  The label is copied.  With `is_stored`, the stream is
 * not compressed, but keeps its place in the order. */
bool deflater_begin(struct deflater *deflater, const void *label, size_t label_bytes,
                    bool is_stored, struct error *error);

/* Adds bytes to the current stream. */
bool deflater_write(struct deflater *deflater, const char *bytes, size_t length,
                    struct error *error);

/* Ends the last stream, and passes on all remaining output. */
bool deflater_finish(struct deflater *deflater, struct error *error);

/* Stops the threads, and frees the deflater.  Accepts NULL. */
void deflater_free(struct deflater *deflater);

/* Deflates one piece of a stream, without regard to what came before it. */

enum { PIECE_BYTES = 256 << 10 };

/* The buffer size that a compressed piece of this length may need. */
#define PIECE_ROOM(length) ((length) + (length) / 64 + 32)

/* The compressor's state, for one thread. */
struct piece_packer;

/* Returns a new state, or NULL if the library cannot start. */
struct piece_packer *piece_packer_new(void);

#endif
