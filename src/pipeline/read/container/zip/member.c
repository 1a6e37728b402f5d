#include "base/array.h"
#include "pipeline/read/container/zip/extra.h"
#include "pipeline/read/container/zip/zip.h"
#include "pipeline/read/stream/feed.h"
#include "pipeline/read/stream/inflate.h"
#include "pipeline/read/stream/inflater.h"

#include <stdlib.h>
#include <string.h>

/* Unpacks one member's data by its method. */

enum { METHOD_STORED = 0, METHOD_DEFLATE = 8, METHOD_LZMA = 14 };

static const struct method {
    uint16_t code;
    bool is_readable;
    const char *name;
} rare_methods[] = {
    {1, false, "Shrink"},    {2, false, "Reduce"},       {3, false, "Reduce"},
    {4, false, "Reduce"},    {5, false, "Reduce"},       {6, false, "Implode"},
    {9, false, "Deflate64"}, {10, false, "DCL Implode"}, {12, true, "bzip2"},
    {14, true, "LZMA"},      {93, true, "zstd"},         {95, true, "xz"},
    {96, false, "JPEG"},     {97, false, "WavPack"},     {98, true, "PPMd"},
};

/* libarchive is shown a zip of this one member, with a header made here from the directory's
 * figures: up to 3.7.7 it cannot read these methods if the sizes follow the data. */
struct lone_member {
    struct stream stream;
    struct stream *packed;
    size_t padding; /* left to give: libarchive looks a little past the data */
};

enum { ZIP64_EXTRA_BYTES = 20, PADDING_BYTES = 64, FLAG_LZMA_END_MARKER = 2 };

static size_t put_header(unsigned char *start, const struct location *location)
{
    unsigned char *out = mempcpy(start, "PK\3\4", 4);
    out = put_little_endian(out, 63, 2); /* the version that is needed */
    out = put_little_endian(out, location->flags & FLAG_LZMA_END_MARKER, 2);
    out = put_little_endian(out, location->method, 2);
    out = put_little_endian(out, 0, 4); /* the time */
    out = put_little_endian(out, location->crc, 4);
    out = put_little_endian(out, UINT64_MAX, 8); /* both sizes are in the extra field */
    out = put_little_endian(out, 1, 2);
    out = put_little_endian(out, ZIP64_EXTRA_BYTES, 2);
    *out++ = 'x';
    out = put_little_endian(out, 1, 2);
    out = put_little_endian(out, ZIP64_EXTRA_BYTES - 4, 2);
    out = put_little_endian(out, location->size, 8);
    out = put_little_endian(out, location->packed_size, 8);
    return (size_t)(out - start);
}

static ssize_t read_lone(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct lone_member *self = (struct lone_member *)stream;
    ssize_t got = stream_read(self->packed, bytes, length, error);
    if (got != 0)
        return got;
    length = size_min(length, self->padding);
    memset(bytes, 0, length);
    self->padding -= length;
    return (ssize_t)length;
}

static void close_lone(struct stream *stream)
{
    stream_close(((struct lone_member *)stream)->packed);
    free(stream);
}

/* An LZMA member starts with the size of the dictionary to allocate, which may be 4 GiB.  No more
 * than the member's own size is ever used, so this lowers it to that. */
static bool lower_dictionary(struct stream *packed, uint64_t size, struct error *error)
{
    enum { FIELD_START = 5, FIELD_BYTES = 4 };
    if (!stream_peek(packed, error))
        return false;
    unsigned char *head = (unsigned char *)packed->head;
    if (packed->head_length >= FIELD_START + FIELD_BYTES &&
        zip_field(head, FIELD_START, FIELD_BYTES) > size)
        for (size_t i = 0; i < FIELD_BYTES; i++)
            head[FIELD_START + i] = (unsigned char)(size >> (8 * i));
    return true;
}

static struct stream *unpack_rare(struct stream *packed, const struct location *location,
                                  struct error *error)
{
    if (location->method == METHOD_LZMA && !lower_dictionary(packed, location->size, error)) {
        stream_close(packed);
        return NULL;
    }
    struct lone_member *lone =
        stream_new(sizeof *lone, (struct stream){.read = read_lone, .close = close_lone});
    lone->packed = packed;
    lone->padding = PADDING_BYTES;
    lone->stream.head_length = put_header((unsigned char *)lone->stream.head, location);
    struct feed *feed =
        feed_open(&lone->stream, "zip", archive_read_support_format_zip_streamable, error);
    if (!feed)
        return NULL;
    struct archive_entry *entry;
    if (archive_read_next_header(feed->archive, &entry) == ARCHIVE_OK)
        return &feed->stream;
    feed_fail(feed, error);
    stream_close(&feed->stream);
    return NULL;
}

