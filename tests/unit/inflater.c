/* The traps of the inflater that is linked in: split headers, cuts and bad trailers. */
#include "pipeline/read/stream/inflater.h"

#include "../support/tap.h"

#include <string.h>
#include <zlib.h>

static unsigned char plain[3000], packed[4000], unpacked[4000];
static size_t packed_length;

/* Every optional field of the header is present. */
static void pack(void)
{
    for (size_t i = 0; i < sizeof plain; i++)
        plain[i] = (unsigned char)('0' + random_below(10));
    unsigned char name[] = "tests.tar";
    gz_header header = {.extra = plain, .extra_len = 20, .name = name, .comment = name, .hcrc = 1};
    z_stream zlib = {
        .next_in = plain, .avail_in = sizeof plain, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&zlib, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    deflateSetHeader(&zlib, &header);
    deflate(&zlib, Z_FINISH);
    packed_length = zlib.total_out;
    deflateEnd(&zlib);
}

/* Feeds `length` bytes, the first `split` of them apart.  Says how many were left over. */
static enum inflate_status unpack(size_t length, size_t split, size_t *left)
{
    struct inflater *inflater = inflater_new(INFLATE_GZIP);
    struct inflate_window window = {packed, unpacked, (uint32_t)split, sizeof unpacked};
    enum inflate_status status = INFLATE_MORE;
    memset(unpacked, 0, sizeof unpacked);
    for (int steps = 0; status == INFLATE_MORE && steps < 10; steps++) {
        status = inflater_step(inflater, &window);
        if (window.in_length == 0)
            window.in_length = (uint32_t)(packed + length - window.in);
    }
    inflater_free(inflater);
    *left = (size_t)(packed + length - window.in);
    return status;
}

static void a_split_anywhere_changes_nothing(void)
{
    for (size_t split = 1, left; split < packed_length + 16; split++) {
        REQUIRE(unpack(packed_length + 16, split, &left) == INFLATE_END, "split at %zu", split);
        REQUIRE(memcmp(unpacked, plain, sizeof plain) == 0, "split at %zu", split);
        REQUIRE(left == 16, "split at %zu: %zu bytes left for the next member", split, left);
    }
}

static void a_cut_is_never_the_end(void)
{
    for (size_t length = 1, left; length < packed_length; length++)
        REQUIRE(unpack(length, length, &left) == INFLATE_MORE, "cut at %zu", length);
}

static void a_wrong_crc_or_length_is_bad(void)
{
    for (size_t bit = 0, left; bit < 64; bit++) {
        packed[packed_length - 8 + bit / 8] ^= 1U << bit % 8;
        enum inflate_status status = unpack(packed_length, packed_length - bit % 12, &left);
        packed[packed_length - 8 + bit / 8] ^= 1U << bit % 8;
        REQUIRE(status == INFLATE_BAD, "bit %zu", bit);
    }
}

static void crc_has_the_check_value(void)
{
    REQUIRE(inflater_crc32(inflater_crc32(0, "1234", 4), "56789", 5) == 0xcbf43926, "%s",
            inflater_name());
}

int main(void)
{
    pack();
    RUN(a_split_anywhere_changes_nothing);
    RUN(a_cut_is_never_the_end);
    RUN(a_wrong_crc_or_length_is_bad);
    RUN(crc_has_the_check_value);
    return tap_done();
}
