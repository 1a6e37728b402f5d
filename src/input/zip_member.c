#include "input/feed.h"
#include "input/inflate.h"
#include "input/zip.h"

#include <stdlib.h>
#include <string.h>

enum { METHOD_STORED = 0, METHOD_DEFLATE = 8, METHOD_DEFLATE64 = 9 };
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
    return (inflater_crc32(0, name, name_length) == location->name_crc &&
            zip_field(header, 8, 2) == location->method &&
            (!has_crc || zip_field(header, 14, 4) == location->crc)) ||
           zip_damaged("a member's name or header differs from the directory's", error);
}

/* bzip2, LZMA, xz, zstd and PPMd members: libarchive is shown just this one. */
static struct stream *open_rare_method(struct stream *from_header, struct error *error)
{
    struct feed *feed =
        feed_open(from_header, "zip", archive_read_support_format_zip_streamable, error);
    if (!feed)
        return NULL;
    struct archive_entry *entry;
    if (feed_header_ok(feed, archive_read_next_header(feed->archive, &entry)))
        return &feed->stream;
    feed_fail(feed, error);
    stream_close(&feed->stream);
    return NULL;
}

static struct stream *open_content(const struct zip *zip, const struct location *location,
                                   atomic_uint_fast64_t *meter, struct error *error)
{
    uint64_t data = 0;
    if (!check_local_header(zip, location, &data, error))
        return NULL;
    if (location->method == METHOD_DEFLATE64) {
        error_set(error, "unsupported zip method Deflate64; repack with plain Deflate");
        return NULL;
    }
    bool common = location->method == METHOD_STORED || location->method == METHOD_DEFLATE;
    struct extent extent = {.fd = zip->fd,
                            .seekable = true,
                            .offset = zip->start + (common ? data : location->offset),
                            .length = common ? location->packed_size : zip->size - location->offset,
                            .meter = common ? meter : NULL};
    struct stream *packed = stream_of_file(extent, error);
    if (!packed || location->method == METHOD_STORED || (common && location->packed_size == 0))
        return packed;
    return common ? stream_inflate(packed, INFLATE_RAW, error) : open_rare_method(packed, error);
}

struct stream *zip_open(const struct zip *zip, const struct location *location,
                        atomic_uint_fast64_t *meter, struct error *error)
{
    struct stream *content = open_content(zip, location, meter, error);
    if (!content)
        return NULL;
    struct member_stream *self = stream_new(
        sizeof *self, (struct stream){.read = read_member, .close = close_member}, error);
    if (!self) {
        stream_close(content);
        return NULL;
    }
    self->content = content;
    self->unread = location->size;
    self->crc = 0;
    self->right_crc = location->crc;
    return &self->stream;
}
