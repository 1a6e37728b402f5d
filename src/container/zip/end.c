#include "container/zip/end.h"

#include <string.h>

enum {
    END_BYTES = 22,
    LOCATOR_BYTES = 20,
    END64_BYTES = 56,
    /* The end record, its longest comment, and the zeros with which bsdtar pads a pipe. */
    TAIL_BYTES = 80 << 10,
};

struct tail {
    uint64_t offset;
    const unsigned char *end; /* the end record, or NULL */
    unsigned char bytes[TAIL_BYTES];
};

/* Finds the last end record before `limit` whose comment is followed by nothing but zeros. */
static bool read_tail(const struct zip *zip, uint64_t limit, struct tail *tail, struct error *error)
{
    size_t length = limit < TAIL_BYTES ? (size_t)limit : TAIL_BYTES, zeros_from = length;
    tail->offset = limit - length;
    tail->end = NULL;
    if (!read_exactly(zip->fd, zip->start + tail->offset, tail->bytes, length, error))
        return false;
    while (zeros_from > 0 && tail->bytes[zeros_from - 1] == 0)
        zeros_from--;
    for (size_t end = length; end >= END_BYTES && !tail->end; end--) {
        const unsigned char *record = tail->bytes + end - END_BYTES;
        if (memcmp(record, "PK\5\6", 4) != 0)
            continue;
        size_t comment_end = end + (size_t)zip_field(record, 20, 2);
        if (comment_end <= length && comment_end >= zeros_from)
            tail->end = record;
    }
    return true;
}

bool zip_find_end(const struct extent *file, bool *found, struct error *error)
{
    struct tail tail;
    struct zip zip = {.fd = file->fd, .start = file->offset};
    bool ok = read_tail(&zip, file->length, &tail, error);
    *found = tail.end != NULL;
    return ok;
}

static bool starts_with(const struct zip *zip, const char *signature)
{
    char start[4];
    return read_exactly(zip->fd, zip->start, start, sizeof start, &(struct error){0}) &&
           memcmp(start, signature, sizeof start) == 0;
}

/* A short field either agrees with its zip64 twin or is all ones. */
static bool widen(uint64_t *field, uint64_t all_ones, uint64_t wide)
{
    bool agrees = *field == all_ones || *field == (wide & all_ones);
    *field = wide;
    return agrees;
}

static bool read_end64(const struct zip *zip, const unsigned char *locator,
                       struct zip_directory *directory, uint64_t *directory_end,
                       struct error *error)
{
    unsigned char record[END64_BYTES];
    uint64_t stated = zip_field(locator, 8, 8), locator_at = *directory_end - LOCATOR_BYTES;
    if (stated > locator_at || locator_at - stated < END64_BYTES)
        return zip_damaged("the zip64 end record is misplaced", error);
    /* It nearly always has its least size, and is then found even behind a prefix. */
    uint64_t at = locator_at - END64_BYTES;
    if (!read_exactly(zip->fd, zip->start + at, record, sizeof record, error))
        return false;
    if (memcmp(record, "PK\6\6", 4) != 0) {
        at = stated;
        if (!read_exactly(zip->fd, zip->start + at, record, sizeof record, error))
            return false;
    }
    *directory_end = at;
    directory->is_zip64 = true;
    if (memcmp(record, "PK\6\6", 4) != 0 || zip_field(record, 4, 8) != locator_at - at - 12 ||
        !widen(&directory->entries, UINT16_MAX, zip_field(record, 32, 8)) ||
        !widen(&directory->size, UINT32_MAX, zip_field(record, 40, 8)) ||
        !widen(&directory->offset, UINT32_MAX, zip_field(record, 48, 8)))
        return zip_damaged("the zip64 end record is corrupt", error);
    return true;
}

static bool refuse_split(struct error *error)
{
    return error_unsupported(error, "part of a split zip; join it with zip -s 0");
}

static bool refuse_misplaced(struct error *error)
{
    return zip_damaged("the directory is not where the end record says (joined or cut zips?)",
                       error);
}

/* A prefix that is a zip itself, whole or cut, holds members that would be lost. */
static bool skip_prefix(struct zip *zip, uint64_t length, struct tail *tail, struct error *error)
{
    if (!read_tail(zip, length, tail, error))
        return false;
    if (tail->end || starts_with(zip, "PK\3\4") || starts_with(zip, "PK\7\x08"))
        return refuse_misplaced(error);
    zip->start += length;
    zip->size -= length;
    return true;
}

bool zip_find_directory(struct zip *zip, struct zip_directory *directory, struct error *error)
{
    struct tail tail;
    if (!read_tail(zip, zip->size, &tail, error))
        return false;
    const unsigned char *end = tail.end;
    if (!end && starts_with(zip, "PK\7\x08"))
        return refuse_split(error);
    if (!end)
        return zip_damaged("no end record: it is truncated, or has trailing garbage", error);
    uint64_t disk = zip_field(end, 4, 2);
    if (disk != 0 && disk != UINT16_MAX)
        return refuse_split(error);

    *directory = (struct zip_directory){.entries = zip_field(end, 10, 2),
                                        .size = zip_field(end, 12, 4),
                                        .offset = zip_field(end, 16, 4),
                                        .has_comment = zip_field(end, 20, 2) > 0};
    if (zip_field(end, 8, 2) != directory->entries)
        return zip_damaged("the end record is corrupt", error);
    uint64_t directory_end = tail.offset + (uint64_t)(end - tail.bytes);
    if (end - tail.bytes >= LOCATOR_BYTES && memcmp(end - LOCATOR_BYTES, "PK\6\7", 4) == 0 &&
        !read_end64(zip, end - LOCATOR_BYTES, directory, &directory_end, error))
        return false;
    if (directory->offset > directory_end || directory->size > directory_end - directory->offset)
        return refuse_misplaced(error);
    uint64_t prefix = directory_end - directory->offset - directory->size;
    return prefix == 0 || skip_prefix(zip, prefix, &tail, error);
}
