#include "base/escape.h"

#include "base/array.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

/* Returns what stands for a character that has a meaning in the style, or NULL. */
static const char *replacement(enum escape_style style, uint32_t code)
{
    static const struct {
        enum escape_style style;
        uint32_t code;
        const char *text;
    } table[] = {
        {ESCAPE_TAP, '\\', "\\\\"},
        {ESCAPE_TAP, '#', "\\#"},
        {ESCAPE_XML, '&', "&amp;"},
        {ESCAPE_XML, '<', "&lt;"},
        {ESCAPE_XML, '>', "&gt;"},
        {ESCAPE_XML, '"', "&quot;"},
        {ESCAPE_JSON, '\\', "\\\\"},
        {ESCAPE_JSON, '"', "\\\""},
        {ESCAPE_TEX, '\\', "\\textbackslash{}"},
        {ESCAPE_CSV, '"', "\"\""},
        {ESCAPE_TEX, '{', "\\{"},
        {ESCAPE_TEX, '}', "\\}"},
        {ESCAPE_TEX, '$', "\\$"},
        {ESCAPE_TEX, '&', "\\&"},
        {ESCAPE_TEX, '#', "\\#"},
        {ESCAPE_TEX, '_', "\\_"},
        {ESCAPE_TEX, '%', "\\%"},
        {ESCAPE_TEX, '^', "\\^{}"},
        {ESCAPE_TEX, '~', "\\~{}"},
        {ESCAPE_TEX, '<', "\\textless{}"},
        {ESCAPE_TEX, '>', "\\textgreater{}"},
    };
    if (code >= '0' && code <= 'z' && isalnum((int)code))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].style == style && table[i].code == code)
            return table[i].text;
    return NULL;
}

/* These reorder the text around them. */
static bool is_bidirectional_control(uint32_t code)
{
    return code == 0x061c || code == 0x200e || code == 0x200f ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/* C0 and C1 controls drive terminals; XML forbids the two non-characters. */
static bool is_control(uint32_t code)
{
    if (is_bidirectional_control(code))
        return true;
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
}

void escape_print(FILE *out, enum escape_style style, const char *text)
{
    escape_print_some(out, style, text, strlen(text));
}

void escape_print_some(FILE *out, enum escape_style style, const char *text, size_t total)
{
    for (const char *end = text + total; text < end;) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        const char *markup = length > 0 ? replacement(style, code) : NULL;
        if (markup) {
            fputs(markup, out);
        } else if (length > 0 && !is_control(code)) {
            fwrite(text, 1, length, out);
        } else if (style == ESCAPE_JSON) {
            fprintf(out, "\\u%04x", length > 0 ? code : 0xfffd);
        } else {
            const char *backslash = replacement(style, '\\');
            fprintf(out, "%sx%02x", backslash ? backslash : "\\", (unsigned char)*text);
            length = 1;
        }
        text += length > 0 ? length : 1;
    }
}

void excerpt_add(struct excerpt *excerpt, const char *bytes, size_t length)
{
    if (excerpt->length < EXCERPT_BYTES) {
        size_t kept = (size_t)excerpt->length;
        memcpy(excerpt->bytes + kept, bytes, size_min(length, EXCERPT_BYTES - kept));
    }
    excerpt->length += length;
}

const char *excerpt_text(const struct excerpt *excerpt, char text[EXCERPT_TEXT_BYTES])
{
    char *out = text;
    for (size_t i = 0; i < excerpt_kept(excerpt); i++) {
        unsigned char byte = (unsigned char)excerpt->bytes[i];
        if (byte == '\n' || byte == '\r')
            out = stpcpy(out, byte == '\n' ? "\\n" : "\\r");
        else if (byte < ' ' || byte > '~')
            out += snprintf(out, sizeof "\\xNN", "\\x%02x", byte);
        else
            *out++ = (char)byte;
    }
    stpcpy(out, excerpt->length > EXCERPT_BYTES ? "..." : "");
    return text;
}
