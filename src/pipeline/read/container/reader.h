/* Reads the wanted files of one part of a source, in order, and checks those between them.  A
 * member that is an archive is opened as a container of its own, and read in its place.
 *
 * Damage in an inner archive fails only that container: a member that it cuts short just ends, and
 * its reading counts for nothing, since no test is formed from a failed container. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_READER_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_READER_H

#include "pipeline/read/container/scan.h"

/* How many archives may lie one within another, inside a source. */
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

/* Like scan_start. */
size_t reader_start(struct reader *reader, struct container *root, size_t first,
                    struct member_filter wanted);

/* Starts on the whole of a source that has been read once and can be reread.  Returns false if no
 * member is wanted. */
bool reader_start_again(struct reader *reader, struct container *root, struct member_filter wanted);

/* The same for one of the parts that can be read side by side, and otherwise like reader_start. */
size_t reader_start_part_again(struct reader *reader, struct container *root, size_t first,
                               struct member_filter wanted);

/* About how much such a pass gives; 0 if no member is wanted. */
uint64_t reader_wanted_bytes(const struct container *container, struct member_filter wanted);

/* Moves to the next wanted file.  reader->member is NULL after the last. */
bool reader_next(struct reader *reader, struct error *error);

/* The current member's stream, whose head is loaded.  Read it only through reader_read. */
const struct stream *reader_stream(const struct reader *reader);

/* Like scan_checks. */
bool reader_checks(const struct reader *reader);

/* Like stream_read. */
ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error);

/* May be called more than once. */
void reader_close(struct reader *reader);

#endif
