#include "base/utf8.h"

#include <pthread.h>
#include <string.h>
#include <wchar.h>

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

size_t utf8_decode(const char *text, uint32_t *code)
{
    *code = (unsigned char)*text;
    if (*code < 0x80)
        return 1;
    wchar_t wide = 0;
    locale_t before = uselocale(utf8_locale());
    size_t length = mbrtowc(&wide, text, strnlen(text, 4), &(mbstate_t){0});
    uselocale(before);
    *code = (uint32_t)wide;
    return length > 4 || *code > 0x10ffff ? 0 : length;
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
