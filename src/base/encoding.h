/* Converts text between encodings, with iconv. */
#ifndef LUCKYPIPE_BASE_ENCODING_H
#define LUCKYPIPE_BASE_ENCODING_H

#include "base/buffer.h"

#include <stdbool.h>

/* Whether iconv can decode the encoding of this name. */
bool encoding_is_known(const char *name);

/* Returns "UTF-16LE" or "UTF-16BE" if the text starts with that encoding's byte order mark, and
 * otherwise NULL. */
const char *encoding_of_utf16(const char *text, size_t length);

/* Appends the converted text to `out`, followed by a NUL that the buffer's length does not count.
 * Returns false if the text is not valid in the encoding `from`. */
bool encoding_convert(const char *from, const char *to, const char *text, size_t length,
                      struct buffer *out);

#endif
