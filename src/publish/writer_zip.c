/* A writer into a zip.  libarchive's deflates on one thread, and takes no data that is packed
 * already. */
#include "publish/writer.h"

#include "publish/deflate/deflater.h"
#include "publish/zip_records.h"
#include "stream/spool.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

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
    struct spool spool;
    struct spooled directory;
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
    return length == 0 || buffer_append(&self->gathered, bytes, length) || error_memory(error);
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
    return spool_add(&self->spool, &self->directory, (const char *)record, length, error);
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
    if (!stream_pour(spool_open(&self->spool, self->directory, error),
                     (struct sink){put_bytes, self}, error))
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
    spool_free(&self->spool);
}

struct writer *writer_of_zip(unsigned threads, struct sink sink, struct error *error)
{
    static const struct writer_type type = {begin, write_bytes, NULL, finish, free_writer};
    struct zip_writer *self = malloc(sizeof *self);
    if (!self) {
        error_memory(error);
        return NULL;
    }
    *self = (struct zip_writer){.writer = {.type = &type, .format.layout = PACK_ZIP},
                                .deflater = deflater_new(threads, take, self, error),
                                .sink = sink,
                                .spool = SPOOL_EMPTY};
    if (self->deflater)
        return &self->writer;
    writer_close(&self->writer, error);
    return NULL;
}
