/* 7z, through libarchive.  Its members share one compressed stream, so they are read in order. */
#include "base/memory.h"
#include "base/utf8.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/container/zip/zip.h"
#include "pipeline/read/stream/feed.h"

#include <archive_entry.h>
#include <stdlib.h>
#include <unistd.h>

enum { START_HEADER_BYTES = 32 };

struct seven_zip {
    struct entries entries;
    struct archive *archive;
    bool is_open, in_entry;
    uint64_t size, done; /* of the current entry */

    struct extent file;
    uint64_t at; /* within it */
    struct error failure;
    char buffer[FEED_BYTES];
};

static la_ssize_t supply(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct seven_zip *self = context;
    uint64_t left = self->at < self->file.length ? self->file.length - self->at : 0;
    size_t length = left < sizeof self->buffer ? (size_t)left : sizeof self->buffer;
    if (!read_exactly(self->file.fd, self->file.offset + self->at, self->buffer, length,
                      &self->failure))
        return -1;
    if (self->file.meter)
        atomic_fetch_add_explicit(self->file.meter, length, memory_order_relaxed);
    self->at += length;
    *bytes = self->buffer;
    return (la_ssize_t)length;
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence)
{
    (void)archive;
    struct seven_zip *self = context;
    uint64_t from = whence == SEEK_SET ? 0 : self->at;
    self->at = (whence == SEEK_END ? self->file.length : from) + (uint64_t)offset;
    return (la_int64_t)self->at;
}

static bool fail(struct seven_zip *self, struct error *error)
{
    if (error_is_set(&self->failure))
        return error_copy(error, &self->failure);
    /* Before libarchive has chosen a format, asking it this can crash. */
    if (self->is_open && archive_read_has_encrypted_entries(self->archive) > 0)
        return error_unsupported(error, "it is encrypted");
    return libarchive_fail(self->archive, "7z", error);
}

/* A bad CRC comes as a warning with the entry's last bytes. */
static ssize_t read_entry(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct seven_zip *self = (struct seven_zip *)stream;
    la_ssize_t got = archive_read_data(self->archive, bytes, length);
    self->done += got > 0 ? (uint64_t)got : 0;
    if (got < 0)
        fail(self, error);
    else if (got == 0 && self->done != self->size)
        error_damaged(error, "7z", "a member is shorter than its size");
    return error_is_set(error) ? -1 : got;
}

static bool describe(struct seven_zip *self, struct archive_entry *header, struct entry *entry,
                     struct error *error)
{
    mode_t type = archive_entry_filetype(header);
    self->size = type == AE_IFLNK ? 0 : (uint64_t)archive_entry_size(header);
    self->done = 0;
    *entry = (struct entry){.name = archive_entry_pathname(header),
                            .is_folder = type == AE_IFDIR,
                            .kind = type == AE_IFLNK ? MEMBER_SOFT_LINK : MEMBER_FILE,
                            .size = self->size,
                            .attributes = libarchive_attributes(header),
                            .target = archive_entry_symlink(header)};
    if (!entry->name)
        return error_damaged(error, "7z", "a member has no readable name");
    return !entry->is_folder || self->size == 0 || error_damaged(error, "7z", "a folder has data");
}

static int next_entry(struct entries *entries, struct entry *entry, struct error *error)
{
    struct seven_zip *self = (struct seven_zip *)entries;
    /* Skipping would not check the CRC. */
    if (self->in_entry && !stream_drain(&entries->stream, -1, error))
        return -1;
    stream_restart(&entries->stream);
    struct archive_entry *header;
    locale_t before = uselocale(utf8_locale());
    int status = archive_read_next_header(self->archive, &header);
    self->in_entry = status == ARCHIVE_OK && describe(self, header, entry, error);
    uselocale(before);
    if (self->in_entry || status == ARCHIVE_EOF)
        return self->in_entry;
    if (status == ARCHIVE_WARN && !utf8_locale())
        error_unsupported(error, "a name in a 7z needs the locale C.UTF-8, which is missing");
    fail(self, error);
    return -1;
}

static void close_entries(struct stream *stream)
{
    struct seven_zip *self = (struct seven_zip *)stream;
    archive_read_free(self->archive);
    free(self);
}

/* libarchive does not mind what follows the header at the archive's end, be it a second archive. */
static bool check_length(const struct extent *file, struct error *error)
{
    unsigned char start[START_HEADER_BYTES];
    if (file->length < sizeof start)
        return error_damaged(error, "7z", "it is truncated");
    if (!read_exactly(file->fd, file->offset, start, sizeof start, error))
        return false;
    uint64_t offset = zip_field(start, 12, 8), size = zip_field(start, 20, 8);
    uint64_t room = file->length - sizeof start;
    if (offset > room || size > room - offset)
        return error_damaged(error, "7z", "it is truncated, or is one part of a split archive");
    for (uint64_t at = sizeof start + offset + size; at < file->length;) {
        static const char zeros[4096];
        char bytes[sizeof zeros];
        size_t length =
            file->length - at < sizeof bytes ? (size_t)(file->length - at) : sizeof bytes;
        if (!read_exactly(file->fd, file->offset + at, bytes, length, error))
            return false;
        if (memcmp(bytes, zeros, length) != 0)
            return error_damaged(error, "7z", "there is more data after its end");
        at += length;
    }
    return true;
}

static struct entries *open_entries(struct container *container, struct error *error)
{
    if (!check_length(&container->file, error))
        return NULL;
    struct seven_zip *self = xcalloc(1, sizeof *self);
    self->entries = (struct entries){.stream = {.read = read_entry, .close = close_entries},
                                     .next = next_entry};
    self->file = container->file;
    self->file.meter = container_meter(container);
    self->archive = archive_read_new();
    if (!self->archive || archive_read_support_format_7zip(self->archive) != ARCHIVE_OK ||
        archive_read_set_seek_callback(self->archive, seek) != ARCHIVE_OK)
        error_memory(error);
    else if (archive_read_open(self->archive, self, NULL, supply, NULL) != ARCHIVE_OK)
        fail(self, error);
    self->is_open = !error_is_set(error);
    if (self->is_open)
        return &self->entries;
    close_entries(&self->entries.stream);
    return NULL;
}

const struct container_type container_7z = {
    .is_archive = true, .needs_file = true, .open_entries = open_entries};
