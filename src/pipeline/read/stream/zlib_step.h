/* One call of zlib's inflate, on a window. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_ZLIB_STEP_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_ZLIB_STEP_H

#include "pipeline/read/stream/inflater.h"

#include <zlib.h>

enum { ZLIB_GZIP_BITS = MAX_WBITS + 16, ZLIB_RAW_BITS = -MAX_WBITS };

/* In z_stream.data_type: stopped at the start of a deflate block. */
enum { ZLIB_AT_BLOCK = 128 };

/* Calls inflate with the given flush mode, and advances the window. */
static inline enum inflate_status zlib_step(z_stream *zlib, struct inflate_window *window,
                                            int flush)
{
    zlib->next_in = window->in;
    zlib->avail_in = window->in_length;
    zlib->next_out = window->out;
    zlib->avail_out = window->out_length;
    int status = inflate(zlib, flush);
    *window =
        (struct inflate_window){zlib->next_in, zlib->next_out, zlib->avail_in, zlib->avail_out};
    if (status == Z_OK || status == Z_BUF_ERROR)
        return INFLATE_MORE;
    if (status == Z_MEM_ERROR)
        return INFLATE_NO_MEMORY;
    return status == Z_STREAM_END ? INFLATE_END : INFLATE_BAD;
}

#endif
