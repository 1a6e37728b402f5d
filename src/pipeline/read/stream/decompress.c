#include "pipeline/read/stream/decompress.h"

#include "pipeline/read/stream/feed.h"
#include "pipeline/read/stream/inflate.h"
#include "pipeline/read/stream/unxz.h"

#include <stdlib.h>

/* A web server may compress a .tar.gz once more; a file that inflates to itself must stop. */
enum { MAX_LAYERS = 4 };

/* zstd and bzip2 go through a libarchive reader of their own.  As filters of the tar reader
 * they would never reach their checksums, because it stops at the tar's end marker. */
struct filter_stream {
    struct stream stream;
    struct feed *feed;
    bool empty;
};

static int with_raw_formats(struct archive *archive, int filter_status)
{
    int status =
        filter_status == ARCHIVE_OK ? archive_read_support_format_raw(archive) : filter_status;
    return status == ARCHIVE_OK ? archive_read_support_format_empty(archive) : status;
}

static int support_zstd(struct archive *archive)
{
    return with_raw_formats(archive, archive_read_support_filter_zstd(archive));
}

static int support_bzip2(struct archive *archive)
{
    return with_raw_formats(archive, archive_read_support_filter_bzip2(archive));
}

static ssize_t read_filtered(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct filter_stream *self = (struct filter_stream *)stream;
    struct feed *feed = self->feed;
    ssize_t got = self->empty ? 0 : stream_read(&feed->stream, bytes, length, error);
    /* bzip2 stops quietly at a later stream whose signature is damaged. */
    if (got == 0 && !feed_finish(feed, (uint64_t)archive_filter_bytes(feed->archive, -1), error))
        return -1;
    return got;
}

static void close_filtered(struct stream *stream)
{
    stream_close(&((struct filter_stream *)stream)->feed->stream);
    free(stream);
}

static struct stream *stream_filter(struct stream *packed, const char *name, feed_support *support,
                                    struct error *error)
{
    struct feed *feed = feed_open(packed, name, support, error);
    if (!feed)
        return NULL;
    struct archive_entry *entry;
    int status = archive_read_next_header(feed->archive, &entry);
    struct filter_stream *self = NULL;
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        feed_fail(feed, error);
    else if (archive_filter_code(feed->archive, 0) == ARCHIVE_FILTER_NONE)
        error_damaged(error, name, "its header is corrupt");
    else
        self = stream_new(sizeof *self,
                          (struct stream){.read = read_filtered, .close = close_filtered});
    if (!self) {
        stream_close(&feed->stream);
        return NULL;
    }
    self->feed = feed;
    self->empty = status == ARCHIVE_EOF;
    return &self->stream;
}

struct stream *decompress(struct stream *stream, struct file_or_text *content, struct error *error)
{
    for (int layers = 0; stream && stream_peek(stream, error); layers++) {
        struct signature found = sniff(stream->head, stream->head_length);
        *content = (struct file_or_text){found.kind, layers > 0,
                                         layers > 0 ? content->compression : found.kind};
        if (found.kind == CONTENT_TEST || found.kind == CONTENT_TAR || found.kind == CONTENT_ZIP ||
            found.kind == CONTENT_7Z)
            return stream;
        if (found.kind == CONTENT_UNSUPPORTED) {
            error_unsupported(error, "this is %s; repack it as zip or tar.gz", found.name);
            break;
        }
        if (layers == MAX_LAYERS) {
            error_unsupported(error, "more than %d layers of compression", MAX_LAYERS);
            break;
        }
        if (found.kind == CONTENT_GZIP)
            stream = stream_inflate(stream, INFLATE_GZIP);
        else if (found.kind == CONTENT_ZSTD)
            stream = stream_filter(stream, found.name, support_zstd, error);
        else if (found.kind == CONTENT_XZ)
            stream = stream_unxz(stream);
        else
            stream = stream_filter(stream, found.name, support_bzip2, error);
    }
    stream_close(stream);
    return NULL;
}
