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

/* The input and the room for output.  Each step advances both. */
struct inflate_window {
    unsigned char *in, *out;
    uint32_t in_length, out_length;
};

struct inflater;

/* Returns a new inflater, or NULL if the library cannot make one. */
struct inflater *inflater_new(enum inflate_format format);

/* Frees an inflater. */
void inflater_free(struct inflater *inflater);

/* Resets the inflater for another gzip member. */
void inflater_restart(struct inflater *inflater);

/* Inflates as much as the window allows. */
enum inflate_status inflater_step(struct inflater *inflater, struct inflate_window *window);

/* The byte that a guess's history is filled with at first.  No UTF-8 text has it. */
enum { MADE_UP_BYTE = 0xfe };

/* What is needed to inflate a gzip member from its middle; see split/guess.h.  All functions but
 * `start` need an inflater that has used up its input and written all its pending output. */
struct inflater_guessing {
    /* Starts at a block that begins at this bit of this byte, with a made-up history. */
    void (*start)(struct inflater *guess, unsigned char byte, unsigned bit);
    /* Returns the guess's history, which the caller may change, and sets *length.  That is 0 if the
     * guess has reached the start of a member, and so knows its whole history. */
    unsigned char *(*history)(struct inflater *guess, size_t *length);
    /* Copies the guess's state to `mark`, and counts its CRC from here.  Returns false in a header
     * or a trailer. */
    bool (*mark)(struct inflater *guess, struct inflater *mark);
    /* Whether the reader is in the marked state, and any trailer that the guess could not check is
     * right.  If so, gives the guess the CRC and length that the reader would have reached. */
    bool (*join)(const struct inflater *reader, const struct inflater *mark,
                 struct inflater *guess);
};

/* NULL for zlib, whose state is private. */
extern const struct inflater_guessing *const inflater_guessing;

/* Updates the CRC-32 of gzip and zip.  Start with 0. */
uint32_t inflater_crc32(uint32_t crc, const void *bytes, size_t length);

/* Returns the name of the library, for --version. */
const char *inflater_name(void);

#endif
