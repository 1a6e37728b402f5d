#include "input/zip_end.h"

#include <string.h>

enum {
    END_BYTES = 22,
    LOCATOR_BYTES = 20,
    END64_BYTES = 56,
    /* The end record, its longest comment, and the zeros with which bsdtar pads a pipe. */
    TAIL_BYTES = 80 << 10,
};

/* Returns the last end record whose comment is followed by nothing but zeros, or NULL. */
static const unsigned char *find_end(const unsigned char *tail, size_t length)
{
    size_t zeros_from = length;
    while (zeros_from > 0 && tail[zeros_from - 1] == 0)
        zeros_from--;
    for (size_t end = length; end >= END_BYTES; end--) {
        const unsigned char *record = tail + end - END_BYTES;
        size_t comment_end = end + (size_t)zip_field(record, 20, 2);
        if (memcmp(record, "PK\5\6", 4) == 0 && comment_end <= length && comment_end >= zeros_from)
            return record;
    }
    return NULL;
}

/* A short field either agrees with its zip64 twin or is all ones. */
static bool widen(uint64_t *field, uint64_t all_ones, uint64_t wide)
{
    bool agrees = *field == all_ones || *field == wide;
    *field = wide;
    return agrees;
}

static bool read_end64(const struct zip *zip, const unsigned char *locator,
                       struct zip_directory *directory, uint64_t *directory_end,
                       struct error *error)
{
    unsigned char record[END64_BYTES];
    uint64_t at = zip_field(locator, 8, 8), locator_at = *directory_end - LOCATOR_BYTES;
    if (at > locator_at || locator_at - at < END64_BYTES)
        return zip_damaged("the zip64 end record is misplaced", error);
    if (!read_exactly(zip->fd, zip->start + at, record, sizeof record, error))
        return false;
    *directory_end = at;
    return (memcmp(record, "PK\6\6", 4) == 0 && zip_field(record, 4, 8) == locator_at - at - 12 &&
            widen(&directory->entries, UINT16_MAX, zip_field(record, 32, 8)) &&
            widen(&directory->size, UINT32_MAX, zip_field(record, 40, 8)) &&
            widen(&directory->offset, UINT32_MAX, zip_field(record, 48, 8))) ||
           zip_damaged("the zip64 end record is corrupt", error);
}

bool zip_find_directory(const struct zip *zip, struct zip_directory *directory, struct error *error)
{
    unsigned char tail[TAIL_BYTES];
    size_t length = zip->size < sizeof tail ? (size_t)zip->size : sizeof tail;
    if (!read_exactly(zip->fd, zip->start + zip->size - length, tail, length, error))
        return false;
    const unsigned char *end = find_end(tail, length);
    if (!end)
        return zip_damaged("no end record: it is truncated, or has trailing garbage", error);
    uint64_t disk = zip_field(end, 4, 2);
    if (disk != 0 && disk != UINT16_MAX)
        return error_set(error, "unsupported: part of a split zip; join it with zip -s 0");

    *directory =
        (struct zip_directory){zip_field(end, 10, 2), zip_field(end, 12, 4), zip_field(end, 16, 4)};
    if (zip_field(end, 8, 2) != directory->entries)
        return zip_damaged("the end record is corrupt", error);
    uint64_t directory_end = zip->size - length + (uint64_t)(end - tail);
    if (end - tail >= LOCATOR_BYTES && memcmp(end - LOCATOR_BYTES, "PK\6\7", 4) == 0 &&
        !read_end64(zip, end - LOCATOR_BYTES, directory, &directory_end, error))
        return false;
    return (directory->offset <= directory_end &&
            directory->size == directory_end - directory->offset) ||
           zip_damaged("the directory is not where the end record says (joined or cut zips?)",
                       error);
}
