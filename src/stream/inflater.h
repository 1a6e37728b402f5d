/* Deflate decoding.  configure links one of inflater_isal.c and inflater_zlib.c. */
#ifndef LUCKYPIPE_STREAM_INFLATER_H
#define LUCKYPIPE_STREAM_INFLATER_H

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

/* The CRC-32 of gzip and zip; 0 starts one. */
uint32_t inflater_crc32(uint32_t crc, const void *bytes, size_t length);

const char *inflater_name(void);

#endif
