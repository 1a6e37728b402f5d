/* Runs a libarchive reader on a stream, and keeps what is needed to check how the stream ends. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_FEED_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_FEED_H

#include "base/attributes.h"
#include "pipeline/read/stream/stream.h"

#include <archive.h>

enum {
    FEED_BYTES = 64 << 10,
    /* libarchive keeps a header in memory, and a sparse map at twelve times its size. */
    FEED_HEADER_LIMIT = 2 << 20,
};

/* Registers formats and filters by name: libarchive's "all" sets run outside programs, and take
 * plain text for an mtree archive. */
typedef int feed_support(struct archive *archive);

struct feed {
    /* Reads the data of the current entry. */
    struct stream stream;
    struct archive *archive;
    const char *format; /* for messages */
    struct stream *under;
    struct error failure; /* of the underlying stream, which libarchive would reword */
    uint64_t fed;
    size_t loaded;       /* bytes in the buffer */
    uint64_t bypassed;   /* bytes that libarchive has yet to skip */
    uint64_t zeros_from; /* every byte fed from here on is zero */
    uint64_t header_end; /* while a header is read, where it must end; otherwise 0 */
    bool in_entry;
    char buffer[FEED_BYTES];
};

/* Opens a reader on `under`, and takes ownership of that, even on failure.  Closing feed->stream
 * frees everything. */
struct feed *feed_open(struct stream *under, const char *format, feed_support *support,
                       struct error *error);

/* Reads stored data straight into the caller's buffer, bypassing libarchive, which must have handed
 * over all that it holds. libarchive is told later that it has skipped these bytes.  This saves a
 * copy on the thread that inflates, which limits the speed of the whole pipeline. */
bool feed_bypass(struct feed *feed, char *bytes, size_t length, struct error *error);

/* Sets the error for a libarchive call that failed, and returns false. */
bool libarchive_fail(struct archive *archive, const char *format, struct error *error);

/* Like libarchive_fail, but prefers the error of the underlying stream. */
bool feed_fail(struct feed *feed, struct error *error);

/* Reads the rest of the stream, so that its checksums are checked.  Fails unless it is all zeros
 * from `end` on. */
bool feed_finish(struct feed *feed, uint64_t end, struct error *error);

/* Reads the next header.  Returns 1 for an entry, 0 at the end, and -1 with the error set. */
int feed_next_header(struct feed *feed, struct archive_entry **entry, struct error *error);

/* Returns an entry's metadata, without the owner. */
struct attributes libarchive_attributes(struct archive_entry *header);

#endif
