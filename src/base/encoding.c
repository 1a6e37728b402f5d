#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

bool encoding_is_known(const char *name)
{
    struct buffer nothing = {0};
    bool is_known = *name && encoding_convert(name, "UTF-8", "", 0, &nothing);
    buffer_free(&nothing);
    return is_known;
}

const char *encoding_of_utf16(const char *text, size_t length)
{
    if (length >= 2 && memcmp(text, "\xff\xfe", 2) == 0)
        return "UTF-16LE";
    return length >= 2 && memcmp(text, "\xfe\xff", 2) == 0 ? "UTF-16BE" : NULL;
}

bool encoding_convert(const char *from, const char *to, const char *text, size_t length,
                      struct buffer *out)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *in = (char *)text;
    bool ok = true;
    /* The last call has no input.  It gives a letter that was held back for a possible accent. */
    for (bool is_last = false; ok && !is_last;) {
        char piece[4096], *end = piece;
        size_t room = sizeof piece;
        is_last = length == 0;
        ok = iconv(converter, is_last ? NULL : &in, &length, &end, &room) != (size_t)-1 ||
             errno == E2BIG;
        buffer_append(out, piece, (size_t)(end - piece));
    }
    iconv_close(converter);
    buffer_append(out, "", 1);
    out->length--;
    return ok;
}
