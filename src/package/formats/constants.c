#include "package/formats/constants.h"

#include "package/formats/configuration.h"

#include <stdio.h>
#include <string.h>

/* A value is short, so that a text cannot grow out of all proportion. */
enum { NAME_BYTES_LIMIT = 128, VALUE_LIMIT = 256 };

/* A constant is a value, or a mapping of its spellings, which follow its name after a dot. */
static const char *value_of(const json_t *constants, const char *start, size_t length)
{
    char name[NAME_BYTES_LIMIT];
    if (length >= sizeof name)
        return NULL;
    snprintf(name, sizeof name, "%.*s", (int)length, start);
    char *dot = strchr(name, '.');
    if (dot)
        *dot = '\0';
    const json_t *value = configuration_get(constants, name);
    if (json_is_object(value))
        value = configuration_get(value, dot ? dot + 1 : "value");
    return json_string_length(value) <= VALUE_LIMIT ? json_string_value(value) : NULL;
}

void constants_apply(const json_t *constants, struct buffer *text)
{
    struct buffer filled = {0};
    size_t done = 0;
    for (size_t at = 0; at + 4 < text->length; at++) {
        const char *start = text->bytes + at + 2;
        size_t room = text->length - at - 2;
        const char *end =
            memcmp(start - 2, "{{", 2) == 0
                ? memmem(start, room < NAME_BYTES_LIMIT ? room : NAME_BYTES_LIMIT, "}}", 2)
                : NULL;
        const char *value = end ? value_of(constants, start, (size_t)(end - start)) : NULL;
        if (!value)
            continue;
        buffer_append(&filled, text->bytes + done, at - done);
        buffer_append(&filled, value, strlen(value));
        done = (size_t)(end + 2 - text->bytes);
        at = done - 1;
    }
    if (done == 0)
        return;
    buffer_append(&filled, text->bytes + done, text->length - done);
    buffer_free(text);
    *text = filled;
}
