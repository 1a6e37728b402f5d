/* What the vector kernels share.  Both give each number one little-endian 64-bit lane, with its
 * text at the top.
 *
 * Parsing takes two passes.  The first classifies 64 bytes into masks and copies the eight bytes
 * before the end of each number into a lane.  The second clears each lane from its last blank
 * down, then joins neighbours by multiply-and-add: digits to pairs, to fours, to the value.
 *
 * Printing is the reverse, on ten times the value, so that the last of eight digits is a zero
 * that can become the LF.  Each split divides by multiplying with a rounded-up reciprocal. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_KERNELS_LANES_H
#define LUCKYPIPE_PIPELINE_SOLVE_KERNELS_LANES_H

#include "pipeline/solve/kernels/kernel.h"

#include <string.h>

enum {
    BY_1000 = 274877907, /* x * BY_1000 >> 38 is x / 1000 for any 32-bit x */
    BY_100 = 5243,       /* x * BY_100 >> 19 is x / 100 below 10,000 */
    BY_10 = 6554,        /* x * BY_10 >> 16 is x / 10 below 100 */
};

/* XOR turns a lane of digit values into text: seven times '0', then LF. */
#define LANE_ASCII INT64_C(0x0a30303030303030)

/* One bit per byte of a block. */
struct block_masks {
    uint64_t digits, zeros, newlines;
    uint64_t blanks; /* without Ctrl-Z, whose code has the 0x10 bit that marks a digit */
};

/* Carried from block to block. */
struct block_scan {
    uint64_t last_digit; /* 1 if the block before ended in a digit */
    uint64_t refused;    /* non-zero once a byte broke the rules of parse */
    size_t lines;
};

/* Checks a block, of which the first `left` bytes are text, or all if it has fewer.  Returns a mask
 * with the first whitespace byte after each number. */
static inline uint64_t block_ends(struct block_scan *scan, struct block_masks masks, size_t left,
                                  bool strict)
{
    uint64_t inside = left < KERNEL_BLOCK ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
    uint64_t after_digit = masks.digits << 1 | scan->last_digit;
    uint64_t allowed =
        strict ? (masks.digits & (after_digit | ~masks.zeros)) | (masks.newlines & after_digit)
               : masks.digits | masks.blanks;
    scan->refused |= inside & ~allowed;
    scan->lines += (size_t)__builtin_popcountll(masks.newlines & inside);
    scan->last_digit = masks.digits >> 63;
    return after_digit & ~masks.digits & inside;
}

/* Repeats the first lane past the last, so that whole vectors can be converted without
 * disturbing the least and greatest value. */
static inline void lanes_pad(uint64_t *lanes, size_t count)
{
    for (size_t i = 0; count > 0 && i < 16; i++)
        lanes[count + i] = lanes[0];
}

/* Returns the lane that XOR with LANE_ASCII turns into the word's line, after two zero bytes. */
static inline int64_t word_lane(const char word[KERNEL_WORD_BYTES])
{
    char line[8] = "00.....\n";
    int64_t lane;
    memcpy(line + 2, word, KERNEL_WORD_BYTES);
    memcpy(&lane, line, sizeof lane);
    return lane ^ LANE_ASCII;
}

#endif
