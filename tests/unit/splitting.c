/* Whatever help a gzip file's reader gets, and whenever, it gives the bytes and the error that it
 * gives alone.  The help mostly comes from the reader's own thread, so that each run is repeatable.
 */
#include "../support/tap.h"
#include "base/array.h"
#include "base/file.h"
#include "base/thread_group.h"
#include "pipeline/read/stream/inflate.h"
#include "pipeline/read/stream/split/splitter.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST = 16 << 20 };

static unsigned char plain[MOST], packed[MOST];
static size_t plain_length, packed_length;
static int file;

struct result {
    size_t length;
    uint64_t adopted;
    struct error error;
    char bytes[2 * MOST];
};

static struct result alone, helped;

enum text { LETTERS, NUMBERS, NOISE, GZIP_DATA };

static size_t deflate_into(unsigned char *out, unsigned char *in, size_t length, int level,
                           int strategy, size_t flush_every)
{
    z_stream zlib = {.next_in = in, .next_out = out, .avail_out = MOST / 2};
    /* Little memory makes short blocks. */
    deflateInit2(&zlib, level, Z_DEFLATED, MAX_WBITS + 16, 1 + (int)random_below(4), strategy);
    for (size_t step, round = 0; length > 0; length -= step, round++) {
        zlib.avail_in = (uInt)(step = size_min(length, flush_every));
        deflate(&zlib, step == length ? Z_FINISH : Z_FULL_FLUSH);
        if (strategy == Z_FILTERED && step < length)
            deflateParams(&zlib, round % 3 == 0 ? 0 : level, round % 3 == 1 ? Z_FIXED : Z_FILTERED);
    }
    deflateEnd(&zlib);
    return zlib.total_out;
}

/* With Z_FILTERED, stored, fixed and dynamic blocks take turns. */
static void add_member(enum text text, size_t length, int level, int strategy, size_t flush_every)
{
    static unsigned char inner[MOST];
    unsigned char *start = plain + plain_length, *out = text == GZIP_DATA ? inner : start;
    for (size_t i = 0; i < length; i++)
        out[i] = (unsigned char)(text == NOISE     ? random_below(200) + 56
                                 : text != NUMBERS ? 'a' + random_below(26)
                                 : i % 7 == 6      ? '\n'
                                                   : '0' + random_below(10));
    if (text == GZIP_DATA)
        length = deflate_into(start, inner, length, 6, Z_DEFAULT_STRATEGY, 3000);
    plain_length += length;
    packed_length +=
        deflate_into(packed + packed_length, start, length, level, strategy, flush_every);
}

static void start_file(void)
{
    plain_length = packed_length = 0;
}

static void save(size_t length)
{
    if (ftruncate(file, 0) != 0 || pwrite(file, packed, length, 0) != (ssize_t)length)
        abort();
}

struct reading {
    struct splitter *splitter;
    struct result *result;
    size_t step;
    unsigned help; /* at most so many steps between two reads */
    atomic_bool is_taken, is_done;
};

static void read_all(struct reading *reading)
{
    struct result *result = reading->result;
    struct extent extent = {
        .fd = file, .seekable = true, .length = STREAM_TO_END, .splitter = reading->splitter};
    error_clear(&result->error);
    result->length = 0;
    struct stream *stream = stream_inflate(stream_of_file(extent), INFLATE_GZIP);
    for (ssize_t got = 1; got > 0; result->length += got > 0 ? (size_t)got : 0) {
        for (uint64_t steps = reading->help ? random_below(reading->help + 1) : 0; steps > 0;
             steps--)
            splitter_assist(reading->splitter);
        got = stream_read(stream, result->bytes + result->length, reading->step, &result->error);
    }
    stream_close(stream);
}

static void read_or_help(void *context, const atomic_bool *has_failed, struct error *error)
{
    (void)has_failed, (void)error;
    struct reading *reading = context;
    if (!atomic_exchange(&reading->is_taken, true)) {
        read_all(reading);
        reading->is_done = true;
    }
    while (!reading->is_done)
        if (!splitter_assist(reading->splitter))
            sched_yield();
}

static void run(struct result *result, size_t piece, size_t step, unsigned help, size_t threads)
{
    struct reading reading = {.splitter = splitter_new(2 + 2 * random_below(4), piece),
                              .result = result,
                              .step = step,
                              .help = help};
    thread_group_run(threads, read_or_help, &reading, &(struct error){0});
    result->adopted = splitter_pieces_adopted(reading.splitter);
    splitter_free(reading.splitter);
}

