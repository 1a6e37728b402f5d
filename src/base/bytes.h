/* The classes of bytes in a test, plain decimal output, and the numbers in binary formats. */
#ifndef LUCKYPIPE_BASE_BYTES_H
#define LUCKYPIPE_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CTRL_Z = 0x1a, DECIMAL_MAX_DIGITS = 20 };

/* Whether a byte is whitespace: space, tab, LF, VT, FF, CR, or the Ctrl-Z that ends a DOS file. */
static inline bool is_blank(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == CTRL_Z;
}

/* Whether a byte may be part of a token: printable ASCII other than space. */
static inline bool is_printable(char byte)
{
    return byte > ' ' && byte <= '~';
}

/* Whether a byte is an ASCII digit. */
static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Writes a number in decimal without a final NUL, and returns the end of the digits. */
static inline char *put_decimal(char *out, uint64_t value)
{
    char digits[DECIMAL_MAX_DIGITS];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0)
        *out++ = digits[--count];
    return out;
}

/* Reads a little-endian number of `width` bytes. */
static inline uint64_t little_endian(const unsigned char *bytes, size_t width)
{
    uint64_t value = 0;
    while (width-- > 0)
        value = value << 8 | bytes[width];
    return value;
}

/* Writes a little-endian number of `width` bytes, and returns the end. */
static inline unsigned char *put_little_endian(unsigned char *out, uint64_t value, size_t width)
{
    for (; width > 0; width--, value >>= 8)
        *out++ = (unsigned char)value;
    return out;
}

#endif
