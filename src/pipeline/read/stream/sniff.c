#include "pipeline/read/stream/sniff.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

/* A question mark stands for any byte. */
static const struct magic {
    const char *bytes;
    size_t length;
    struct signature signature;
} magics[] = {
    {MAGIC("\x1f\x8b\x08"), {CONTENT_GZIP, "gzip"}},
    {MAGIC("PK\3\4"), {CONTENT_ZIP, "zip"}},
    {MAGIC("PK\5\6"), {CONTENT_ZIP, "zip"}},     /* empty */
    {MAGIC("PK\7\x08"), {CONTENT_ZIP, "zip"}},   /* ready to be split */
    {MAGIC("PK00PK\3\4"), {CONTENT_ZIP, "zip"}}, /* and then not split */
    {MAGIC("\x28\xb5\x2f\xfd"), {CONTENT_ZSTD, "zstd"}},
    {MAGIC("?\x2a\x4d\x18"), {CONTENT_ZSTD, "zstd"}}, /* a skippable frame, as pzstd writes */
    {MAGIC("\3757zXZ\0"), {CONTENT_XZ, "xz"}},
    {MAGIC("BZh?1AY&SY"), {CONTENT_BZIP2, "bzip2"}},
    {MAGIC("BZh?\x17rE8P\x90"), {CONTENT_BZIP2, "bzip2"}}, /* empty */
    {MAGIC("Rar!\x1a\x07"), {CONTENT_UNSUPPORTED, "a RAR archive"}},
    {MAGIC("7z\xbc\xaf\x27\x1c"), {CONTENT_7Z, "7z"}},
    {MAGIC("\x04\x22\x4d\x18"), {CONTENT_UNSUPPORTED, "LZ4 data"}},
    {MAGIC("LZIP\1"), {CONTENT_UNSUPPORTED, "lzip data"}},
    {MAGIC("\x89LZO\0"), {CONTENT_UNSUPPORTED, "lzop data"}},
    {MAGIC("LRZI\0"), {CONTENT_UNSUPPORTED, "lrzip data"}},
    {MAGIC("\x5d\0\0\x80\0"), {CONTENT_UNSUPPORTED, "LZMA data"}},
    {MAGIC("\x1f\x9d\x90"), {CONTENT_UNSUPPORTED, "compress (.Z) data"}},
};

static const struct signature text = {CONTENT_TEST, "test"}, tar = {CONTENT_TAR, "tar"};

enum { TAR_BLOCK = 512, TAR_CHECKSUM_AT = 148, TAR_CHECKSUM_BYTES = 8, TAR_MAGIC_AT = 257 };

static bool is_text(const char *head, size_t length)
{
    size_t i = bom_take(&(struct bom){0}, head, length);
    for (i = i == UTF8_BOM_BYTES ? i : 0; i < length; i++)
        if (!is_printable(head[i]) && !is_blank(head[i]))
            return false;
    return true;
}

/* Gives the checksum field's value, or returns false if it is not a number as tar writes one. */
static bool read_tar_checksum(const char *head, size_t length, long *value)
{
    char field[TAR_CHECKSUM_BYTES + 1] = "";
    if (length < TAR_CHECKSUM_AT + TAR_CHECKSUM_BYTES)
        return false;
    memcpy(field, head + TAR_CHECKSUM_AT, TAR_CHECKSUM_BYTES);
    size_t digits = strspn(field, " 01234567");
    *value = strtol(field, NULL, 8);
    return digits >= 6 && !field[digits];
}

/* A tar has no signature at its start, where a name may spell any other; its checksum is one. */
static bool is_tar(const char *head, size_t length)
{
    long stored, sum = 0, signed_sum = 0;
    if (length < TAR_BLOCK || !read_tar_checksum(head, length, &stored))
        return false;
    for (size_t i = 0; i < TAR_BLOCK; i++) {
        bool in_field = i >= TAR_CHECKSUM_AT && i < TAR_CHECKSUM_AT + TAR_CHECKSUM_BYTES;
        sum += in_field ? ' ' : (unsigned char)head[i];
        signed_sum += in_field ? ' ' : (signed char)head[i];
    }
    return stored == sum || stored == signed_sum;
}