static bool is_same_with_help(size_t piece, size_t step, unsigned help, size_t threads)
{
    run(&alone, piece, step, 0, 1);
    run(&helped, piece, step, help, threads);
    return helped.length == alone.length && memcmp(helped.bytes, alone.bytes, alone.length) == 0 &&
           strcmp(helped.error.text, alone.error.text) == 0;
}

static bool is_whole(void)
{
    return !error_is_set(&helped.error) && helped.length == plain_length &&
           memcmp(helped.bytes, plain, plain_length) == 0;
}

/* Returns how many pieces were adopted in all; -1 if any run went wrong. */
static int64_t try_sizes(size_t least_piece)
{
    int64_t adopted = 0;
    save(packed_length);
    for (size_t round = 0; round < 8; round++) {
        size_t piece = least_piece + random_below(least_piece), step = 1 + random_below(4 * piece);
        if (!is_same_with_help(piece, step, round < 6 ? 8 : 0, round < 6 ? 1 : 4) || !is_whole())
            return -1;
        adopted += round < 6 ? (int64_t)helped.adopted : 0;
    }
    return adopted;
}

static void one_member_of_letters_joins(void)
{
    for (int level = 6; level <= 9; level += 3) {
        start_file();
        add_member(LETTERS, 2 << 20, level, Z_DEFAULT_STRATEGY, SIZE_MAX);
        REQUIRE(try_sizes(4096) > 100, "level %d", level);
    }
}

static void made_up_bytes_that_last_do_no_harm(void)
{
    start_file();
    add_member(NUMBERS, 1 << 20, 6, Z_DEFAULT_STRATEGY, SIZE_MAX);
    REQUIRE(try_sizes(512) >= 0, "numbers");
}

static void independent_blocks_join_whatever_they_hold(void)
{
    for (enum text text = NUMBERS; text <= NOISE; text++) {
        start_file();
        add_member(text, 1 << 20, 6, Z_DEFAULT_STRATEGY, 10000);
        REQUIRE(try_sizes(2048) > 100, "text %d", text);
    }
}

static void stored_and_fixed_blocks(void)
{
    start_file();
    add_member(LETTERS, 1 << 20, 6, Z_FILTERED, 5000);
    REQUIRE(try_sizes(2048) > 100, "in turns");
    start_file();
    add_member(LETTERS, 200000, 6, Z_FIXED, SIZE_MAX);
    add_member(LETTERS, 200000, 0, Z_DEFAULT_STRATEGY, SIZE_MAX);
    REQUIRE(try_sizes(512) == 0, "without a dynamic block");
}

/* Every guess finds sound blocks, but of the wrong stream. */
static void gzip_data_in_stored_blocks_never_joins(void)
{
    start_file();
    add_member(GZIP_DATA, 2 << 20, 0, Z_DEFAULT_STRATEGY, SIZE_MAX);
    REQUIRE(try_sizes(2048) == 0, "stored");
}

static void many_members(size_t bytes)
{
    start_file();
    while (packed_length < bytes)
        add_member((enum text)random_below(3), 1 + random_below(1500), (int)random_below(10),
                   Z_DEFAULT_STRATEGY, SIZE_MAX);
}

static void members_join_with_tiny_pieces(void)
{
    many_members(150000);
    REQUIRE(try_sizes(100) > 100, "tiny pieces");
    REQUIRE(try_sizes(8) >= 0, "pieces too short for a header");
    memset(packed + packed_length, 0, 30000);
    packed_length += 30000;
    REQUIRE(try_sizes(100) > 100, "with padding");
    packed[packed_length - 15000] = 1;
    save(packed_length);
    REQUIRE(is_same_with_help(100, 200, 8, 1) && strstr(helped.error.text, "garbage"), "%s",
            helped.error.text);
}

static void a_piece_that_overflows_the_room(void)
{
    many_members(100000);
    memset(plain + plain_length, 0, 1 << 20);
    packed_length += deflate_into(packed + packed_length, plain + plain_length, 1 << 20, 6,
                                  Z_DEFAULT_STRATEGY, SIZE_MAX);
    plain_length += 1 << 20;
    add_member(LETTERS, 20000, 6, Z_DEFAULT_STRATEGY, SIZE_MAX);
    REQUIRE(try_sizes(100) > 100, "zeros");
}

