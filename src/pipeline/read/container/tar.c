/* A tar, through libarchive, with the checks that it leaves out. */
#include "base/array.h"
#include "base/memory.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/stream/feed.h"

#include <archive_entry.h>
#include <limits.h>
#include <stdlib.h>

enum {
    END_MARKER_BYTES = 1024,
    /* A tar is padded to whole records, of this size unless its maker chose another. */
    USUAL_RECORD_BYTES = 20 * 512,
};

struct tar {
    struct entries entries;
    struct feed *feed;
    bool is_compressed;

    /* The current entry. */
    uint64_t size, done;
    const char *block; /* of its data, held by libarchive and not yet read */
    size_t block_length;
    bool is_sparse, is_bypassing;
    struct owner owner;
};

/* The other record sizes in use are the 126 blocks of tapes, and powers of two up to 1 MiB. */
static bool is_padding(uint64_t zeros, uint64_t total)
{
    if (zeros <= USUAL_RECORD_BYTES || (zeros < 126 * 512 && total % (126 * 512) == 0))
        return true;
    uint64_t largest_power = total & -total;
    return zeros < largest_power && zeros < 1 << 20;
}

/* libarchive reports a clean end for a tar that is cut between members, has a zeroed header, or is
 * followed by another. */
static bool check_end(struct tar *tar, struct error *error)
{
    struct feed *feed = tar->feed;
    uint64_t end = (uint64_t)archive_read_header_position(feed->archive);
    if (!feed_finish(feed, end, error))
        return false;
    if (feed->fed - end < END_MARKER_BYTES)
        return error_damaged(error, "tar", "it is truncated (the end marker is missing)");
    if (!tar->is_compressed && !is_padding(feed->fed - end - END_MARKER_BYTES, feed->fed))
        tar->entries.warning = "the tar ends in far more zeros than padding explains; if its "
                               "download or copy did not finish, tests are missing";
    return true;
}

/* No system has a longer one. */
static const char *owner_name(const char *name)
{
    return name && strlen(name) <= NAME_MAX ? name : "";
}

static int next_entry(struct entries *entries, struct entry *entry, struct error *error)
{
    struct tar *tar = (struct tar *)entries;
    struct archive_entry *header;
    int found = feed_next_header(tar->feed, &header, error);
    if (found <= 0)
        return found == 0 && check_end(tar, error) ? 0 : -1;
    tar->size = (uint64_t)archive_entry_size(header);
    tar->done = tar->block_length = 0;
    tar->is_sparse = archive_entry_sparse_count(header) > 0;
    tar->is_bypassing = false;

    *entry = (struct entry){.name = archive_entry_pathname(header),
                            .is_folder = archive_entry_filetype(header) == AE_IFDIR,
                            .size = tar->size,
                            .attributes = libarchive_attributes(header),
                            .target = archive_entry_hardlink(header)};
    tar->owner = (struct owner){archive_entry_uid(header), archive_entry_gid(header),
                                owner_name(archive_entry_uname(header)),
                                owner_name(archive_entry_gname(header))};
    entry->attributes.owner = &tar->owner;
    /* Asked first, because a hard link has no file type.  In pax it may carry data, which would
     * replace its target's too; nothing writes that but libarchive, on request. */
    if (entry->target) {
        entry->kind = tar->size == 0 ? MEMBER_HARD_LINK : MEMBER_SPECIAL;
    } else if (archive_entry_filetype(header) == AE_IFLNK) {
        entry->kind = MEMBER_SOFT_LINK;
        entry->target = archive_entry_symlink(header);
    } else if (archive_entry_filetype(header) != AE_IFREG) {
        entry->kind = MEMBER_SPECIAL;
    }
    if (entry->name)
        return 1;
    error_damaged(error, "tar", "a member has no readable name");
    return -1;
}

static bool next_block(struct tar *tar, struct error *error)
{
    struct feed *feed = tar->feed;
    const void *block;
    la_int64_t offset;
    int status = archive_read_data_block(feed->archive, &block, &tar->block_length, &offset);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        return feed_fail(feed, error);
    /* No test or answer has a hole, but libarchive would silently skip one at the end. */
    if (status == ARCHIVE_EOF || (uint64_t)offset != tar->done)
        return error_damaged(error, NULL, "it holds fewer bytes than its size (a sparse file?)");
    tar->block = block;
    tar->is_bypassing = !tar->is_sparse && tar->block_length > 0 &&
                        tar->block + tar->block_length == feed->buffer + feed->loaded;
    return true;
}

static ssize_t read_entry(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct tar *tar = (struct tar *)stream;
    if (tar->size - tar->done < length)
        length = (size_t)(tar->size - tar->done);
    for (size_t at = 0, step; at < length; at += step, tar->done += step) {
        step = size_min(length - at, tar->block_length);
        if (step > 0) {
            memcpy(bytes + at, tar->block, step);
            tar->block += step;
            tar->block_length -= step;
        } else if (tar->is_bypassing) {
            step = length - at;
            if (!feed_bypass(tar->feed, bytes + at, step, error))
                return -1;
        } else if (!next_block(tar, error)) {
            return -1;
        }
    }
    return (ssize_t)length;
}

static void close_entries(struct stream *stream)
{
    stream_close(&((struct tar *)stream)->feed->stream);
    free(stream);
}

static struct entries *open_entries(struct container *container, struct error *error)
{
    struct stream *stream = container_take_stream(container, error);
    struct feed *feed =
        stream ? feed_open(stream, "tar", archive_read_support_format_tar, error) : NULL;
    if (!feed)
        return NULL;
    struct tar *tar = xmalloc(sizeof *tar);
    *tar = (struct tar){
        .entries = {.stream = {.read = read_entry, .close = close_entries}, .next = next_entry},
        .feed = feed,
        .is_compressed = container->is_compressed};
    return &tar->entries;
}

const struct container_type container_tar = {.is_archive = true, .open_entries = open_entries};
