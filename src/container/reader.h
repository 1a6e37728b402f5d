/* Reads the wanted members of one part of a source, in order, and checks those between them.  A tar
 * is one part.  Other sources are split, and their parts can be read at the same time. */
#ifndef LUCKYPIPE_CONTAINER_READER_H
#define LUCKYPIPE_CONTAINER_READER_H

#include "container/tar.h"
#include "dataset/source.h"

struct reader {
    struct source *source;
    bool again;       /* a second reading, which trusts the first one's checks */
    size_t next, end; /* indexes in the catalog */
    struct member *member;
    struct stream *stream; /* the member's, unless the source is a tar */
    struct tar tar;
    struct tar lookup;  /* stands on a link's target */
    struct tar *holder; /* which of the two has the member's bytes */
};

/* Starts on the part that begins at index `first`.  Returns where the next part begins, or 0 if
 * this is the last. */
size_t reader_start(struct reader *reader, struct source *source, size_t first);

/* Starts on the whole of a source that has been read once and can be reread.  The caller sets
 * `wanted` on the members it wants to see again. */
void reader_start_again(struct reader *reader, struct source *source);

/* Moves to the next wanted member, whether or not the current one was read to its end.
 * reader->member is NULL after the last. */
bool reader_next(struct reader *reader, struct error *error);

/* True if the source has checks that cover the current member.  Damage outranks a malformed test,
 * so such a member must be read to its end whatever it holds. */
bool reader_checks(const struct reader *reader);

/* Like stream_read. */
ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error);

/* May be called more than once. */
void reader_close(struct reader *reader);

#endif
