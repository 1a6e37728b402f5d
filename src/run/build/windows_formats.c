#include "run/build/windows_formats.h"

#include <string.h>

/* A longer source is a table of data. */
enum { SEARCHED_BYTES = 16 << 20 };

/* Returns where the next such conversion has its "I64", or NULL. */
static const char *find_size(const char *at, const char *end)
{
    while ((at = memchr(at, '%', (size_t)(end - at)))) {
        if (at[1] == '%') {
            at += 2;
            continue;
        }
        at += 1 + strspn(at + 1, "-+#0123456789.*");
        if (strncmp(at, "I64", 3) == 0 && at[3] && strchr("diuoxX", at[3]))
            return at;
    }
    return NULL;
}

void windows_formats_replace(struct store *store, struct blob *source, struct error *error)
{
    struct buffer text = {0};
    if (source->length <= SEARCHED_BYTES && blob_load(*source, &text, error) &&
        find_size(text.bytes, text.bytes + text.length)) {
        const char *at = text.bytes, *end = at + text.length;
        struct blob_writer writer = {.store = store};
        struct sink out = blob_writer_sink(&writer);
        for (const char *size; (size = find_size(at, end)); at = size + strlen("I64"))
            if (!sink_write(out, at, (size_t)(size - at), error) || !sink_put(out, "ll", error))
                break;
        sink_write(out, at, (size_t)(end - at), error);
        *source = blob_finish(&writer);
    }
    buffer_free(&text);
}
