#include "pipeline/read/stream/feed.h"

#include "base/array.h"

#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static ssize_t load(struct feed *feed)
{
    ssize_t got = stream_read(feed->under, feed->buffer, sizeof feed->buffer, &feed->failure);
    if (got <= 0)
        return got;
    size_t used = feed->loaded = (size_t)got;
    while (used > 0 && feed->buffer[used - 1] == 0)
        used--;
    if (used > 0)
        feed->zeros_from = feed->fed + used;
    feed->fed += (uint64_t)got;
    return got;
}

static la_ssize_t supply(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct feed *feed = context;
    *bytes = feed->buffer;
    if (feed->bypassed > 0)
        error_damaged(&feed->failure, feed->format, "a member is shorter than its size");
    if (feed->header_end > 0 && feed->fed > feed->header_end)
        error_unsupported(&feed->failure,
                          "a member's header or sparse map is too long: the limit is %d MiB",
                          FEED_HEADER_LIMIT >> 20);
    return error_is_set(&feed->failure) ? -1 : load(feed);
}

/* Whatever else libarchive wants to skip, it then reads, so that the checksums cover it. */
static la_int64_t skip_bypassed(struct archive *archive, void *context, la_int64_t wanted)
{
    (void)archive;
    struct feed *feed = context;
    uint64_t skipped = (uint64_t)wanted < feed->bypassed ? (uint64_t)wanted : feed->bypassed;
    feed->bypassed -= skipped;
    return (la_int64_t)skipped;
}

bool feed_bypass(struct feed *feed, char *bytes, size_t length, struct error *error)
{
    ssize_t got = stream_read(feed->under, bytes, length, error);
    if (got != (ssize_t)length)
        return error_damaged(error, feed->format, "it is truncated");
    feed->fed += length;
    feed->bypassed += length;
    return true;
}

/* Only its messages tell data that libarchive finds damaged from data that it does not support. */
static const struct refusal {
    const char *words, *meaning;
} refusals[] = {
    {"Frame requires too much memory",
     "the zstd window is wider than the limit of 128 MiB; pipe it through zstd -dc --long=31"},
    {"Dictionary mismatch", "it needs a zstd dictionary; pipe it through zstd -dc -D"},
    {"Lzma library error: Invalid options", "it uses an xz filter that this liblzma lacks"},
    {"Unsupported ZIP compression method", "a zip method that this libarchive was built without"},
    {"codec ID", "a 7z method that libarchive lacks; repack with LZMA2"},
    {"many filters", "a chain of 7z methods that libarchive lacks; repack with LZMA2"},
    {"Special header too large", "a member's header is too long: the limit is 1 MiB"},
    {"Large pax body", "a member's header is too long: the limit is 1 MiB"},
};

bool libarchive_fail(struct archive *archive, const char *format, struct error *error)
{
    const char *cause = archive_error_string(archive);
    for (size_t i = 0; cause && i < COUNT_OF(refusals); i++)
        if (strstr(cause, refusals[i].words))
            return error_unsupported(error, "%s", refusals[i].meaning);
    if (archive_errno(archive) == ENOMEM)
        return error_memory(error);
    return error_damaged(error, format, cause ? cause : "it is truncated or corrupt");
}

bool feed_fail(struct feed *feed, struct error *error)
{
    if (error_is_set(&feed->failure))
        return error_copy(error, &feed->failure);
    return libarchive_fail(feed->archive, feed->format, error);
}

int feed_next_header(struct feed *feed, struct archive_entry **entry, struct error *error)
{
    /* The rest of the entry before is skipped first, so that it does not count as header. */
    int status = feed->in_entry ? archive_read_data_skip(feed->archive) : ARCHIVE_OK;
    if (status == ARCHIVE_OK) {
        feed->header_end = feed->fed + FEED_HEADER_LIMIT;
        status = archive_read_next_header(feed->archive, entry);
        feed->header_end = 0;
    }
    /* A name that the locale cannot spell is no damage, unlike every other warning: libarchive then
     * gives its raw bytes. */
    const char *cause = status == ARCHIVE_WARN ? archive_error_string(feed->archive) : NULL;
    feed->in_entry = status == ARCHIVE_OK || (cause && strstr(cause, "be converted from"));
    if (feed->in_entry || status == ARCHIVE_EOF)
        return feed->in_entry;
    feed_fail(feed, error);
    return -1;
}

bool feed_finish(struct feed *feed, uint64_t end, struct error *error)
{
    while (feed->zeros_from <= end && !error_is_set(&feed->failure) && load(feed) > 0)
        continue;
    if (error_is_set(&feed->failure))
        return feed_fail(feed, error);
    if (feed->zeros_from > end)
        return error_damaged(error, feed->format,
                             "there is more data after its end (a blanked header, trailing garbage "
                             "or a second archive)");
    return true;
}

static ssize_t read_entry(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct feed *feed = (struct feed *)stream;
    la_ssize_t got = archive_read_data(feed->archive, bytes, length);
    return got >= 0 || feed_fail(feed, error) ? got : -1;
}

static void close_feed(struct stream *stream)
{
    struct feed *feed = (struct feed *)stream;
    archive_read_free(feed->archive);
    stream_close(feed->under);
    free(feed);
}

struct feed *feed_open(struct stream *under, const char *format, feed_support *support,
                       struct error *error)
{
    struct feed *feed =
        stream_new(sizeof *feed, (struct stream){.read = read_entry, .close = close_feed});
    feed->format = format;
    feed->under = under;
    error_clear(&feed->failure);
    feed->in_entry = false;
    feed->header_end = 0;
    feed->fed = feed->zeros_from = feed->bypassed = feed->loaded = 0;
    feed->archive = archive_read_new();

    /* A warning from `support` would mean falling back on an outside program. */
    int status = feed->archive ? support(feed->archive) : ARCHIVE_FATAL;
    if (status == ARCHIVE_WARN)
        error_unsupported(error, "this libarchive was built without %s", format);
    else if (status != ARCHIVE_OK)
        error_memory(error);
    else if (archive_read_open2(feed->archive, feed, NULL, supply, skip_bypassed, NULL) !=
             ARCHIVE_OK)
        feed_fail(feed, error);
    else
        return feed;
    close_feed(&feed->stream);
    return NULL;
}

struct attributes libarchive_attributes(struct archive_entry *header)
{
    return (struct attributes){.time = archive_entry_mtime(header),
                               .has_time = archive_entry_mtime_is_set(header),
                               .mode = (uint16_t)archive_entry_perm(header),
                               .has_mode = true,
                               .has_extras = archive_entry_xattr_count(header) > 0 ||
                                             archive_entry_acl_types(header) != 0};
}
