/* Reads xz with liblzma, which unpacks the blocks of a file in parallel. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_UNXZ_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_UNXZ_H

#include "pipeline/read/stream/stream.h"

/* Sets the number of threads for all streams opened later.  Call it before any thread starts. */
void unxz_use_threads(unsigned threads);

/* Returns a stream that unpacks `packed`, and takes ownership of that.  Several xz streams may
 * follow each other, with zeros between them. */
struct stream *stream_unxz(struct stream *packed);

#endif
