/* One byte chooses the size of the reads; the rest is a gzip file.  It must give just what zlib
 * gives when handed all of it at once, and fail just when that does. */
#include "fuzz.h"
#include "pipeline/read/stream/inflate.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

/* No input of the fuzzer's inflates to more. */
enum { MOST_BYTES = 8 << 20 };

/* Returns the length, or -1. */
static ssize_t reference(const uint8_t *data, size_t size, char *out)
{
    z_stream zlib = {
        .next_in = data, .avail_in = (uInt)size, .next_out = (Bytef *)out, .avail_out = MOST_BYTES};
    inflateInit2(&zlib, MAX_WBITS + 16);
    int status;
    do {
        inflateReset(&zlib);
        status = inflate(&zlib, Z_FINISH);
    } while (status == Z_STREAM_END && zlib.avail_in > 0 && *zlib.next_in != 0);
    inflateEnd(&zlib);
    for (size_t i = 0; i < zlib.avail_in; i++)
        if (zlib.next_in[i] != 0)
            return -1;
    return status == Z_STREAM_END ? (char *)zlib.next_out - out : -1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char wanted[MOST_BYTES], got[MOST_BYTES];
    if (size < 1)
        return 0;
    size_t step = 1 + (size_t)data[0] * data[0];
    struct error error = {0};
    struct stream *stream =
        stream_inflate(stream_of_memory((const char *)data + 1, size - 1), INFLATE_GZIP);
    ssize_t length = 0;
    for (ssize_t piece = 1; piece > 0;) {
        piece = stream_read(stream, got + length, step, &error);
        length = piece < 0 ? -1 : length + piece;
    }
    stream_close(stream);
    if (length != reference(data + 1, size - 1, wanted))
        fuzz_judge("zlib finds another length, or another verdict");
    if (length > 0 && memcmp(got, wanted, (size_t)length) != 0)
        fuzz_judge("zlib finds other bytes");
    if (length < 0 && error.kind != ERROR_DAMAGED)
        fuzz_judge("a failure is not called damage");
    return 0;
}
