/* Removes the compression from a stream, which it detects from the content. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_DECOMPRESS_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_DECOMPRESS_H

#include "pipeline/read/stream/sniff.h"

struct file_or_text {
    enum content_kind kind; /* a test or an archive */
    bool compressed;
    enum content_kind compression; /* the outermost, if so */
};

/* Returns the decompressed stream, and fills in *content.  Takes ownership of `stream`, even on
 * failure. */
struct stream *decompress(struct stream *stream, struct file_or_text *content, struct error *error);

#endif
