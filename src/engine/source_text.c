#include "engine/source_text.h"

#include "base/encoding.h"
#include "base/utf8.h"

#include <string.h>

/* Python decodes a source itself if a comment in its first two lines names the encoding. */
static bool names_its_encoding(const char *text)
{
    for (int line = 0; line < 2 && *text; line++) {
        size_t length = strcspn(text, "\n");
        if (text[strspn(text, " \t")] == '#' &&
            (memmem(text, length, "coding:", strlen("coding:")) ||
             memmem(text, length, "coding=", strlen("coding="))))
            return true;
        text += length + (text[length] == '\n');
    }
    return false;
}

/* Returns the encoding that the text must be decoded from, or NULL to leave it as it is. */
static const char *encoding_of(const struct buffer *text, const char *named)
{
    const char *utf16 = encoding_of_utf16(text->bytes, text->length);
    if (utf16)
        return utf16;
    if (utf8_valid(text->bytes))
        return strncmp(text->bytes, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? "UTF-8" : NULL;
    return names_its_encoding(text->bytes) ? NULL : named;
}

bool source_text_decode(struct blob *source, const char *encoding, struct store *store,
                        struct error *error)
{
    struct buffer text = {0}, decoded = {0};
    const char *from = blob_load(*source, &text, error) ? encoding_of(&text, encoding) : NULL;
    bool is_replaced = from && encoding_convert(from, "UTF-8", text.bytes, text.length, &decoded);
    if (is_replaced) {
        size_t mark = strncmp(decoded.bytes, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0;
        is_replaced =
            store_add_bytes(store, decoded.bytes + mark, decoded.length - mark, source, error);
    }
    buffer_free(&text);
    buffer_free(&decoded);
    return is_replaced;
}
