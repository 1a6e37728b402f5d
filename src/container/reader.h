/* Reads the wanted files of one part of a source, in order, and checks those between them. */
#ifndef LUCKYPIPE_CONTAINER_READER_H
#define LUCKYPIPE_CONTAINER_READER_H

#include "container/scan.h"

struct reader {
    struct member_filter wanted;
    const struct member *member;
    struct scan scan;
};

/* Like scan_start. */
size_t reader_start(struct reader *reader, struct container *root, size_t first,
                    struct member_filter wanted);

/* Starts on the whole of a source that has been read once and can be reread.  Returns false if no
 * member is wanted. */
bool reader_start_again(struct reader *reader, struct container *root, struct member_filter wanted);

/* Moves to the next wanted file.  reader->member is NULL after the last. */
bool reader_next(struct reader *reader, struct error *error);

/* Like scan_checks. */
bool reader_checks(const struct reader *reader);

/* Like stream_read. */
ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error);

/* May be called more than once. */
void reader_close(struct reader *reader);

#endif
