/* The entries of a tar, through libarchive, with the checks that it leaves out. */
#ifndef LUCKYPIPE_CONTAINER_TAR_H
#define LUCKYPIPE_CONTAINER_TAR_H

#include "naming/layout.h"
#include "stream/feed.h"

enum tar_kind { TAR_FILE, TAR_LINK, TAR_SPECIAL, TAR_END };

struct tar {
    struct feed *feed;
    uint64_t headers; /* read so far, folders included */

    /* The current entry.  Folders are passed over. */
    enum tar_kind kind;
    const char *name;
    char target[NAME_BYTES]; /* of a link, from the root; empty if it leads outside */
    uint64_t size, done;
    const char *block; /* of its data, in libarchive's hands and not yet read */
    size_t block_length;
    bool sparse, bypassing;
};

/* Takes over `stream`, even on failure. */
bool tar_open(struct tar *tar, struct stream *stream, struct error *error);

/* Accepts a tar that is all zeros or already closed. */
void tar_close(struct tar *tar);

/* TAR_END comes only when the whole stream has been read and found sound. */
bool tar_next(struct tar *tar, struct error *error);

/* Reads the current entry, like stream_read. */
ssize_t tar_read(struct tar *tar, char *bytes, size_t length, struct error *error);

#endif
