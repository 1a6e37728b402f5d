/* One zstd frame with its checksum, through libzstd and its own threads. */
#include "pipeline/write/filter.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* libzstd's usual jobs are 8 MiB, and it holds several for each thread. */
enum { JOB_BYTES = 1 << 20, MOST_THREADS = 16 };

struct zstd_filter {
    struct filter filter;
    ZSTD_CCtx *context;
    struct sink sink;
    char packed[128 << 10];
};

static bool pack(struct zstd_filter *self, ZSTD_inBuffer in, ZSTD_EndDirective directive,
                 struct error *error)
{
    size_t left;
    do {
        ZSTD_outBuffer out = {self->packed, sizeof self->packed, 0};
        left = ZSTD_compressStream2(self->context, &out, &in, directive);
        if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation)
            return error_memory(error);
        if (ZSTD_isError(left))
            return error_set(error, "cannot compress: %s", ZSTD_getErrorName(left));
        if (out.pos > 0 && !sink_write(self->sink, self->packed, out.pos, error))
            return false;
    } while (directive == ZSTD_e_end ? left > 0 : in.pos < in.size);
    return true;
}

static bool write_bytes(void *filter, const char *bytes, size_t length, struct error *error)
{
    return pack(filter, (ZSTD_inBuffer){bytes, length, 0}, ZSTD_e_continue, error);
}

static bool finish(struct filter *filter, struct error *error)
{
    return pack((struct zstd_filter *)filter, (ZSTD_inBuffer){"", 0, 0}, ZSTD_e_end, error);
}

static void free_filter(struct filter *filter)
{
    ZSTD_freeCCtx(((struct zstd_filter *)filter)->context);
    free(filter);
}

struct filter *filter_zstd(unsigned threads, struct sink sink, struct error *error)
{
    struct zstd_filter *self = xmalloc(sizeof *self);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    (void)error;
    if (!context)
        memory_exhausted();
    self->filter = (struct filter){write_bytes, finish, free_filter};
    self->context = context;
    self->sink = sink;
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    /* The bytes are the same for any number above 0.  A library without threads ignores these. */
    ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers, (int)size_min(threads, MOST_THREADS));
    ZSTD_CCtx_setParameter(context, ZSTD_c_jobSize, JOB_BYTES);
    return &self->filter;
}
