#include "base/memory.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/container/zip/extra.h"
#include "pipeline/read/container/zip/zip.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/read/stream/inflater.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* The records that end a zip, which say where its central directory is. */

struct zip_directory {
    uint64_t entries, size, offset;
    bool has_comment;
    bool is_zip64; /* if not, some writers give `entries` modulo 65,536, or stop at 65,535 */
};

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

/* A short field either agrees with its zip64 field or is all ones. */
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

/* The directory must end exactly where these records begin, which refuses joined zips as well as
 * cut ones.  If the offsets leave out a prefix that is no zip, zip->start is moved past it. */
static bool zip_find_directory(struct zip *zip, struct zip_directory *directory,
                               struct error *error)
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

enum {
    ENTRY_BYTES = 46,
    WINDOW_BYTES = 256 << 10, /* holds the longest entry */
    FLAG_ENCRYPTED = 1,
    FLAG_UTF8 = 1 << 11,
    HOST_UNIX = 3,
    HOST_MACOS = 19,
    DOS_FOLDER = 0x10,
};

struct listing {
    struct zip *zip;
    struct container *container;
    struct error *error;
    uint64_t claimed;   /* bytes that the members so far must occupy */
    uint64_t next, end; /* the part of the directory that is not yet listed */
    bool has_first;     /* a member starts at offset 0 */
    uint64_t window_at, window_end;
    unsigned char window[WINDOW_BYTES];
};

/* Returns the next bytes of the directory without taking them, or NULL. */
static const unsigned char *look(struct listing *listing, size_t length)
{
    if (length > listing->end - listing->next) {
        zip_damaged("the directory is shorter than its entries", listing->error);
        return NULL;
    }
    if (listing->next + length > listing->window_end) {
        uint64_t left = listing->end - listing->next;
        size_t size = left < WINDOW_BYTES ? (size_t)left : WINDOW_BYTES;
        if (!read_exactly(listing->zip->fd, listing->zip->start + listing->next, listing->window,
                          size, listing->error))
            return NULL;
        listing->window_at = listing->next;
        listing->window_end = listing->next + size;
    }
    return listing->window + (listing->next - listing->window_at);
}

/* Reads a member that holds at most a name, and so checks it. */
static bool read_short(struct listing *listing, const struct location *location,
                       char text[NAME_BYTES])
{
    struct stream *stream = zip_open(listing->zip, location, NULL, listing->error);
    ssize_t got = stream ? stream_read(stream, text, NAME_BYTES - 1, listing->error) : -1;
    stream_close(stream);
    text[got > 0 ? got : 0] = '\0';
    return got >= 0;
}

/* MS-DOS's date and time are local, and their least value stands for none. */
static struct attributes attributes_of(const unsigned char *entry, unsigned mode)
{
    int time = (int)zip_field(entry, 12, 2), date = (int)zip_field(entry, 14, 2);
    struct tm local = {.tm_year = 80 + (date >> 9),
                       .tm_mon = (date >> 5 & 15) - 1,
                       .tm_mday = date & 31,
                       .tm_hour = time >> 11,
                       .tm_min = time >> 5 & 63,
                       .tm_sec = 2 * (time & 31),
                       .tm_isdst = -1};
    struct attributes attributes = {.has_time = time != 0 || date > (1 << 5 | 1),
                                    .mode = mode & 07777,
                                    .has_mode = mode != 0,
                                    .has_extras = zip_field(entry, 32, 2) > 0};
    struct zip_bytes extra = {entry + ENTRY_BYTES + zip_field(entry, 28, 2),
                              (size_t)zip_field(entry, 30, 2)};
    if (zip_extra_time(extra, &attributes.time))
        attributes.has_time = true;
    else if (attributes.has_time)
        attributes.time = mktime(&local);
    return attributes;
}

static bool add_entry(struct listing *listing, const unsigned char *entry, char *name,
                      const struct location *location)
{
    unsigned host = entry[5];
    bool from_unix = host == HOST_UNIX || host == HOST_MACOS;
    uint64_t attributes = zip_field(entry, 38, 4);
    mode_t type = from_unix ? (mode_t)(attributes >> 16) & S_IFMT : 0;
    if (!from_unix || !strchr(name, '/'))
        name_from_windows(name);

    /* Only the name makes a folder: it is stored twice, the attributes once. */
    bool is_folder = *name && name[strlen(name) - 1] == '/';
    bool is_file = !is_folder && !(attributes & DOS_FOLDER) &&
                   (type == 0 || type == S_IFREG || type == S_IFLNK || type == S_IFIFO);
    if (!is_file && location->size > 0)
        return zip_damaged("it has data but is not marked as a file", listing->error);
    if (zip_field(entry, 8, 2) & FLAG_ENCRYPTED)
        return error_unsupported(listing->error, "it is encrypted");
    char text[NAME_BYTES] = "";
    bool is_link = type == S_IFLNK;
    if ((is_folder || is_link) && location->size <= NAME_LIMIT &&
        !read_short(listing, location, text))
        return false;
    struct entry described = {.name = name,
                              .is_folder = is_folder,
                              .kind = is_link ? MEMBER_SOFT_LINK : MEMBER_FILE,
                              .size = location->size,
                              .target = text};
    if (listing->container->scope->keeps_attributes)
        described.attributes = attributes_of(entry, from_unix ? (unsigned)(attributes >> 16) : 0);
    described.attributes.has_raw_name =
        !(location->flags & FLAG_UTF8) && !location->unicode_name_crc;
    listing->has_first |= location->offset == 0;
    if (!catalog_add(listing->container, &described, listing->error))
        return false;
    if (is_folder)
        return true;
    vector_add(&listing->zip->locations, location, sizeof *location);
    return true;
}

