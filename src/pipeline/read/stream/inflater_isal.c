/* ISA-L inflates about twice as fast as zlib, but misreads a gzip header that is split across
 * buffers.  So zlib reads the header, and ISA-L the data and the trailer. */
#include "pipeline/read/stream/zlib_step.h"

#include "base/bytes.h"
#include "base/memory.h"

#include <isa-l.h>
#include <stdlib.h>
#include <string.h>

#define QUOTE(number) #number
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

enum {
    TRAILER_BYTES = 8,
    UNWRITTEN = 0xff, /* as an entry of ISA-L's tables, a code of impossible length */
};

/* Of some of a member's bytes. */
struct check {
    uint32_t crc, length;
};

struct inflater {
    enum inflate_format format;
    bool in_header;
    z_stream zlib;
    struct inflate_state isal;

    /* A guess has not seen the start of its first member, whose trailer is thus checked later. */
    bool lacks_start, needs_check;
    struct check seen, trailer;
};

struct inflater *inflater_new(enum inflate_format format)
{
    struct inflater *inflater = xmalloc(sizeof *inflater);
    inflater->format = format;
    inflater->lacks_start = false;
    inflater->zlib = (z_stream){0};
    if (format == INFLATE_GZIP && inflateInit2(&inflater->zlib, ZLIB_GZIP_BITS) != Z_OK)
        memory_exhausted();
    inflater_restart(inflater);
    return inflater;
}

void inflater_free(struct inflater *inflater)
{
    if (inflater && inflater->format == INFLATE_GZIP)
        inflateEnd(&inflater->zlib);
    free(inflater);
}

void inflater_restart(struct inflater *inflater)
{
    isal_inflate_init(&inflater->isal);
    inflater->in_header = inflater->format == INFLATE_GZIP;
    if (inflater->in_header) {
        inflateReset(&inflater->zlib);
        inflater->isal.crc_flag = ISAL_GZIP_NO_HDR_VER;
    }
}

static enum inflate_status put_off_check(struct inflater *inflater, const unsigned char *step_start)
{
    const struct inflate_state *isal = &inflater->isal;
    if (isal->next_in - step_start < TRAILER_BYTES)
        return INFLATE_BAD; /* it is cut between two pieces, which is too rare to keep one for */
    const unsigned char *trailer = isal->next_in - TRAILER_BYTES;
    inflater->trailer = (struct check){(uint32_t)little_endian(trailer, 4),
                                       (uint32_t)little_endian(trailer + 4, 4)};
    inflater->seen = (struct check){isal->crc, isal->total_out};
    inflater->lacks_start = false;
    inflater->needs_check = true;
    return INFLATE_END;
}

enum inflate_status inflater_step(struct inflater *inflater, struct inflate_window *window)
{
    if (inflater->in_header) {
        enum inflate_status status = zlib_step(&inflater->zlib, window, Z_BLOCK);
        inflater->in_header = !(inflater->zlib.data_type & ZLIB_AT_BLOCK);
        return status;
    }
    struct inflate_state *isal = &inflater->isal;
    isal->next_in = window->in;
    isal->avail_in = window->in_length;
    isal->next_out = window->out;
    isal->avail_out = window->out_length;
    const unsigned char *start = window->in;
    int status = isal_inflate(isal);
    *window =
        (struct inflate_window){isal->next_in, isal->next_out, isal->avail_in, isal->avail_out};
    if (inflater->lacks_start && isal->block_state == ISAL_BLOCK_FINISH)
        return put_off_check(inflater, start);
    /* A bad CRC comes with the state already at FINISH, so the status is looked at first. */
    if (status != ISAL_DECOMP_OK)
        return INFLATE_BAD;
    return isal->block_state == ISAL_BLOCK_FINISH ? INFLATE_END : INFLATE_MORE;
}

static void start_guess(struct inflater *guess, unsigned char byte, unsigned bit)
{
    struct inflate_state *isal = &guess->isal;
    unsigned char history[ISAL_DEF_HIST_SIZE];
    inflater_restart(guess);
    guess->in_header = false;
    guess->lacks_start = true;
    isal_inflate_set_dict(isal, memset(history, MADE_UP_BYTE, sizeof history), sizeof history);
    isal->read_in = (uint64_t)byte >> bit;
    isal->read_in_length = (int32_t)(8 - bit);
    memset(&isal->lit_huff_code, UNWRITTEN, sizeof isal->lit_huff_code);
    memset(&isal->dist_huff_code, UNWRITTEN, sizeof isal->dist_huff_code);
}

