/* One pass over some members of one container, in order.  A listed container is split into parts,
 * which can be scanned at the same time.  A streamed one is a single part. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_SCAN_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_SCAN_H

#include "pipeline/read/container/catalog.h"

struct scan {
    struct container *container;
    bool is_first;    /* a later pass relies on the first one's checks and its catalog */
    size_t next, end; /* positions */
    const struct member *member;
    struct entries *entries; /* of a streamed container */
    struct stream *stream;   /* the member's, once it is opened */
};

/* Starts on the part that begins at position `first`.  Returns where the next part begins, or 0 if
 * this is the last. */
size_t scan_start(struct scan *scan, struct container *container, size_t first);

/* Starts on the whole container, as one part. */
void scan_start_whole(struct scan *scan, struct container *container);

/* Starts on the members before `end` of a container that has been read once and can be reread. */
void scan_start_again(struct scan *scan, struct container *container, size_t end);

/* Moves to the next member, whether or not the current one was read.  scan->member is NULL after
 * the last. */
bool scan_next(struct scan *scan, struct error *error);

/* Sets scan->stream to the content of the current member, which is a file. */
bool scan_open(struct scan *scan, struct error *error);

/* Whether the container has checksums that cover the current member.  Such a member is read to its
 * end even if it is a malformed test, because damage is the more important finding. */
bool scan_checks(const struct scan *scan);

/* Puts the current member's name before an error, and returns false. */
bool scan_locate_error(const struct scan *scan, struct error *error);

/* Ends the pass.  May be called more than once. */
void scan_close(struct scan *scan);

#define SOURCE_CHANGED "the source changed while it was read"

#endif