static bool copy_name(struct zip_bytes stored, char name[NAME_BYTES], struct error *error)
{
    if (!catalog_admits_name((const char *)stored.bytes, stored.length, error))
        return false;
    *(char *)mempcpy(name, stored.bytes, stored.length) = '\0';
    return strlen(name) == stored.length || zip_damaged("a name holds a NUL byte", error);
}

static bool list_entry(struct listing *listing)
{
    const unsigned char *entry = look(listing, ENTRY_BYTES);
    if (!entry)
        return false;
    if (memcmp(entry, "PK\1\2", 4) != 0)
        return zip_damaged("an entry of the directory is corrupt", listing->error);
    size_t name_length = (size_t)zip_field(entry, 28, 2),
           extra_length = (size_t)zip_field(entry, 30, 2);
    size_t length = ENTRY_BYTES + name_length + extra_length + (size_t)zip_field(entry, 32, 2);
    entry = look(listing, length);
    if (!entry)
        return false;
    listing->next += length;

    struct zip_bytes stored = {entry + ENTRY_BYTES, name_length};
    struct zip_bytes extra = {stored.bytes + name_length, extra_length};
    struct location location = {.offset = zip_field(entry, 42, 4),
                                .packed_size = zip_field(entry, 20, 4),
                                .size = zip_field(entry, 24, 4),
                                .crc = (uint32_t)zip_field(entry, 16, 4),
                                .name_crc = inflater_crc32(0, stored.bytes, stored.length),
                                .method = (uint16_t)zip_field(entry, 10, 2),
                                .flags = (uint16_t)zip_field(entry, 8, 2)};
    zip_extra_widen(extra, &location);
    struct zip_bytes unicode = zip_extra_unicode_name(extra, location.name_crc);
    char name[NAME_BYTES];
    if (!copy_name(stored, name, listing->error))
        return false;
    if (unicode.bytes) {
        location.unicode_name_crc = inflater_crc32(0, unicode.bytes, unicode.length);
        if (!copy_name(unicode, name, listing->error))
            return false;
    }
    /* Members that overlap are how a small zip claims petabytes. */
    uint64_t room = listing->zip->data_end - listing->claimed;
    if (location.packed_size > room || ZIP_LOCAL_BYTES + name_length > room - location.packed_size)
        return zip_damaged("its members overlap or do not fit", listing->error);
    listing->claimed += ZIP_LOCAL_BYTES + name_length + location.packed_size;
    return add_entry(listing, entry, name, &location) || error_locate(listing->error, name);
}

static bool check_count(const struct zip_directory *directory, uint64_t found, struct error *error)
{
    if (found == directory->entries)
        return true;
    if (found < directory->entries)
        return zip_damaged("the directory is shorter than its entries", error);
    bool has_overflowed = directory->entries == UINT16_MAX || directory->entries == (uint16_t)found;
    if (has_overflowed && !directory->is_zip64)
        return true;
    return zip_damaged("the directory has more entries than the end record counts", error);
}

static bool list(struct container *container, struct error *error)
{
    struct zip *zip = container_add_state(container, sizeof *zip);
    zip->fd = container->file.fd;
    zip->start = container->file.offset;
    zip->size = container->file.length;
    struct zip_directory directory = {0};
    if (!zip_find_directory(zip, &directory, error) || !catalog_admits(directory.entries, error))
        return false;
    zip->data_end = directory.offset;
    struct listing *listing = xcalloc(1, sizeof *listing);
    listing->zip = zip;
    listing->container = container;
    listing->error = error;
    listing->next = directory.offset;
    listing->end = directory.offset + directory.size;

    bool ok = true;
    uint64_t found = 0;
    for (; ok && listing->next < listing->end; found++)
        ok = list_entry(listing);
    container->has_wrapping =
        directory.has_comment || zip->start != container->file.offset || !listing->has_first;
    free(listing);
    return ok && check_count(&directory, found, error);
}

static struct stream *open_member(struct container *container, const struct member *member,
                                  struct error *error)
{
    struct zip zip = *(const struct zip *)container->state;
    zip.fd = container->file.fd; /* an inner zip has another in each pass */
    const struct location *locations = zip.locations.items;
    return zip_open(&zip, &locations[member->position], container_meter(container), error);
}

static void close_zip(struct container *container)
{
    vector_free(&((struct zip *)container->state)->locations);
}

const struct container_type container_zip = {.is_archive = true,
                                             .needs_file = true,
                                             .list = list,
                                             .open_member = open_member,
                                             .close = close_zip};