/* Between pieces, ISA-L's own buffer holds just the history. */
static unsigned char *history_of(struct inflater *guess, size_t *length)
{
    *length = guess->lacks_start ? (size_t)guess->isal.tmp_out_valid : 0;
    return guess->isal.tmp_out_buffer;
}

static bool is_among_blocks(const struct inflater *inflater)
{
    enum isal_block_state state = inflater->isal.block_state;
    return !inflater->in_header && (state == ISAL_BLOCK_NEW_HDR || state == ISAL_BLOCK_HDR ||
                                    state == ISAL_BLOCK_TYPE0 || state == ISAL_BLOCK_CODED);
}

static bool mark_guess(struct inflater *guess, struct inflater *mark)
{
    if (!is_among_blocks(guess))
        return false;
    mark->isal = guess->isal;
    guess->isal.crc = guess->isal.total_out = 0;
    guess->lacks_start = true;
    guess->needs_check = false;
    return true;
}

/* A block writes every entry of a table that it may use, and leaves the rest from earlier ones.  So
 * entries that the guess has never written do not count. */
static bool is_same_table(const void *reader, const void *mark, size_t bytes, size_t entry_bytes)
{
    static const unsigned char unwritten[] = {UNWRITTEN, UNWRITTEN, UNWRITTEN, UNWRITTEN};
    const unsigned char *theirs = reader, *ours = mark;
    for (size_t at = 0; at < bytes; at += entry_bytes)
        if (memcmp(ours + at, unwritten, entry_bytes) != 0 &&
            memcmp(ours + at, theirs + at, entry_bytes) != 0)
            return false;
    return true;
}

#define SAME_TABLE(table) is_same_table(a->table, b->table, sizeof a->table, sizeof a->table[0])

static bool is_same_state(const struct inflate_state *a, const struct inflate_state *b)
{
    if (a->block_state != b->block_state || a->bfinal != b->bfinal ||
        a->read_in_length != b->read_in_length || a->tmp_in_size != b->tmp_in_size ||
        a->tmp_out_valid != b->tmp_out_valid)
        return false;
    /* The buffered bits are the last of the same input, so comparing their number is enough. */
    if (memcmp(a->tmp_in_buffer, b->tmp_in_buffer, (size_t)a->tmp_in_size) != 0 ||
        memcmp(a->tmp_out_buffer, b->tmp_out_buffer, (size_t)a->tmp_out_valid) != 0)
        return false;
    if (a->block_state == ISAL_BLOCK_TYPE0)
        return a->type0_block_len == b->type0_block_len;
    return a->block_state != ISAL_BLOCK_CODED || (SAME_TABLE(lit_huff_code.short_code_lookup) &&
                                                  SAME_TABLE(lit_huff_code.long_code_lookup) &&
                                                  SAME_TABLE(dist_huff_code.short_code_lookup) &&
                                                  SAME_TABLE(dist_huff_code.long_code_lookup));
}

static struct check continued(const struct inflate_state *reader, struct check rest)
{
    return (struct check){(uint32_t)crc32_combine(reader->crc, rest.crc, rest.length),
                          reader->total_out + rest.length};
}

static bool join_guess(const struct inflater *reader, const struct inflater *mark,
                       struct inflater *guess)
{
    if (!is_among_blocks(reader) || !is_same_state(&reader->isal, &mark->isal))
        return false;
    if (guess->needs_check) {
        struct check whole = continued(&reader->isal, guess->seen);
        return whole.crc == guess->trailer.crc && whole.length == guess->trailer.length;
    }
    struct check so_far =
        continued(&reader->isal, (struct check){guess->isal.crc, guess->isal.total_out});
    guess->isal.crc = so_far.crc;
    guess->isal.total_out = so_far.length;
    guess->lacks_start = false;
    return true;
}

const struct inflater_guessing *const inflater_guessing =
    &(const struct inflater_guessing){start_guess, history_of, mark_guess, join_guess};

uint32_t inflater_crc32(uint32_t crc, const void *bytes, size_t length)
{
    return crc32_gzip_refl(crc, bytes, length);
}

const char *inflater_name(void)
{
    return "ISA-L " DOTTED(ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION);
}
