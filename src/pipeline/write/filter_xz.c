/* One xz stream in blocks, through liblzma and its own threads. */
#include "pipeline/write/filter.h"

#include <lzma.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/cancel.h"
#include "base/memory.h"

/* A block is as long as the window of xz's usual level, so few matches are lost.  Each thread takes
 * about 120 MiB. */
enum { LEVEL = 6, BLOCK_BYTES = 8 << 20, MOST_THREADS = 8 };

struct xz_filter {
    struct filter filter;
    lzma_stream state;
    struct sink sink;
    uint8_t packed[128 << 10];
};

static bool fail(lzma_ret cause, struct error *error)
{
    return cause == LZMA_MEM_ERROR
               ? error_memory(error)
               : error_set(error, "cannot compress: liblzma's error %d", (int)cause);
}

static bool pack(struct xz_filter *self, lzma_action action, struct error *error)
{
    lzma_ret status = LZMA_OK;
    while (action == LZMA_FINISH ? status == LZMA_OK : self->state.avail_in > 0) {
        self->state.next_out = self->packed;
        self->state.avail_out = sizeof self->packed;
        status = lzma_code(&self->state, action);
        if (status != LZMA_OK && status != LZMA_STREAM_END)
            return fail(status, error);
        size_t length = sizeof self->packed - self->state.avail_out;
        if (!cancel_check(error) ||
            (length > 0 && !sink_write(self->sink, (const char *)self->packed, length, error)))
            return false;
    }
    return true;
}

static bool write_bytes(void *filter, const char *bytes, size_t length, struct error *error)
{
    struct xz_filter *self = filter;
    self->state.next_in = (const uint8_t *)bytes;
    self->state.avail_in = length;
    return pack(self, LZMA_RUN, error);
}

static bool finish(struct filter *filter, struct error *error)
{
    return pack((struct xz_filter *)filter, LZMA_FINISH, error);
}

static void free_filter(struct filter *filter)
{
    lzma_end(&((struct xz_filter *)filter)->state);
    free(filter);
}

struct filter *filter_xz(unsigned threads, struct sink sink, struct error *error)
{
    struct xz_filter *self = xmalloc(sizeof *self);
    self->filter = (struct filter){write_bytes, finish, free_filter};
    self->state = (lzma_stream)LZMA_STREAM_INIT;
    self->sink = sink;
    lzma_ret status = lzma_stream_encoder_mt(
        &self->state, &(lzma_mt){.threads = (uint32_t)size_min(threads, MOST_THREADS),
                                 .block_size = BLOCK_BYTES,
                                 .timeout = CANCEL_POLL_MS,
                                 .preset = LEVEL,
                                 .check = LZMA_CHECK_CRC64});
    if (status == LZMA_OK)
        return &self->filter;
    fail(status, error);
    free_filter(&self->filter);
    return NULL;
}