/* Either of two fields will do: the oldest tars have no magic, and one may be damaged. */
static bool resembles_tar(const char *head, size_t length)
{
    static const char zeros[STREAM_HEAD_BYTES];
    if (memcmp(head, zeros, length) == 0)
        return length >= TAR_CHECKSUM_AT + TAR_CHECKSUM_BYTES;
    if (!memchr(head, '\0', length))
        return false;
    if (length >= TAR_MAGIC_AT + 5 && memcmp(head + TAR_MAGIC_AT, "ustar", 5) == 0)
        return true;
    long ignored;
    return read_tar_checksum(head, length, &ignored) && (head[99] == '\0' || head[107] == '\0');
}

/* Returns the first signature from which at most `tolerance` bytes differ, or NULL.  A file that is
 * cut within one must match it exactly. */
static const struct signature *find_magic(const char *head, size_t length, size_t tolerance)
{
    for (const struct magic *magic = magics; magic < magics + COUNT_OF(magics); magic++) {
        size_t differences = 0, compared = 0;
        for (size_t i = 0; i < magic->length && i < length; i++) {
            compared += magic->bytes[i] != '?';
            differences += magic->bytes[i] != '?' && head[i] != magic->bytes[i];
        }
        if (compared > 0 && differences <= (length > magic->length ? tolerance : 0))
            return &magic->signature;
    }
    return NULL;
}

struct signature sniff(const char *head, size_t length)
{
    /* Text comes first, because a string in a test can spell "BZh91AY&SY" or hold "ustar". */
    if (is_text(head, length))
        return text;
    if (is_tar(head, length))
        return tar;
    const struct signature *found = find_magic(head, length, 0);
    if (found)
        return *found;
    /* The rest are guesses.  Binary data that is nearly an archive is a damaged file, not a
     * malformed test. */
    if (resembles_tar(head, length))
        return tar;
    found = find_magic(head, length, 1);
    return found ? *found : text;
}

bool sniff_may_precede_zip(const char *head, size_t length)
{
    if (length < 4)
        return false;
    bool is_windows_program = memcmp(head, "MZ", 2) == 0 && !is_text(head, length);
    return is_windows_program || memcmp(head, "\177ELF", 4) == 0 || memcmp(head, "#!/", 3) == 0;
}

static bool starts_with(const char *head, size_t length, const char *start)
{
    if (length < strlen(start) || (*head | 0x20) != (*start | 0x20))
        return false;
    return strncasecmp(head, start, strlen(start)) == 0;
}

/* A link's text is a path and nothing more, not even a line end.  It has a letter after a dot, as
 * in a suffix, or starts with a step up. */
static bool is_path(const char *head, size_t length)
{
    bool has_suffix = false;
    for (size_t i = 0; i < length; i++) {
        if (is_blank(head[i]) || (unsigned char)head[i] < ' ')
            return false;
        has_suffix |= i > 0 && head[i - 1] == '.' && isalpha((unsigned char)head[i]);
    }
    return length < STREAM_HEAD_BYTES && (has_suffix || starts_with(head, length, "../"));
}

enum placeholder placeholder_of(const char *head, size_t length)
{
    if (starts_with(head, length, "version https://git-lfs."))
        return PLACEHOLDER_LFS;
    if (is_path(head, length))
        return PLACEHOLDER_LINK;
    size_t at = starts_with(head, length, UTF8_BOM) ? UTF8_BOM_BYTES : 0;
    while (at < length && is_blank(head[at]))
        at++;
    if (starts_with(head + at, length - at, "<!doctype html") ||
        starts_with(head + at, length - at, "<html"))
        return PLACEHOLDER_HTML;
    return PLACEHOLDER_NONE;
}

const char *placeholder_text(enum placeholder placeholder)
{
    static const char *const texts[] = {
        [PLACEHOLDER_NONE] = "it is neither an archive nor a test",
        [PLACEHOLDER_LFS] = "it is a Git LFS pointer, not the file itself; run git lfs pull",
        [PLACEHOLDER_LINK] = "it holds only a path: a symbolic link that was flattened to a file",
        [PLACEHOLDER_HTML] = "it is an HTML page, perhaps from a failed download",
    };
    return texts[placeholder];
}
