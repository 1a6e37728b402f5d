#include "stream/disguise.h"

#include "base/utf8.h"
#include "stream/stream.h"
#include "text/bytes.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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

enum disguise disguise_of(const char *head, size_t length)
{
    if (starts_with(head, length, "version https://git-lfs."))
        return DISGUISE_LFS;
    if (is_path(head, length))
        return DISGUISE_LINK;
    size_t at = starts_with(head, length, UTF8_BOM) ? UTF8_BOM_BYTES : 0;
    while (at < length && is_blank(head[at]))
        at++;
    if (starts_with(head + at, length - at, "<!doctype html") ||
        starts_with(head + at, length - at, "<html"))
        return DISGUISE_HTML;
    return DISGUISE_NONE;
}

const char *disguise_text(enum disguise disguise)
{
    static const char *const texts[] = {
        [DISGUISE_NONE] = "it is neither an archive nor a test",
        [DISGUISE_LFS] = "it is a Git LFS pointer, not the file itself; run git lfs pull",
        [DISGUISE_LINK] = "it holds only a path: a symbolic link that was flattened to a file",
        [DISGUISE_HTML] = "it is an HTML page, such as a failed download leaves",
    };
    return texts[disguise];
}
