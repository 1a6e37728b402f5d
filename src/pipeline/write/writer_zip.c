/* A writer into a zip.  libarchive's deflates on one thread, and takes no data that is packed
 * already. */
#include "base/attributes.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/read/stream/store.h"
#include "pipeline/write/deflate/deflater.h"
#include "pipeline/write/writer.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* Any record fits, with its name. */
enum { ZIP_RECORD_BYTES = NAME_BYTES + 128 };

struct zip_item {
    /* Known before its bytes. */
    uint32_t mode; /* with its type */
    struct attributes attributes;
    uint64_t size;
    bool is_stored;

    uint64_t offset;     /* of its header */
    bool has_descriptor; /* the next two were not known when that was written */
    uint32_t crc;
    uint64_t packed_size;

    char name[NAME_BYTES]; /* a folder's ends in a slash */
};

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

/* Each writes a record, and returns its end. */
static unsigned char *zip_put_header(unsigned char *out, const struct zip_item *item)
{
    const uint64_t sizes[] = {item->has_descriptor ? 0 : item->size,
                              item->has_descriptor ? 0 : item->packed_size};
    unsigned char extra[64];
    size_t extra_length = (size_t)(put_extra(extra, item, sizes, is_large(item) ? 2 : 0) - extra);
    out = put_shared(mempcpy(out, "PK\3\4", 4), item, item->has_descriptor ? 0 : item->crc, sizes,
                     extra_length);
    return mempcpy(mempcpy(out, item->name, strlen(item->name)), extra, extra_length);
}

static unsigned char *zip_put_descriptor(unsigned char *out, const struct zip_item *item)
{
    size_t width = is_large(item) ? 8 : 4;
    out = put(mempcpy(out, "PK\7\10", 4), item->crc, 4);
    return put(put(out, item->packed_size, width), item->size, width);
}

static unsigned char *zip_put_directory_entry(unsigned char *out, const struct zip_item *item)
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

static unsigned char *zip_put_end(unsigned char *out, uint64_t items, uint64_t directory_offset,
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

_Static_assert(sizeof(struct zip_item) <= LABEL_LIMIT, "an item is its stream's label");

/* Small records are gathered up to this size, to save system calls. */
enum { GATHERED_BYTES = 64 << 10 };

struct zip_writer {
    struct writer writer;
    struct deflater *deflater;
    struct sink sink;
    struct buffer gathered;
    uint64_t offset, items;
    struct zip_item item; /* whose pieces are coming back */
    struct store store;
    struct blob_writer directory;
};

static bool flush(struct zip_writer *self, struct error *error)
{
    size_t length = self->gathered.length;
    self->gathered.length = 0;
    return length == 0 || sink_write(self->sink, self->gathered.bytes, length, error);
}

static bool put_bytes(void *context, const char *bytes, size_t length, struct error *error)
{
    struct zip_writer *self = context;
    self->offset += length;
    if (self->gathered.length + length > GATHERED_BYTES && !flush(self, error))
        return false;
    if (length > GATHERED_BYTES)
        return sink_write(self->sink, bytes, length, error);
    if (length == 0)
        return true;
    buffer_append(&self->gathered, bytes, length);
    return true;
}

static bool put_record(struct zip_writer *self, const unsigned char *record,
                       const unsigned char *end, struct error *error)
{
    return put_bytes(self, (const char *)record, (size_t)(end - record), error);
}

static size_t label_bytes(const struct zip_item *item)
{
    return offsetof(struct zip_item, name) + strlen(item->name) + 1;
}

static bool take(void *context, const struct deflated *piece, struct error *error)
{
    struct zip_writer *self = context;
    struct zip_item *item = &self->item;
    unsigned char record[ZIP_RECORD_BYTES];
    if (piece->label) {
        memcpy(item, piece->label, label_bytes(piece->label));
        item->offset = self->offset;
        item->has_descriptor = !piece->is_last;
    }
    item->crc = piece->crc;
    item->packed_size += piece->length;
    if (piece->label && !put_record(self, record, zip_put_header(record, item), error))
        return false;
    if (!put_bytes(self, piece->bytes, piece->length, error))
        return false;
    if (!piece->is_last)
        return true;
    assert(piece->total == item->size);
    if (item->has_descriptor && !put_record(self, record, zip_put_descriptor(record, item), error))
        return false;
    self->items++;
    size_t length = (size_t)(zip_put_directory_entry(record, item) - record);
    return blob_write(&self->directory, (const char *)record, length, error);
}

static bool begin(struct writer *writer, const struct item *item, struct error *error)
{
    const struct zip_writer *self = (struct zip_writer *)writer;
    const char *content = item->kind == ITEM_SOFT_LINK ? item->target : "";
    struct zip_item label = {.mode = item_mode(item),
                             .attributes = item->attributes,
                             .size = item->size + strlen(content),
                             .is_stored = item->size == 0};
    stpcpy(stpcpy(label.name, item->name), item->kind == ITEM_FOLDER ? "/" : "");
    return deflater_begin(self->deflater, &label, label_bytes(&label), label.is_stored, error) &&
           deflater_write(self->deflater, content, strlen(content), error);
}

static bool write_bytes(struct writer *writer, const char *bytes, size_t length,
                        struct error *error)
{
    return deflater_write(((struct zip_writer *)writer)->deflater, bytes, length, error);
}

static bool finish(struct writer *writer, struct error *error)
{
    struct zip_writer *self = (struct zip_writer *)writer;
    if (!deflater_finish(self->deflater, error))
        return false;
    uint64_t start = self->offset;
    if (!stream_pour(blob_open(blob_finish(&self->directory)), (struct sink){put_bytes, self},
                     error))
        return false;
    unsigned char record[ZIP_RECORD_BYTES];
    return put_record(self, record, zip_put_end(record, self->items, start, self->offset - start),
                      error) &&
           flush(self, error);
}

static void free_writer(struct writer *writer)
{
    struct zip_writer *self = (struct zip_writer *)writer;
    deflater_free(self->deflater);
    buffer_free(&self->gathered);
    store_free(&self->store);
}

struct writer *writer_of_zip(unsigned threads, struct sink sink, struct error *error)
{
    static const struct writer_type type = {begin, write_bytes, NULL, finish, free_writer};
    struct zip_writer *self = xmalloc(sizeof *self);
    *self = (struct zip_writer){.writer = {.type = &type, .format.layout = PACK_ZIP},
                                .deflater = deflater_new(threads, take, self),
                                .sink = sink,
                                .store = STORE_EMPTY,
                                .directory.store = &self->store};
    if (self->deflater)
        return &self->writer;
    writer_close(&self->writer, error);
    return NULL;
}