/* Takes over `packed`, even on failure. */
static struct stream *zip_unpack(struct stream *packed, const struct location *location,
                                 struct error *error)
{
    if (location->method == METHOD_STORED || location->packed_size == 0)
        return packed;
    if (location->method == METHOD_DEFLATE)
        return stream_inflate(packed, INFLATE_RAW);
    /* There is nothing to check in an empty member, and libarchive fails on one in LZMA. */
    if (location->size == 0) {
        packed->ended = true;
        return packed;
    }
    const char *name = "unknown";
    for (size_t i = 0; i < COUNT_OF(rare_methods); i++) {
        if (rare_methods[i].code != location->method)
            continue;
        if (rare_methods[i].is_readable)
            return unpack_rare(packed, location, error);
        name = rare_methods[i].name;
    }
    stream_close(packed);
    error_unsupported(error, "zip method %u (%s); repack with plain Deflate", location->method,
                      name);
    return NULL;
}

enum { FLAG_SIZES_FOLLOW = 8 };

struct member_stream {
    struct stream stream;
    struct stream *content;
    uint64_t unread;
    uint32_t crc, right_crc;
};

static ssize_t read_member(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct member_stream *self = (struct member_stream *)stream;
    ssize_t got = stream_read(self->content, bytes, length, error);
    if (got < 0)
        return -1;
    if ((uint64_t)got > self->unread || (got == 0 && self->unread > 0)) {
        zip_damaged("the size is not the one in the directory", error);
        return -1;
    }
    if (got == 0 && self->crc != self->right_crc) {
        zip_damaged("it fails its CRC check", error);
        return -1;
    }
    self->unread -= (uint64_t)got;
    self->crc = inflater_crc32(self->crc, bytes, (size_t)got);
    return got;
}

static void close_member(struct stream *stream)
{
    stream_close(((struct member_stream *)stream)->content);
    free(stream);
}

/* Some writers put the Unicode name in the directory alone. */
static bool check_unicode_name(const struct zip *zip, const struct location *location, uint64_t at,
                               size_t length, struct error *error)
{
    unsigned char extra[UINT16_MAX];
    if (!read_exactly(zip->fd, at, extra, length, error))
        return false;
    struct zip_bytes name =
        zip_extra_unicode_name((struct zip_bytes){extra, length}, location->name_crc);
    if (name.bytes && inflater_crc32(0, name.bytes, name.length) != location->unicode_name_crc)
        return zip_damaged("a member's Unicode name differs from the directory's", error);
    return true;
}

/* No CRC covers a name, so one flipped bit could turn a test into a skipped file.  The name is
 * stored twice, though.  Gives the offset of the data. */
static bool check_local_header(const struct zip *zip, const struct location *location,
                               uint64_t *data, struct error *error)
{
    unsigned char header[ZIP_LOCAL_BYTES + NAME_LIMIT];
    if (location->offset > zip->data_end || zip->data_end - location->offset < ZIP_LOCAL_BYTES)
        return zip_damaged("a member lies outside the file", error);
    uint64_t at = zip->start + location->offset, room = zip->data_end - location->offset;
    if (!read_exactly(zip->fd, at, header, ZIP_LOCAL_BYTES, error))
        return false;
    size_t name_length = (size_t)zip_field(header, 26, 2);
    uint64_t length = ZIP_LOCAL_BYTES + name_length + zip_field(header, 28, 2);
    if (memcmp(header, "PK\3\4", 4) != 0 || name_length > NAME_LIMIT || length > room ||
        location->packed_size > room - length)
        return zip_damaged("a member's header is corrupt", error);

    unsigned char *name = header + ZIP_LOCAL_BYTES;
    if (!read_exactly(zip->fd, at + ZIP_LOCAL_BYTES, name, name_length, error))
        return false;
    bool has_crc = !(zip_field(header, 6, 2) & FLAG_SIZES_FOLLOW);
    *data = location->offset + length;
    if (inflater_crc32(0, name, name_length) != location->name_crc ||
        zip_field(header, 8, 2) != location->method ||
        (has_crc && zip_field(header, 14, 4) != location->crc))
        return zip_damaged("a member's name or header differs from the directory's", error);
    if (location->unicode_name_crc == 0)
        return true;
    return check_unicode_name(zip, location, at + ZIP_LOCAL_BYTES + name_length,
                              (size_t)zip_field(header, 28, 2), error);
}

struct stream *zip_open(const struct zip *zip, const struct location *location,
                        atomic_uint_fast64_t *meter, struct error *error)
{
    uint64_t data = 0;
    if (!check_local_header(zip, location, &data, error))
        return NULL;
    struct extent extent = {.fd = zip->fd,
                            .seekable = true,
                            .offset = zip->start + data,
                            .length = location->packed_size,
                            .meter = meter};
    struct stream *packed = stream_of_file(extent);
    struct stream *content = zip_unpack(packed, location, error);
    if (!content)
        return NULL;
    struct member_stream *self =
        stream_new(sizeof *self, (struct stream){.read = read_member, .close = close_member});
    self->content = content;
    self->unread = location->size;
    self->crc = 0;
    self->right_crc = location->crc;
    return &self->stream;
}
