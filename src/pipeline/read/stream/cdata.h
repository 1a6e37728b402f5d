/* Writes bytes as the content of an XML element, so that a parser gives back exactly those. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_CDATA_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_CDATA_H

#include "pipeline/read/stream/sink.h"

/* Set `out`, and leave the rest zero. */
struct cdata {
    struct sink out;
    bool is_open;
    unsigned brackets; /* how many ] the bytes so far end in, up to 2 */
    char pending[5];   /* a character that is not yet complete */
};

/* Returns a sink that writes CDATA sections.  Bytes that XML cannot hold are an error of the kind
 * ERROR_UNSUPPORTED. */
struct sink cdata_sink(struct cdata *cdata);

/* Writes all of a stream as CDATA, and closes the stream.  The stream may be NULL after an error.
 */
bool cdata_pour(struct stream *stream, struct sink out, struct error *error);

#endif
