#include "base/sums.h"

#include <assert.h>
#include <string.h>

/* A line that starts with a backslash has these bytes of its name escaped. */
static const char escaped[] = "\\\n\r", letters[] = "\\nr";

enum { HEX_LENGTH = DIGEST_HEX_BYTES - 1 };

void sums_write_line(FILE *out, const struct digest *digest, const char *name)
{
    assert(2 * strlen(name) + HEX_LENGTH + 5 <= SUMS_LINE_BYTES);
    char line[SUMS_LINE_BYTES], *end = line;
    if (strpbrk(name, escaped))
        *end++ = '\\';
    digest_hex(digest, end);
    end = stpcpy(end + HEX_LENGTH, "  ");
    for (;;) {
        size_t plain = strcspn(name, escaped);
        end = mempcpy(end, name, plain);
        name += plain;
        if (!*name)
            break;
        *end++ = '\\';
        *end++ = letters[strchr(escaped, *name++) - escaped];
    }
    *end++ = '\n';
    fwrite(line, 1, (size_t)(end - line), out);
}

static void unescape(char *name)
{
    char *out = name;
    for (const char *next = name; *next; next++) {
        const char *letter = *next == '\\' && next[1] ? strchr(letters, next[1]) : NULL;
        *out++ = *(letter ? &escaped[letter - letters] : next);
        next += letter != NULL;
    }
    *out = '\0';
}

/* "SHA256 (NAME) = HEX", where the blanks may be absent, as OpenSSL has it. */
static char *split_tagged(char *line, size_t length, const char **hex)
{
    static const char tag[] = "SHA256";
    if (strncmp(line, tag, strlen(tag)) != 0 || length <= strlen(tag) + HEX_LENGTH)
        return NULL;
    char *name = line + strlen(tag), *name_end = strrchr(line, ')');
    name += *name == ' ';
    if (*name++ != '(' || !name_end || name_end <= name)
        return NULL;
    const char *equals = name_end + 1 + strspn(name_end + 1, " \t");
    if (*equals != '=' || equals + 1 + strspn(equals + 1, " \t") != line + length - HEX_LENGTH)
        return NULL;
    *hex = line + length - HEX_LENGTH;
    *name_end = '\0';
    return name;
}

char *sums_parse_line(char *line, struct digest *digest)
{
    bool has_escapes = *line == '\\';
    line += has_escapes;
    size_t length = strlen(line);
    const char *hex = line;
    char *name = split_tagged(line, length, &hex);
    if (!name && length > HEX_LENGTH + 1 && (line[HEX_LENGTH] == ' ' || line[HEX_LENGTH] == '\t')) {
        name = line + HEX_LENGTH + 1;
        name += name[1] && (*name == ' ' || *name == '*');
    }
    if (!name || !hex_decode(hex, digest->bytes, sizeof digest->bytes))
        return NULL;
    if (has_escapes)
        unescape(name);
    return name;
}

size_t sums_digest_place(const char *line)
{
    size_t start = *line == '\\';
    return line[start] == 'S' && strlen(line) > HEX_LENGTH ? strlen(line) - HEX_LENGTH : start;
}
