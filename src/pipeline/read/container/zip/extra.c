#include "pipeline/read/container/zip/extra.h"

#include "base/array.h"

enum { TAG_ZIP64 = 1, TAG_TIME = 0x5455, TAG_UNICODE_PATH = 0x7075 };

static struct zip_bytes find(struct zip_bytes extra, unsigned tag)
{
    for (size_t at = 0, end; at + 4 <= extra.length; at = end) {
        end = size_min(extra.length, at + 4 + (size_t)zip_field(extra.bytes, at + 2, 2));
        if (zip_field(extra.bytes, at, 2) == tag)
            return (struct zip_bytes){extra.bytes + at + 4, end - at - 4};
    }
    return (struct zip_bytes){0};
}

void zip_extra_widen(struct zip_bytes extra, struct location *location)
{
    uint64_t *fields[] = {&location->size, &location->packed_size, &location->offset};
    struct zip_bytes values = find(extra, TAG_ZIP64);
    for (size_t i = 0, at = 0; i < COUNT_OF(fields) && at + 8 <= values.length; i++) {
        if (*fields[i] == UINT32_MAX) {
            *fields[i] = zip_field(values.bytes, at, 8);
            at += 8;
        }
    }
}

struct zip_bytes zip_extra_unicode_name(struct zip_bytes extra, uint32_t name_crc)
{
    enum { NAME_AT = 5 }; /* after a version and the CRC */
    struct zip_bytes field = find(extra, TAG_UNICODE_PATH);
    if (field.length <= NAME_AT || field.bytes[0] != 1 || zip_field(field.bytes, 1, 4) != name_crc)
        return (struct zip_bytes){0};
    return (struct zip_bytes){field.bytes + NAME_AT, field.length - NAME_AT};
}

bool zip_extra_time(struct zip_bytes extra, int64_t *time)
{
    struct zip_bytes field = find(extra, TAG_TIME);
    if (field.length < 5 || !(field.bytes[0] & 1))
        return false;
    *time = (int32_t)zip_field(field.bytes, 1, 4);
    return true;
}
