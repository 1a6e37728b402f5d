/* xz, through liblzma, which unpacks the blocks of a file side by side. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_UNXZ_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_UNXZ_H

#include "pipeline/read/stream/stream.h"

/* For every stream that is opened from then on.  Call it before any thread starts. */
void unxz_use_threads(unsigned threads);

/* Takes over `packed`, even on failure.  Streams may follow each other, with zeros between them. */
struct stream *stream_unxz(struct stream *packed);

#endif
