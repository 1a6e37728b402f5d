/* Deflate decoding.  configure links one of inflater_isal.c and inflater_zlib.c. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_INFLATER_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_INFLATER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum inflate_format {
    INFLATE_GZIP, /* one member, with its header, CRC and length checked */
    INFLATE_RAW,
};

enum inflate_status {
    INFLATE_MORE, /* wants more input or more room */
    INFLATE_END,
    INFLATE_BAD,
    INFLATE_NO_MEMORY,
};

/* Advanced by each step. */
struct inflate_window {
    unsigned char *in, *out;
    uint32_t in_length, out_length;
};

struct inflater;

/* Returns NULL when memory runs out. */
struct inflater *inflater_new(enum inflate_format format);
void inflater_free(struct inflater *inflater);

/* Makes ready for another gzip member. */
void inflater_restart(struct inflater *inflater);
enum inflate_status inflater_step(struct inflater *inflater, struct inflate_window *window);

/* What it takes to inflate a gzip member from its middle; see split/guess.h.  All but `start` are
 * for inflaters that have used up their input and given out all that it held. */
struct inflater_guessing {
    /* At a block that starts at this bit of this byte, with a made-up history. */
    void (*start)(struct inflater *guess, unsigned char byte, unsigned bit);
    /* Whether its history still has bytes that look made up. */
    bool (*holds_made_up_bytes)(const struct inflater *guess);
    /* Copies its state, and counts its CRC from here.  Returns false in a header or a trailer. */
    bool (*mark)(struct inflater *guess, struct inflater *mark);
    /* Whether the reader is in the marked state, and any trailer that the guess could not check is
     * right.  If so, the guess becomes what the reader would have. */
    bool (*join)(const struct inflater *reader, const struct inflater *mark,
                 struct inflater *guess);
};

/* NULL for zlib, whose state cannot be looked at. */
extern const struct inflater_guessing *const inflater_guessing;

/* The CRC-32 of gzip and zip; 0 starts one. */
uint32_t inflater_crc32(uint32_t crc, const void *bytes, size_t length);

const char *inflater_name(void);

#endif
