/* Reads the wanted files of one part of a source, in order, and checks those between them.  A
 * member that is an archive is opened as a container of its own, and read in its place.
 *
 * Damage in an inner archive fails only that container.  A member that the damage cuts short just
 * ends early.  That is safe, because no test is formed from a failed container. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_READER_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_READER_H

#include "pipeline/read/container/scan.h"

/* How deeply archives may be nested inside a source. */
enum { READER_DEPTH_LIMIT = 4 };

struct reader {
    struct member_filter wanted;
    const struct member *member;
    bool member_is_lost;
    size_t depth; /* of the innermost container that is open; the source's own is 0 */
    struct reader_level {
        struct scan scan;
        struct borrowed_stream *borrowed; /* of its bytes, from the level above; NULL at 0 */
    } levels[READER_DEPTH_LIMIT + 2];     /* an FPS file may lie in the last archive */
};

/* Starts on the part of `root` that begins at position `first`.  Returns where the next part
 * begins, or 0 if this is the last. */
size_t reader_start(struct reader *reader, struct container *root, size_t first,
                    struct member_filter wanted);

/* Starts on the whole of a source that has been read once and can be reread.  Returns false if no
 * member is wanted. */
bool reader_start_again(struct reader *reader, struct container *root, struct member_filter wanted);

/* Like reader_start, for a source that has been read once and can be reread. */
size_t reader_start_part_again(struct reader *reader, struct container *root, size_t first,
                               struct member_filter wanted);

/* Estimates how many bytes a second pass over the wanted members gives; 0 if none is wanted. */
uint64_t reader_wanted_bytes(const struct container *container, struct member_filter wanted);

/* Moves to the next wanted file.  reader->member is NULL after the last. */
bool reader_next(struct reader *reader, struct error *error);

/* Returns the current member's stream, whose head is loaded.  Read it only through reader_read. */
const struct stream *reader_stream(const struct reader *reader);

/* Whether checksums cover the current member, so that it must be read to its end. */
bool reader_checks(const struct reader *reader);

/* Reads from the current member, as stream_read does. */
ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error);

/* Closes all open levels.  May be called more than once. */
void reader_close(struct reader *reader);

#endif
