#include "container/tar.h"

#include "base/array.h"
#include "container/catalog.h"
#include "naming/name.h"

#include <archive_entry.h>
#include <string.h>

enum { END_MARKER_BYTES = 1024 };

bool tar_open(struct tar *tar, struct stream *stream, struct error *error)
{
    tar->headers = 0;
    tar->feed = feed_open(stream, "tar", archive_read_support_format_tar, error);
    return tar->feed != NULL;
}

void tar_close(struct tar *tar)
{
    if (tar->feed)
        stream_close(&tar->feed->stream);
    tar->feed = NULL;
}

/* libarchive reports a clean end for a tar that is cut between members, has a zeroed header, or is
 * followed by another. */
static bool check_end(struct tar *tar, struct error *error)
{
    struct feed *feed = tar->feed;
    uint64_t end = (uint64_t)archive_read_header_position(feed->archive);
    tar->kind = TAR_END;
    return feed_finish(feed, end, error) &&
           (feed->fed - end >= END_MARKER_BYTES ||
            error_set(error, "damaged tar data: it is truncated (the end marker is missing)"));
}

static void describe(struct tar *tar, struct archive_entry *entry)
{
    /* Asked first, because a hard link has no file type. */
    const char *hard = archive_entry_hardlink(entry), *soft = archive_entry_symlink(entry);
    tar->size = (uint64_t)archive_entry_size(entry);
    tar->done = tar->block_length = 0;
    tar->sparse = archive_entry_sparse_count(entry) > 0;
    tar->bypassing = false;
    tar->target[0] = '\0';
    if (hard || archive_entry_filetype(entry) == AE_IFLNK)
        tar->kind = TAR_LINK;
    else
        tar->kind = archive_entry_filetype(entry) == AE_IFREG ? TAR_FILE : TAR_SPECIAL;
    if (tar->kind != TAR_LINK || (!hard && !soft) || strlen(tar->name) > NAME_LIMIT)
        return;
    char link[NAME_BYTES];
    stpcpy(link, hard ? "" : tar->name);
    name_tidy(link);
    if (!name_resolve(link, hard ? hard : soft, tar->target))
        tar->target[0] = '\0';
}

bool tar_next(struct tar *tar, struct error *error)
{
    struct archive_entry *entry;
    do {
        int found = feed_next_header(tar->feed, &entry, error);
        if (found <= 0)
            return found == 0 && check_end(tar, error);
        if (!catalog_admits(++tar->headers, error))
            return false;
    } while (archive_entry_filetype(entry) == AE_IFDIR);

    tar->name = archive_entry_pathname(entry);
    if (!tar->name)
        return error_set(error, "damaged tar data: a member has no readable name");
    describe(tar, entry);
    return true;
}

static bool next_block(struct tar *tar, struct error *error)
{
    struct feed *feed = tar->feed;
    const void *block;
    la_int64_t offset;
    int status = archive_read_data_block(feed->archive, &block, &tar->block_length, &offset);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        return feed_fail(feed, error);
    /* No test or answer has a hole, but libarchive would pass one at the end in silence. */
    if (status == ARCHIVE_EOF || (uint64_t)offset != tar->done)
        return error_set(error, "damaged: it holds fewer bytes than its size (a sparse file?)");
    tar->block = block;
    tar->bypassing = !tar->sparse && tar->block_length > 0 &&
                     tar->block + tar->block_length == feed->buffer + feed->loaded;
    return true;
}

ssize_t tar_read(struct tar *tar, char *bytes, size_t length, struct error *error)
{
    if (tar->size - tar->done < length)
        length = (size_t)(tar->size - tar->done);
    for (size_t at = 0, step; at < length; at += step, tar->done += step) {
        step = size_min(length - at, tar->block_length);
        if (step > 0) {
            memcpy(bytes + at, tar->block, step);
            tar->block += step;
            tar->block_length -= step;
        } else if (tar->bypassing) {
            step = length - at;
            if (!feed_bypass(tar->feed, bytes + at, step, error))
                return -1;
        } else if (!next_block(tar, error)) {
            return -1;
        }
    }
    return (ssize_t)length;
}
