/* gzip files and zip's deflated members.  libarchive is not used for them: it never checks a gzip
 * CRC or length, and cannot use the faster inflater. */
#ifndef LUCKYPIPE_INPUT_INFLATE_H
#define LUCKYPIPE_INPUT_INFLATE_H

#include "input/inflater.h"
#include "input/stream.h"

/* Takes over `packed`, even on failure.  A gzip file may have many members, and only zeros after
 * the last. */
struct stream *stream_inflate(struct stream *packed, enum inflate_format format,
                              struct error *error);

#endif