static void sweep(size_t piece, size_t from, size_t stride)
{
    uint64_t adopted = 0;
    for (size_t at = from; at < packed_length; at += stride) {
        unsigned char bit = (unsigned char)(1U << random_below(8));
        bool is_cut = at / stride % 4 == 0;
        packed[at] ^= bit;
        save(is_cut ? at : packed_length);
        packed[at] ^= bit;
        REQUIRE(is_same_with_help(piece, 1 + random_below(8 * piece), 24, 1), "at %zu", at);
        /* A file that is cut between members is a shorter one. */
        REQUIRE(is_cut || error_is_set(&helped.error) || is_whole(), "at %zu", at);
        adopted += helped.adopted > 0;
    }
    REQUIRE(adopted * stride > (packed_length - from) / 4, "hardly any run was helped");
}

/* SPLITTING_STRIDE=1 tries every byte. */
static size_t stride_or(size_t usual)
{
    const char *text = getenv("SPLITTING_STRIDE");
    return text ? strtoul(text, NULL, 10) : usual;
}

static void cuts_and_flips_in_many_members(void)
{
    many_members(20000);
    sweep(128, 8000, stride_or(23));
}

static void cuts_and_flips_in_one_member(void)
{
    start_file();
    add_member(LETTERS, 320000, 6, Z_FILTERED, 5000);
    sweep(1500, 96000, stride_or(701));
}

/* A column of six-digit numbers, packed as gzip does.  Its line ends are always copied. */
static void make_column(const char *line_end)
{
    start_file();
    while (plain_length < (12 << 20))
        plain_length += (size_t)sprintf((char *)plain + plain_length, "%u%s",
                                        1 + (unsigned)random_below(1000000), line_end);
    z_stream zlib = {
        .next_in = plain, .avail_in = (uInt)plain_length, .next_out = packed, .avail_out = MOST};
    deflateInit2(&zlib, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    deflate(&zlib, Z_FINISH);
    deflateEnd(&zlib);
    packed_length = zlib.total_out;
}

/* The first guess starts 64 pieces in, and is marked 20 later.  The sweep begins before that. */
static void join_and_sweep_a_column(const char *line_end)
{
    enum { PIECE = 52 << 10 };
    make_column(line_end);
    save(packed_length);
    REQUIRE(is_same_with_help(PIECE, 100000, 8, 1) && is_whole(), "the bytes differ");
    REQUIRE(helped.adopted > 10, "only %d pieces were adopted", (int)helped.adopted);
    sweep(PIECE, (size_t)80 * PIECE, 20011 * (getenv("TESTS_EXHAUSTIVE") ? 1 : 7));
}

static void a_column_of_numbers_joins_with_lf(void)
{
    join_and_sweep_a_column("\n");
}

static void a_column_of_numbers_joins_with_crlf(void)
{
    join_and_sweep_a_column("\r\n");
}

/* The member that a guess is marked in has its trailer checked apart. */
static void every_trailer_is_checked(void)
{
    size_t ends[40];
    start_file();
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        add_member(LETTERS, 1200, 6, Z_DEFAULT_STRATEGY, SIZE_MAX);
        ends[i] = packed_length;
    }
    for (size_t i = 0; i < 2 * COUNT_OF(ends); i++) {
        size_t at = ends[i / 2] - 4 - 4 * (i % 2);
        packed[at] ^= 1;
        save(packed_length);
        packed[at] ^= 1;
        REQUIRE(is_same_with_help(160, 100, 8, 1) && error_is_set(&helped.error), "at %zu", at);
    }
}

int main(void)
{
    file = file_temporary(&(struct error){0});
    if (!inflater_guessing) {
        tap_skip("only ISA-L's streams are split");
        return tap_done();
    }
    RUN(one_member_of_letters_joins);
    RUN(made_up_bytes_that_last_do_no_harm);
    RUN(independent_blocks_join_whatever_they_hold);
    RUN(stored_and_fixed_blocks);
    RUN(gzip_data_in_stored_blocks_never_joins);
    RUN(members_join_with_tiny_pieces);
    RUN(a_piece_that_overflows_the_room);
    RUN(cuts_and_flips_in_many_members);
    RUN(cuts_and_flips_in_one_member);
    RUN(a_column_of_numbers_joins_with_lf);
    RUN(a_column_of_numbers_joins_with_crlf);
    RUN(every_trailer_is_checked);
    return tap_done();
}
