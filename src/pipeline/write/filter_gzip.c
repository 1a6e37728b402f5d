/* gzip's frame, as in RFC 1952, around a deflater. */
#include "pipeline/write/filter.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "pipeline/write/deflate/deflater.h"

#include <stdlib.h>

struct gzip_filter {
    struct filter filter;
    struct deflater *deflater;
    struct sink sink;
};

static bool take(void *context, const struct deflated *piece, struct error *error)
{
    /* Deflate; no flags; no time; made on Unix. */
    static const char header[] = "\x1f\x8b\x08\0\0\0\0\0\0\x03";
    const struct gzip_filter *self = context;
    if (piece->label && !sink_write(self->sink, header, sizeof header - 1, error))
        return false;
    if (!sink_write(self->sink, piece->bytes, piece->length, error))
        return false;
    unsigned char trailer[8];
    put_little_endian(put_little_endian(trailer, piece->crc, 4), piece->total, 4);
    return !piece->is_last || sink_write(self->sink, (const char *)trailer, sizeof trailer, error);
}

static bool write_bytes(void *filter, const char *bytes, size_t length, struct error *error)
{
    return deflater_write(((struct gzip_filter *)filter)->deflater, bytes, length, error);
}

static bool finish(struct filter *filter, struct error *error)
{
    return deflater_finish(((struct gzip_filter *)filter)->deflater, error);
}

static void free_filter(struct filter *filter)
{
    deflater_free(((struct gzip_filter *)filter)->deflater);
    free(filter);
}

struct filter *filter_gzip(unsigned threads, struct sink sink, struct error *error)
{
    struct gzip_filter *self = xmalloc(sizeof *self);
    *self = (struct gzip_filter){
        {write_bytes, finish, free_filter}, deflater_new(threads, take, self), sink};
    if (self->deflater && deflater_begin(self->deflater, "", 0, false, error))
        return &self->filter;
    free_filter(&self->filter);
    return NULL;
}
