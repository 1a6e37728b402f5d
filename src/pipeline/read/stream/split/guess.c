#include "pipeline/read/stream/split/guess.h"

#include "base/memory.h"
#include "pipeline/read/stream/zlib_step.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Finds where a deflate block seems to start. */

enum {
    LENGTHS_AT = 17,
    LOOK_BYTES = 12, /* the two looks read no further */
    /* In z_stream.data_type: stopped after a block's header. */
    ZLIB_AFTER_HEADER = 256,
};

/* At least 57 bits.  Compilers make one load of this. */
static uint64_t bits_at(const unsigned char *bytes, size_t bit)
{
    const unsigned char *b = bytes + bit / 8;
    uint64_t word = (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 |
                    (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 |
                    (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
    return word >> bit % 8;
}

/* A code of length n takes up 2^-n of all bit strings, and a complete set takes up all of them. */
static bool has_complete_code(const unsigned char *bytes, size_t bit)
{
    uint64_t counts = bits_at(bytes, bit);
    if ((counts >> 3 & 31) > 29 || (counts >> 8 & 31) > 29)
        return false;
    uint64_t lengths =
        bits_at(bytes, bit + LENGTHS_AT) & ((UINT64_C(1) << 3 * (4 + (counts >> 13 & 15))) - 1);
    unsigned taken = 0;
#pragma GCC unroll 19
    for (int i = 0; i < 19; i++)
        taken += 128U >> (lengths >> 3 * i & 7) & 127;
    return taken == 128;
}

static bool zlib_takes_header(z_stream *zlib, const unsigned char *bytes, size_t length, size_t bit)
{
    unsigned char no_room;
    inflateReset(zlib);
    inflatePrime(zlib, (int)(8 - bit % 8), bytes[bit / 8] >> bit % 8);
    struct inflate_window window = {(unsigned char *)bytes + bit / 8 + 1, &no_room,
                                    (uint32_t)(length - bit / 8 - 1), 0};
    return zlib_step(zlib, &window, Z_TREES) == INFLATE_MORE &&
           (zlib->data_type & ZLIB_AFTER_HEADER);
}

/* Returns the first bit, counted from the lowest of the first byte, at which the bytes hold the
 * whole header of a block with codes of its own; or SIZE_MAX.  It may be there by chance. */
static size_t block_search(const unsigned char *bytes, size_t length)
{
    z_stream zlib = {0};
    size_t found = SIZE_MAX;
    if (inflateInit2(&zlib, ZLIB_RAW_BITS) != Z_OK)
        return found;
    for (size_t at = 0; found == SIZE_MAX && at + 6 + LOOK_BYTES <= length; at += 6) {
        /* A bit for each of 48 places where the type would be 2: after the flag, 0 and then 1. */
        uint64_t word = bits_at(bytes, 8 * at);
        uint64_t places = ~word >> 1 & word >> 2 & ((UINT64_C(1) << 48) - 1);
        for (; found == SIZE_MAX && places; places &= places - 1) {
            size_t bit = 8 * at + (size_t)__builtin_ctzll(places);
            if (has_complete_code(bytes, bit) && zlib_takes_header(&zlib, bytes, length, bit))
                found = bit;
        }
    }
    inflateEnd(&zlib);
    return found;
}

enum {
    /* In pieces.  Made-up bytes that last this long are assumed to be line ends in a text, and to
       be real bytes in other data.  In lucky-number tests from gzip -6, made-up digits are gone
       after about 13. */
    MOST_SETTLING = 20,
    ROOM = 64,
};

struct guess {
    size_t piece_bytes;
    struct inflating inflating;
    struct inflater *mark;
    uint64_t unmarked; /* pieces taken before the mark */
    size_t length;     /* of what it keeps */
    size_t most_yield; /* of one piece */
    unsigned char *kept;
    unsigned char piece[];
};

struct guess *guess_new(size_t piece_bytes)
{
    struct guess *guess = xmalloc(sizeof *guess + piece_bytes);
    *guess = (struct guess){.piece_bytes = piece_bytes, .inflating.format = INFLATE_GZIP};
    guess->inflating.inflater = inflater_new(INFLATE_GZIP);
    guess->mark = inflater_new(INFLATE_RAW);
    guess->kept = xmalloc(ROOM * piece_bytes);
    return guess;
}

void guess_free(struct guess *guess)
{
    if (!guess)
        return;
    inflater_free(guess->inflating.inflater);
    inflater_free(guess->mark);
    free(guess->kept);
    free(guess);
}

static enum inflating_stop inflate_into_room(struct guess *guess)
{
    struct inflate_window *window = &guess->inflating.window;
    window->out = guess->kept + guess->length;
    window->out_length = (uint32_t)(ROOM * guess->piece_bytes - guess->length);
    enum inflating_stop stop = inflating_advance(&guess->inflating);
    size_t yield = (size_t)(window->out - guess->kept) - guess->length;
    guess->most_yield = yield > guess->most_yield ? yield : guess->most_yield;
    guess->length += yield;
    return stop;
}

static bool search(struct guess *guess, struct guess_progress *progress)
{
    struct inflate_window *window = &guess->inflating.window;
    size_t bit = block_search(guess->piece, guess->piece_bytes);
    if (bit == SIZE_MAX)
        return false;
    inflater_guessing->start(guess->inflating.inflater, guess->piece[bit / 8], (unsigned)(bit % 8));
    guess->inflating.phase = IN_MEMBER;
    window->in += bit / 8 + 1;
    window->in_length -= (uint32_t)(bit / 8 + 1);
    progress->stage = GUESS_SETTLING;
    return true;
}

/* In a column of numbers, deflate almost never writes a line end as a literal: each is copied from
 * an earlier one.  So made-up digits die out, and made-up line ends never do.  This takes each
 * made-up byte for an LF, or for a CR if an LF follows it.  If that is wrong, the guess is never
 * used, because the reader compares the whole history. */
static void assume_line_ends(unsigned char *history, size_t length)
{
    bool has_crlf = false;
    for (size_t i = 0; i < length; i++) {
        if (history[i] == MADE_UP_BYTE) {
            bool is_last = i + 1 == length;
            bool precedes_lf =
                is_last ? has_crlf : history[i + 1] == MADE_UP_BYTE || history[i + 1] == '\n';
            bool follows_cr = i > 0 && history[i - 1] == '\r';
            history[i] = precedes_lf && !follows_cr ? '\r' : '\n';
        }
        has_crlf |= history[i] == '\r';
    }
}

/* Whether all but the made-up bytes are ASCII. */
static bool is_text(const unsigned char *history, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (history[i] > 127 && history[i] != MADE_UP_BYTE)
            return false;
    return true;
}

static bool settle(struct guess *guess, struct guess_progress *progress)
{
    struct inflater *inflater = guess->inflating.inflater;
    if (inflate_into_room(guess) != INFLATING_USED_UP)
        return false;
    guess->length = 0;
    size_t length;
    unsigned char *history = inflater_guessing->history(inflater, &length);
    bool has_lasted = guess->unmarked >= MOST_SETTLING;
    if (has_lasted && is_text(history, length))
        assume_line_ends(history, length);
    bool is_settled = has_lasted || !memchr(history, MADE_UP_BYTE, length);
    if (is_settled && guess->inflating.phase == IN_MEMBER &&
        inflater_guessing->mark(inflater, guess->mark)) {
        progress->stage = GUESS_AHEAD;
        progress->mark = progress->piece;
    }
    return guess->unmarked < 2 * MOST_SETTLING;
}

/* A piece that overflows the buffer would spoil the guess, so it stops well before. */
static bool has_room(const struct guess *guess)
{
    return ROOM * guess->piece_bytes - guess->length > 2 * guess->most_yield;
}

bool guess_advance(struct guess *guess, struct extent file, struct guess_progress *progress)
{
    if (progress->stage == GUESS_NEW) {
        guess->unmarked = guess->length = guess->most_yield = 0;
        progress->stage = GUESS_SEARCHING;
    }
    uint64_t offset = progress->piece * guess->piece_bytes;
    if (offset + guess->piece_bytes > file.length) {
        bool is_marked = progress->stage == GUESS_AHEAD;
        progress->stage = is_marked ? GUESS_DONE : progress->stage;
        return is_marked;
    }
    struct error ignored; /* the reader will get the same error */
    error_clear(&ignored);
    if (!read_exactly(file.fd, file.offset + offset, guess->piece, guess->piece_bytes, &ignored))
        return false;
    progress->piece++;
    guess->inflating.window.in = guess->piece;
    guess->inflating.window.in_length = (uint32_t)guess->piece_bytes;
    if (progress->stage == GUESS_AHEAD) {
        bool ok = inflate_into_room(guess) == INFLATING_USED_UP;
        progress->stage = has_room(guess) ? GUESS_AHEAD : GUESS_DONE;
        return ok;
    }
    guess->unmarked++;
    if (progress->stage == GUESS_SEARCHING && !search(guess, progress))
        return guess->unmarked < MOST_SETTLING;
    return settle(guess, progress);
}

bool guess_join(struct guess *guess, struct inflating *reader, const unsigned char **bytes,
                size_t *length)
{
    struct inflater *own = guess->inflating.inflater;
    if (reader->phase != IN_MEMBER || !inflater_guessing->join(reader->inflater, guess->mark, own))
        return false;
    guess->inflating.inflater = reader->inflater;
    reader->inflater = own;
    reader->phase = guess->inflating.phase;
    *bytes = guess->kept;
    *length = guess->length;
    return true;
}
