/* Strips the compression from a stream, going by its content. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_DECOMPRESS_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_DECOMPRESS_H

#include "pipeline/read/stream/sniff.h"

struct content {
    enum content_kind kind; /* a test or an archive */
    bool compressed;
    enum content_kind compression; /* the outermost, if so */
};

/* Takes over `stream`, even on failure, and returns the stream of what is inside. */
struct stream *decompress(struct stream *stream, struct content *content, struct error *error);

#endif
