#include "input/sniff.h"

#include "base/array.h"
#include "text/bytes.h"

#include <string.h>

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct magic {
    const char *bytes;
    size_t length;
    struct signature signature;
} magics[] = {
    {MAGIC("\x1f\x8b\x08"), {CONTENT_GZIP, "gzip"}},
    {MAGIC("PK\3\4"), {CONTENT_ZIP, "zip"}},
    {MAGIC("PK\5\6"), {CONTENT_ZIP, "zip"}},   /* empty */
    {MAGIC("PK\7\x08"), {CONTENT_ZIP, "zip"}}, /* ready to be split */
    {MAGIC("\x28\xb5\x2f\xfd"), {CONTENT_ZSTD, "zstd"}},
    {MAGIC("\x50\x2a\x4d\x18"), {CONTENT_ZSTD, "zstd"}}, /* pzstd opens with a skippable frame */
    {MAGIC("\xfd"
           "7zXZ\0"),
     {CONTENT_XZ, "xz"}},
    {MAGIC("BZh"), {CONTENT_BZIP2, "bzip2"}},
    {MAGIC("Rar!\x1a\x07"), {CONTENT_UNSUPPORTED, "a RAR archive"}},
    {MAGIC("7z\xbc\xaf\x27\x1c"), {CONTENT_UNSUPPORTED, "a 7z archive"}},
    {MAGIC("\x04\x22\x4d\x18"), {CONTENT_UNSUPPORTED, "LZ4 data"}},
    {MAGIC("LZIP\1"), {CONTENT_UNSUPPORTED, "lzip data"}},
    {MAGIC("\x89LZO\0"), {CONTENT_UNSUPPORTED, "lzop data"}},
    {MAGIC("LRZI\0"), {CONTENT_UNSUPPORTED, "lrzip data"}},
    {MAGIC("\x5d\0\0\x80\0"), {CONTENT_UNSUPPORTED, "LZMA data"}},
    {MAGIC("\x1f\x9d\x90"), {CONTENT_UNSUPPORTED, "compress (.Z) data"}},
};

enum { TAR_CHECKSUM_AT = 148, TAR_CHECKSUM_BYTES = 8, TAR_MAGIC_AT = 257 };

static bool is_text(const char *head, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!is_printable(head[i]) && !is_blank(head[i]))
            return false;
    return true;
}

/* Either of two fields will do: the oldest tars have no magic, and one may be damaged. */
static bool is_tar(const char *head, size_t length)
{
    static const char empty_tar[STREAM_HEAD_BYTES];
    if (length >= TAR_MAGIC_AT + 5 && memcmp(head + TAR_MAGIC_AT, "ustar", 5) == 0)
        return true;
    if (length < TAR_CHECKSUM_AT + TAR_CHECKSUM_BYTES)
        return false;
    char checksum[TAR_CHECKSUM_BYTES + 1] = "";
    memcpy(checksum, head + TAR_CHECKSUM_AT, TAR_CHECKSUM_BYTES);
    size_t digits = strspn(checksum, " 01234567");
    bool name_is_padded = head[99] == '\0' || head[107] == '\0';
    return (name_is_padded && digits >= 6 && digits < TAR_CHECKSUM_BYTES && !checksum[digits]) ||
           memcmp(head, empty_tar, length) == 0;
}

static size_t differences(const struct magic *magic, const char *head, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < magic->length && i < length; i++)
        count += head[i] != magic->bytes[i];
    return count;
}

struct signature sniff(const char *head, size_t length)
{
    /* Text comes first, because a lucky-draw string can spell "BZh" or hold "ustar". */
    if (is_text(head, length))
        return (struct signature){CONTENT_TEST, "test"};
    if (is_tar(head, length) && differences(&magics[0], head, length) > 0 &&
        differences(&magics[1], head, length) > 0)
        return (struct signature){CONTENT_TAR, "tar"};
    /* Binary data that is one byte off a signature is a damaged file, not a malformed test. */
    for (size_t tolerance = 0; tolerance <= 1; tolerance++)
        for (size_t i = 0; i < COUNT_OF(magics); i++)
            if (differences(&magics[i], head, length) <=
                (length > magics[i].length ? tolerance : 0))
                return magics[i].signature;
    return (struct signature){CONTENT_TEST, "test"};
}
