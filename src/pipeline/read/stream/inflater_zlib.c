#include "base/memory.h"
#include "pipeline/read/stream/zlib_step.h"

#include <stdlib.h>

struct inflater {
    z_stream zlib;
};

struct inflater *inflater_new(enum inflate_format format)
{
    struct inflater *inflater = xcalloc(1, sizeof *inflater);
    int bits = format == INFLATE_GZIP ? ZLIB_GZIP_BITS : ZLIB_RAW_BITS;
    if (inflateInit2(&inflater->zlib, bits) != Z_OK)
        memory_exhausted();
    return inflater;
}

void inflater_free(struct inflater *inflater)
{
    if (inflater)
        inflateEnd(&inflater->zlib);
    free(inflater);
}

void inflater_restart(struct inflater *inflater)
{
    inflateReset(&inflater->zlib);
}

enum inflate_status inflater_step(struct inflater *inflater, struct inflate_window *window)
{
    return zlib_step(&inflater->zlib, window, Z_NO_FLUSH);
}

const struct inflater_guessing *const inflater_guessing = NULL;

uint32_t inflater_crc32(uint32_t crc, const void *bytes, size_t length)
{
    return (uint32_t)crc32_z(crc, bytes, length);
}

const char *inflater_name(void)
{
    return "zlib";
}
