#include "input/feed.h"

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
        error_set(&feed->failure, "damaged %s data: a member is shorter than its size",
                  feed->format);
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
        return error_set(error, "damaged %s data: it is truncated", feed->format);
    feed->fed += length;
    feed->bypassed += length;
    return true;
}

bool feed_fail(struct feed *feed, struct error *error)
{
    if (error_is_set(&feed->failure))
        return error_set(error, "%s", feed->failure.text);
    if (archive_errno(feed->archive) == ENOMEM)
        return error_memory(error);
    const char *cause = archive_error_string(feed->archive);
    return error_set(error, "damaged %s data: %s", feed->format,
                     cause ? cause : "it is truncated or corrupt");
}

bool feed_header_ok(struct feed *feed, int status)
{
    const char *cause = status == ARCHIVE_WARN ? archive_error_string(feed->archive) : NULL;
    return status == ARCHIVE_OK || (cause && strstr(cause, "be converted from"));
}

bool feed_finish(struct feed *feed, uint64_t end, struct error *error)
{
    while (feed->zeros_from <= end && !error_is_set(&feed->failure) && load(feed) > 0)
        continue;
    if (error_is_set(&feed->failure))
        return feed_fail(feed, error);
    return feed->zeros_from <= end ||
           error_set(error,
                     "damaged %s data: more follows its end (a blanked header, trailing "
                     "garbage or a second archive)",
                     feed->format);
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
        stream_new(sizeof *feed, (struct stream){.read = read_entry, .close = close_feed}, error);
    if (!feed) {
        stream_close(under);
        return NULL;
    }
    feed->format = format;
    feed->under = under;
    feed->failure.text[0] = '\0';
    feed->fed = feed->zeros_from = feed->bypassed = feed->loaded = 0;
    feed->archive = archive_read_new();

    /* A warning from `support` would mean falling back on an outside program. */
    int status = feed->archive ? support(feed->archive) : ARCHIVE_FATAL;
    if (status == ARCHIVE_WARN)
        error_set(error, "unsupported: this libarchive was built without %s", format);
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
