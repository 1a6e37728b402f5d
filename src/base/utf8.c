#include "base/utf8.h"

#include <pthread.h>

/* Not mbrtowc, which needs a locale that may be missing or fail to load. */
size_t utf8_decode(const char *text, uint32_t *code)
{
    /* By length: anything less is an overlong form. */
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code >= 0xf8)
        return 0;
    size_t length = 4;
    if (*code < 0xe0)
        length = 2;
    else if (*code < 0xf0)
        length = 3;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

size_t bom_take(struct bom *bom, const char *text, size_t length)
{
    size_t taken = 0;
    while (taken < length && bom->seen < UTF8_BOM_BYTES && text[taken] == UTF8_BOM[bom->seen]) {
        bom->seen++;
        taken++;
    }
    bom->settled = taken < length;
    return taken;
}

bool utf8_valid(const char *text)
{
    uint32_t code;
    for (size_t length; *text; text += length) {
        length = utf8_decode(text, &code);
        if (length == 0)
            return false;
    }
    return true;
}

static locale_t locale;

static void load_locale(void)
{
    locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t utf8_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    return locale;
}

bool utf8_is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}
