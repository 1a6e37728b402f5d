/* Deflates a series of streams on several threads.
 *
 * One thread writes.  Its bytes are cut into pieces, at places that depend only on each stream's
 * own length, and those are gathered into jobs.  Helpers pack whole jobs in any order.  The writer
 * takes them back in order whenever it needs an empty one, and packs one itself sooner than wait.
 * So the result does not depend on the threads, and a fixed ring of jobs bounds the memory. */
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
    /* Of its stream, up to here, before packing. */
    uint32_t crc;
    uint64_t total;
};

/* Gets the pieces in order, on the writer's thread, during any of the calls below. */
typedef bool deflater_take(void *context, const struct deflated *piece, struct error *error);

struct deflater;

struct deflater *deflater_new(unsigned threads, deflater_take *take, void *context);

/* Starts a stream, and ends the one before.  The label is copied.  A stream that is `stored` is not
 * packed, but only keeps its place in the order. */
bool deflater_begin(struct deflater *deflater, const void *label, size_t label_bytes,
                    bool is_stored, struct error *error);
bool deflater_write(struct deflater *deflater, const char *bytes, size_t length,
                    struct error *error);

/* Ends the last stream, and hands over all that is left. */
bool deflater_finish(struct deflater *deflater, struct error *error);

/* Accepts NULL. */
void deflater_free(struct deflater *deflater);

/* Deflates one piece of a stream, without regard to what came before it. */

enum { PIECE_BYTES = 256 << 10 };

/* The room that a piece of this length may need. */
#define PIECE_ROOM(length) ((length) + (length) / 64 + 32)

/* For one thread. */
struct piece_packer;

/* Returns NULL when memory runs out. */
struct piece_packer *piece_packer_new(void);

#endif
