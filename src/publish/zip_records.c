#include "publish/zip_records.h"

#include "base/utf8.h"
#include "publish/deflate/piece.h"
#include "text/bytes.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum {
    FLAG_DESCRIPTOR = 1 << 3,
    FLAG_UTF8 = 1 << 11,
    METHOD_DEFLATE = 8,
    MADE_ON_UNIX = 3 << 8,
    VERSION_DEFLATE = 20,
    VERSION_ZIP64 = 45,
    EXTRA_ZIP64 = 0x0001,
    EXTRA_TIME = 0x5455, /* Info-ZIP's, in UTC */
    DOS_FOLDER = 0x10,
    DOS_EPOCH = (1 << 5 | 1) << 16,
};

static unsigned char *put(unsigned char *out, uint64_t value, size_t width)
{
    return put_little_endian(out, value, width);
}

/* A field that is too narrow is filled with ones, and its value goes into a zip64 record. */
static unsigned char *put_narrow(unsigned char *out, uint64_t value, size_t width)
{
    return put(out, value >> 8 * width ? UINT64_MAX : value, width);
}

/* This must be settled before packing, which may add a little. */
static bool is_large(const struct zip_item *item)
{
    return PIECE_ROOM(item->size) >= UINT32_MAX;
}

static bool needs_zip64(const struct zip_item *item)
{
    return is_large(item) || item->offset >= UINT32_MAX;
}

/* MS-DOS's date and time, which are local, and run from 1980 to 2107. */
static uint32_t dos_time(const struct attributes *attributes)
{
    struct tm local;
    if (!attributes->has_time || !localtime_r(&(time_t){(time_t)attributes->time}, &local) ||
        local.tm_year < 80 || local.tm_year > 207)
        return DOS_EPOCH;
    uint32_t date = (uint32_t)((local.tm_year - 80) << 9 | (local.tm_mon + 1) << 5 | local.tm_mday);
    return date << 16 | (uint32_t)(local.tm_hour << 11 | local.tm_min << 5 | local.tm_sec / 2);
}

static bool is_marked_utf8(const struct zip_item *item)
{
    return !item->attributes.has_raw_name && !utf8_is_ascii(item->name) && utf8_valid(item->name);
}

static unsigned char *put_extra(unsigned char *out, const struct zip_item *item,
                                const uint64_t *wide, size_t count)
{
    if (count > 0)
        out = put(put(out, EXTRA_ZIP64, 2), 8 * count, 2);
    for (size_t i = 0; i < count; i++)
        out = put(out, wide[i], 8);
    int64_t time = item->attributes.time;
    if (!item->attributes.has_time || time < INT32_MIN || time > INT32_MAX)
        return out;
    return put(put(put(put(out, EXTRA_TIME, 2), 5, 2), 1, 1), (uint64_t)time, 4);
}

/* From the version that is needed to the length of the extra field, which both records have. */
static unsigned char *put_shared(unsigned char *out, const struct zip_item *item, uint32_t crc,
                                 const uint64_t sizes[2], size_t extra_length)
{
    out = put(out, needs_zip64(item) ? VERSION_ZIP64 : VERSION_DEFLATE, 2);
    out = put(out,
              (item->has_descriptor ? FLAG_DESCRIPTOR : 0) | (is_marked_utf8(item) ? FLAG_UTF8 : 0),
              2);
    out = put(out, item->is_stored ? 0 : METHOD_DEFLATE, 2);
    out = put(out, dos_time(&item->attributes), 4);
    out = put(out, crc, 4);
    out = put(out, is_large(item) ? UINT32_MAX : sizes[1], 4);
    out = put(out, is_large(item) ? UINT32_MAX : sizes[0], 4);
    out = put(out, strlen(item->name), 2);
    return put(out, extra_length, 2);
}

unsigned char *zip_put_header(unsigned char *out, const struct zip_item *item)
{
    const uint64_t sizes[] = {item->has_descriptor ? 0 : item->size,
                              item->has_descriptor ? 0 : item->packed_size};
    unsigned char extra[64];
    size_t extra_length = (size_t)(put_extra(extra, item, sizes, is_large(item) ? 2 : 0) - extra);
    out = put_shared(mempcpy(out, "PK\3\4", 4), item, item->has_descriptor ? 0 : item->crc, sizes,
                     extra_length);
    return mempcpy(mempcpy(out, item->name, strlen(item->name)), extra, extra_length);
}

unsigned char *zip_put_descriptor(unsigned char *out, const struct zip_item *item)
{
    size_t width = is_large(item) ? 8 : 4;
    out = put(mempcpy(out, "PK\7\10", 4), item->crc, 4);
    return put(put(out, item->packed_size, width), item->size, width);
}

unsigned char *zip_put_directory_entry(unsigned char *out, const struct zip_item *item)
{
    const uint64_t wide[] = {item->size, item->packed_size, item->offset};
    size_t first = is_large(item) ? 0 : 2, end = item->offset >= UINT32_MAX ? 3 : 2;
    unsigned char extra[64];
    size_t extra_length = (size_t)(put_extra(extra, item, wide + first, end - first) - extra);
    out = put(mempcpy(out, "PK\1\2", 4),
              MADE_ON_UNIX | (needs_zip64(item) ? VERSION_ZIP64 : VERSION_DEFLATE), 2);
    out = put_shared(out, item, item->crc, wide, extra_length);
    out = put(out, 0, 6); /* no comment; the first disk; not known to be text */
    out = put(out, item->mode << 16 | (S_ISDIR(item->mode) ? DOS_FOLDER : 0), 4);
    out = put_narrow(out, item->offset, 4);
    return mempcpy(mempcpy(out, item->name, strlen(item->name)), extra, extra_length);
}

unsigned char *zip_put_end(unsigned char *out, uint64_t items, uint64_t directory_offset,
                           uint64_t directory_size)
{
    if (items >= UINT16_MAX || directory_offset >= UINT32_MAX || directory_size >= UINT32_MAX) {
        out = put(mempcpy(out, "PK\6\6", 4), 44, 8); /* the length of the rest */
        out = put(put(out, MADE_ON_UNIX | VERSION_ZIP64, 2), VERSION_ZIP64, 2);
        out = put(put(put(out, 0, 8), items, 8), items, 8);
        out = put(put(out, directory_size, 8), directory_offset, 8);
        out = put(mempcpy(out, "PK\6\7", 4), 0, 4);
        out = put(put(out, directory_offset + directory_size, 8), 1, 4); /* of one disk */
    }
    out = put(mempcpy(out, "PK\5\6", 4), 0, 4);
    out = put_narrow(put_narrow(out, items, 2), items, 2);
    out = put_narrow(put_narrow(out, directory_size, 4), directory_offset, 4);
    return put(out, 0, 2); /* no comment */
}
