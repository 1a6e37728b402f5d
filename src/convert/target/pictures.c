#include "convert/target/pictures.h"

#include "base/array.h"
#include "base/path.h"

#include <openssl/evp.h>
#include <strings.h>

const char *picture_type(const char *name)
{
    static const char *const types[][2] = {
        {".png", "image/png"}, {".jpg", "image/jpeg"},      {".jpeg", "image/jpeg"},
        {".gif", "image/gif"}, {".svg", "image/svg+xml"},   {".webp", "image/webp"},
        {".bmp", "image/bmp"}, {".pdf", "application/pdf"}, {".eps", "application/postscript"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (path_has_suffix(name, types[i][0]))
            return types[i][1];
    return NULL;
}

/* How far a reference's name may lie from its start. */
enum { REACH = 500 };

static const char *after(const char *at, const char *opening)
{
    const char *found = memmem(at, strnlen(at, REACH), opening, strlen(opening));
    return found ? found + strlen(opening) : NULL;
}

/* Where the name starts, if a reference does here; or NULL. */
static const char *name_at(const char *at)
{
    if (strncmp(at, "\\includegraphics", 16) == 0)
        return after(at, "{");
    if (strncmp(at, "\\illustration", 13) == 0)
        return after(at, "}{");
    if (strncmp(at, "![", 2) == 0)
        return after(at, "](");
    return strncasecmp(at, "src=", 4) == 0 && (at[4] == '"' || at[4] == '\'') ? at + 5 : NULL;
}

size_t picture_find_reference(const char *text, const char **start)
{
    for (const char *at = text; *(at += strcspn(at, "\\!sS")); at++) {
        const char *name = name_at(at);
        size_t length = 0;
        while (name && length < REACH && name[length] &&
               !strchr(*at == '!' ? ") \n" : "}\"'\n", name[length]))
            length++;
        *start = name;
        if (length > 0 && length < REACH)
            return length;
    }
    return 0;
}

const struct draft_file *picture_named(const struct vector *pictures, const char *name,
                                       size_t length)
{
    const char *slash = memrchr(name, '/', length), *file = slash ? slash + 1 : name;
    length -= (size_t)(file - name);
    for (size_t i = 0; pictures && i < pictures->count; i++) {
        const struct draft_file *picture = (const struct draft_file *)pictures->items + i;
        if (strncmp(picture->name, file, length) == 0 &&
            (!picture->name[length] || picture->name + length == strrchr(picture->name, '.')))
            return picture;
    }
    return NULL;
}

void picture_print_inside(struct exporter *exporter, FILE *out, const struct draft_file *picture)
{
    enum { PIECE = 3 << 10 };
    struct buffer bytes = {0};
    stream_read_whole(blob_open(picture->text), &bytes, exporter->error);
    fprintf(out, "data:%s;base64,", picture_type(picture->name));
    for (size_t at = 0; at < bytes.length; at += PIECE) {
        unsigned char text[PIECE / 3 * 4 + 1];
        EVP_EncodeBlock(text, (const unsigned char *)bytes.bytes + at,
                        (int)size_min(PIECE, bytes.length - at));
        fputs((const char *)text, out);
    }
    buffer_free(&bytes);
}
