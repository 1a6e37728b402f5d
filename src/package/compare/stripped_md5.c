#include "package/compare/stripped_md5.h"

#include <ctype.h>
#include <string.h>

void stripper_start(struct stripper *stripper, bool hashes)
{
    *stripper = (struct stripper){.hashes = hashes};
    MD5_Init(&stripper->all);
    stripper->up_to_last_token = stripper->all;
}

static void add_converted(struct stripper *stripper, const char *text, size_t length)
{
    stripper->size += length;
    if (!stripper->hashes)
        return;
    size_t kept = length;
    while (kept > 0 && isspace((unsigned char)text[kept - 1]))
        kept--;
    if (kept > 0) {
        MD5_Update(&stripper->all, text, kept);
        stripper->up_to_last_token = stripper->all;
    }
    MD5_Update(&stripper->all, text + kept, length - kept);
}

void stripper_add(struct stripper *stripper, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        if (stripper->after_cr && *text != '\n')
            add_converted(stripper, "\r", 1);
        const char *cr = memchr(text, '\r', (size_t)(end - text));
        stripper->after_cr = cr != NULL;
        add_converted(stripper, text, (size_t)((cr ? cr : end) - text));
        text = cr ? cr + 1 : end;
    }
}

struct stripped stripper_finish(struct stripper *stripper)
{
    struct stripped stripped = {.size = stripper->size + stripper->after_cr};
    MD5_Final(stripped.md5, &stripper->up_to_last_token);
    return stripped;
}
