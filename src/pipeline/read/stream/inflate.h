/* gzip files and zip's deflated members.  libarchive is not used for them: it never checks a gzip
 * CRC or length, and cannot use the faster inflater. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_INFLATE_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_INFLATE_H

#include "pipeline/read/stream/inflater.h"
#include "pipeline/read/stream/stream.h"

/* Returns a stream that inflates `packed`, and takes ownership of that.  A gzip file may have many
 * members, and only zeros after the last. */
struct stream *stream_inflate(struct stream *packed, enum inflate_format format);

#endif
