/* UTF-8, whatever the user's locale.  The process itself stays in the C locale, where libarchive
 * hands over tar names byte for byte instead of normalising them. */
#ifndef LUCKYPIPE_BASE_UTF8_H
#define LUCKYPIPE_BASE_UTF8_H

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_BOM "\xef\xbb\xbf"
enum { UTF8_BOM_BYTES = 3 };

/* Looks for a byte order mark in front of text that comes in pieces.  All zeros is the start. */
struct bom {
    uint8_t seen; /* how many bytes of a mark have come */
    bool settled; /* a byte has come that does not continue the mark */
};

/* Returns how many of the bytes continue the mark.  Must not be called once `settled` is true. */
size_t bom_take(struct bom *bom, const char *text, size_t length);

/* Ends a message about a NUL byte. */
#define UTF16_ADVICE "; if the file is UTF-16, convert it with iconv -f UTF-16 -t UTF-8"

/* Decodes the first character of a non-empty string.  Returns its length, or 0 if it is not UTF-8.
 */
size_t utf8_decode(const char *text, uint32_t *code);

/* Whether a text is valid UTF-8. */
bool utf8_valid(const char *text);

/* Whether a text has only ASCII characters. */
bool utf8_is_ascii(const char *text);

/* Returns a UTF-8 locale, or 0 if there is none. libarchive needs one, since it converts the names
 * in a zip or 7z by the thread's locale.  It is loaded once, and shared by all threads. */
locale_t utf8_locale(void);

#endif
