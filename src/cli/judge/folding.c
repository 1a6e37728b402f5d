#include "cli/judge/folding.h"

#include "base/utf8.h"

#include <ctype.h>
#include <wctype.h>

enum letter_kind { LETTER_NONE, LETTER_DIGIT, LETTER_LOWER, LETTER_UPPER, LETTER_OTHER };

static enum letter_kind kind_of(uint32_t code)
{
    if (code >= 0x80)
        return utf8_locale() && (iswpunct_l(code, utf8_locale()) || iswspace_l(code, utf8_locale()))
                   ? LETTER_NONE
                   : LETTER_OTHER;
    if (isdigit((int)code))
        return LETTER_DIGIT;
    if (isupper((int)code))
        return LETTER_UPPER;
    return islower((int)code) ? LETTER_LOWER : LETTER_NONE;
}

struct folded fold(const char *name, size_t length)
{
    struct folded folded = {0};
    enum letter_kind before = LETTER_NONE;
    for (size_t at = 0; at < length && folded.length < FOLDED_LETTERS;) {
        uint32_t code;
        size_t bytes = utf8_decode(name + at, &code);
        enum letter_kind kind = bytes == 0 ? LETTER_OTHER : kind_of(code);
        if (bytes == 0)
            code = (unsigned char)name[at];
        else if (code < 0x80)
            code = (uint32_t)tolower((int)code);
        else if (utf8_locale())
            code = (uint32_t)towlower_l(code, utf8_locale());
        if (kind != LETTER_NONE) {
            folded.starts_word[folded.length] =
                kind != before && !(before == LETTER_UPPER && kind == LETTER_LOWER);
            folded.letters[folded.length++] = (wchar_t)code;
        }
        before = kind;
        at += bytes == 0 ? 1 : bytes;
    }
    folded.starts_word[folded.length] = true;
    return folded;
}
