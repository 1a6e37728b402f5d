#include "publish/manifest.h"

#include "base/file.h"
#include "naming/layout.h"

#include <fcntl.h>
#include <string.h>

/* A line that starts with a backslash has these bytes of its name escaped. */
static const char escaped[] = "\\\n\r", letters[] = "\\nr";

enum { NAME_COLUMN = 2 * SHA256_DIGEST_LENGTH + 2, LINE_BYTES = NAME_COLUMN + 2 * NAME_BYTES };

void manifest_write_line(FILE *out, const struct digest *digest, const char *name)
{
    char line[LINE_BYTES], *end = line;
    if (strpbrk(name, escaped))
        *end++ = '\\';
    digest_hex(digest, end);
    end = stpcpy(end + DIGEST_HEX_BYTES - 1, "  ");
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

/* Returns the name within the line, or NULL. */
static char *parse_line(char *line, struct digest *digest)
{
    bool has_escapes = *line == '\\';
    line += has_escapes;
    size_t length = strlen(line);
    if (length < NAME_COLUMN + 2 || line[length - 1] != '\n' ||
        !hex_decode(line, digest->bytes, sizeof digest->bytes))
        return NULL;
    line[length - 1] = '\0';
    char *name = line + NAME_COLUMN, *out = name;
    for (const char *next = name; *next; next++) {
        const char *letter =
            has_escapes && *next == '\\' && next[1] ? strchr(letters, next[1]) : NULL;
        *out++ = *(letter ? &escaped[letter - letters] : next);
        next += letter != NULL;
    }
    *out = '\0';
    return name;
}

bool manifest_read(int folder,
                   bool (*visit)(void *context, const char *name, const struct digest *digest),
                   void *context, struct error *error)
{
    FILE *in = file_stream(openat(folder, MANIFEST_NAME, FILE_OPEN), "r");
    if (!in)
        return error_errno(error, "cannot open %s", MANIFEST_NAME);
    char line[LINE_BYTES];
    bool ok = true;
    while (ok && fgets(line, sizeof line, in)) {
        struct digest digest;
        const char *name = parse_line(line, &digest);
        ok = name ? visit(context, name, &digest)
                  : error_set(error, "%s has a damaged line", MANIFEST_NAME);
    }
    if (ferror(in))
        ok = error_errno(error, "cannot read %s", MANIFEST_NAME);
    fclose(in);
    return ok;
}
