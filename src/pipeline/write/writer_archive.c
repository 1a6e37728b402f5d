/* A writer into an archive, through libarchive. */
#include "base/memory.h"
#include "base/utf8.h"
#include "pipeline/write/filter.h"
#include "pipeline/write/writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <assert.h>
#include <errno.h>
#include <stdlib.h>

/* For an item without a time: 2000-01-01, because GNU tar warns of a time of zero. */
enum { TAR_TIME = 946684800 };

struct archive_writer {
    struct writer writer;
    struct archive *archive;
    struct archive_entry *entry;
    struct filter *filter; /* one of our own, which `sink` then leads into; or NULL */
    struct sink sink;
    struct error failure; /* of the sink, which libarchive would reword */
};

static bool fail(const struct archive_writer *self, struct error *error)
{
    if (error_is_set(&self->failure))
        return error_copy(error, &self->failure);
    const char *cause = archive_error_string(self->archive);
    errno = archive_errno(self->archive);
    if (errno > 0)
        return error_errno(error, "cannot write");
    return error_set(error, "cannot write: %s", cause ? cause : "out of memory");
}

static la_ssize_t give(struct archive *archive, void *context, const void *bytes, size_t length)
{
    (void)archive;
    struct archive_writer *self = context;
    if (error_is_set(&self->failure) || !sink_write(self->sink, bytes, length, &self->failure))
        return -1;
    return (la_ssize_t)length;
}

static void describe(struct archive_entry *entry, const struct item *item, enum pack_layout layout)
{
    archive_entry_copy_pathname(entry, item->name);
    archive_entry_set_mode(entry, item_mode(item));
    archive_entry_set_size(entry, (la_int64_t)item->size);
    const struct attributes *attributes = &item->attributes;
    if (attributes->has_time || layout == PACK_TAR)
        archive_entry_set_mtime(entry, attributes->has_time ? (time_t)attributes->time : TAR_TIME,
                                0);
    if (attributes->owner && layout == PACK_TAR) {
        archive_entry_set_uid(entry, attributes->owner->user);
        archive_entry_set_gid(entry, attributes->owner->group);
        archive_entry_copy_uname(entry, attributes->owner->user_name);
        archive_entry_copy_gname(entry, attributes->owner->group_name);
    }
    if (item->kind == ITEM_SOFT_LINK)
        archive_entry_copy_symlink(entry, item->target);
    if (item->kind == ITEM_HARD_LINK)
        archive_entry_copy_hardlink(entry, item->target);
}

static bool begin(struct writer *writer, const struct item *item, struct error *error)
{
    struct archive_writer *self = (struct archive_writer *)writer;
    enum pack_layout layout = writer->format.layout;
    /* libarchive converts the names of a 7z by the locale that it has at the first. */
    if (layout == PACK_7Z && !utf8_is_ascii(item->name) && !utf8_locale())
        return error_set(error,
                         "cannot convert the name %s without the locale C.UTF-8; install that, or "
                         "write a zip or a tar",
                         item->name);
    locale_t before = uselocale(layout == PACK_7Z ? utf8_locale() : (locale_t)0);
    describe(archive_entry_clear(self->entry), item, layout);
    int status = archive_write_header(self->archive, self->entry);
    uselocale(before);
    return status == ARCHIVE_OK || fail(self, error);
}

static bool write_bytes(struct writer *writer, const char *bytes, size_t length,
                        struct error *error)
{
    const struct archive_writer *self = (struct archive_writer *)writer;
    return archive_write_data(self->archive, bytes, length) == (la_ssize_t)length ||
           fail(self, error);
}

static bool end(struct writer *writer, struct error *error)
{
    const struct archive_writer *self = (struct archive_writer *)writer;
    return archive_write_finish_entry(self->archive) == ARCHIVE_OK || fail(self, error);
}

static bool finish(struct writer *writer, struct error *error)
{
    const struct archive_writer *self = (struct archive_writer *)writer;
    if (archive_write_close(self->archive) != ARCHIVE_OK || error_is_set(&self->failure))
        return fail(self, error);
    return !self->filter || self->filter->finish(self->filter, error);
}

static void free_writer(struct writer *writer)
{
    struct archive_writer *self = (struct archive_writer *)writer;
    /* libarchive would pad an unfinished file to its full size; for a 7z, without asking the sink.
     */
    error_set(&self->failure, "abandoned");
    if (self->archive && writer->format.layout == PACK_7Z && writer->left > 0)
        archive_write_fail(self->archive);
    /* Freeing alone would leak the buffer of an archive that has failed. */
    if (self->archive)
        archive_write_close(self->archive);
    archive_entry_free(self->entry);
    archive_write_free(self->archive);
    if (self->filter)
        self->filter->free(self->filter);
}

static bool open_archive(struct archive_writer *self, unsigned threads, struct error *error)
{
    /* GNU's tar format stores names of any length as plain bytes. */
    static int (*const layouts[])(struct archive *) = {[PACK_TAR] = archive_write_set_format_gnutar,
                                                       [PACK_7Z] = archive_write_set_format_7zip,
                                                       [PACK_RAW] = archive_write_set_format_raw};
    static int (*const filters[])(struct archive *) = {[PACK_PLAIN] = archive_write_add_filter_none,

                                                       [PACK_BZIP2] =
                                                           archive_write_add_filter_bzip2};
    static struct filter *(*const own_filters[PACK_BZIP2 + 1])(unsigned, struct sink,
                                                               struct error *) = {
        [PACK_GZIP] = filter_gzip, [PACK_ZSTD] = filter_zstd, [PACK_XZ] = filter_xz};
    struct pack_format format = self->writer.format;
    struct archive *archive = self->archive = archive_write_new();
    self->entry = archive_entry_new();
    if (!archive || !self->entry)
        memory_exhausted();
    if (own_filters[format.filter]) {
        self->filter = own_filters[format.filter](threads, self->sink, error);
        if (!self->filter)
            return false;
        self->sink = (struct sink){self->filter->write, self->filter};
        format.filter = PACK_PLAIN;
    }
    if (layouts[format.layout](archive) != ARCHIVE_OK ||
        filters[format.filter](archive) != ARCHIVE_OK)
        return fail(self, error);
    archive_write_set_bytes_in_last_block(archive, 1);
    return archive_write_open(archive, self, NULL, give, NULL) == ARCHIVE_OK || fail(self, error);
}

struct writer *writer_of_archive(struct pack_format format, unsigned threads, struct sink sink,
                                 struct error *error)
{
    static const struct writer_type type = {begin, write_bytes, end, finish, free_writer};
    assert(format.layout != PACK_FOLDER);
    if (format.layout == PACK_ZIP)
        return writer_of_zip(threads, sink, error);
    struct archive_writer *self = xcalloc(1, sizeof *self);
    self->writer = (struct writer){.type = &type, .format = format};
    self->sink = sink;
    if (open_archive(self, threads, error))
        return &self->writer;
    writer_close(&self->writer, error);
    return NULL;
}
