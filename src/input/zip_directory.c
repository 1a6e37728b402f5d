#include "base/array.h"
#include "input/inflater.h"
#include "input/name.h"
#include "input/zip_end.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    ENTRY_BYTES = 46,
    WINDOW_BYTES = 256 << 10, /* holds the longest entry */
    FLAG_ENCRYPTED = 1,
    HOST_UNIX = 3,
    HOST_MACOS = 19,
    DOS_FOLDER = 0x10,
    EXTRA_ZIP64 = 1,
};

struct listing {
    const struct zip *zip;
    struct catalog *catalog;
    struct error *error;
    uint64_t claimed;   /* bytes that the members so far must occupy */
    uint64_t next, end; /* the part of the directory that is not yet listed */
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

/* The zip64 extra field has a value for each of these that is all ones, in this order. */
static void apply_zip64(const unsigned char *extra, size_t length, struct location *location)
{
    uint64_t *fields[] = {&location->size, &location->packed_size, &location->offset};
    for (size_t at = 0, end; at + 4 <= length; at = end) {
        end = size_min(length, at + 4 + (size_t)zip_field(extra, at + 2, 2));
        if (zip_field(extra, at, 2) != EXTRA_ZIP64)
            continue;
        at += 4;
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            if (*fields[i] == UINT32_MAX && at + 8 <= end) {
                *fields[i] = zip_field(extra, at, 8);
                at += 8;
            }
        }
    }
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

static bool add_link(struct listing *listing, struct member *member)
{
    char text[NAME_BYTES] = "", target[NAME_BYTES];
    if (member->location.size <= NAME_LIMIT && !read_short(listing, &member->location, text))
        return false;
    member->link = strdup(*text && name_resolve(member->name, text, target) ? target : "");
    return member->link || error_memory(listing->error);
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
        return error_set(listing->error, "unsupported: it is encrypted");
    char nothing[NAME_BYTES];
    if (is_folder)
        return read_short(listing, location, nothing);

    struct member *member = catalog_add(listing->catalog, name, listing->error);
    if (!member)
        return false;
    member->location = *location;
    return type != S_IFLNK || add_link(listing, member);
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

    const char *raw_name = (const char *)entry + ENTRY_BYTES;
    if (!catalog_admits_name(raw_name, name_length, listing->error))
        return false;
    if (memchr(raw_name, '\0', name_length))
        return zip_damaged("a name holds a NUL byte", listing->error);
    char name[NAME_BYTES];
    *(char *)mempcpy(name, raw_name, name_length) = '\0';

    struct location location = {.offset = zip_field(entry, 42, 4),
                                .packed_size = zip_field(entry, 20, 4),
                                .size = zip_field(entry, 24, 4),
                                .crc = (uint32_t)zip_field(entry, 16, 4),
                                .name_crc = inflater_crc32(0, name, name_length),
                                .method = (uint16_t)zip_field(entry, 10, 2)};
    apply_zip64(entry + ENTRY_BYTES + name_length, extra_length, &location);
    /* Members that overlap are how a small zip claims petabytes. */
    uint64_t room = listing->zip->data_end - listing->claimed;
    if (location.packed_size > room || ZIP_LOCAL_BYTES + name_length > room - location.packed_size)
        return zip_damaged("its members overlap or do not fit", listing->error);
    listing->claimed += ZIP_LOCAL_BYTES + name_length + location.packed_size;
    return add_entry(listing, entry, name, &location) || error_locate(listing->error, name);
}

/* A link is read from where its target lies. */
static bool resolve_links(struct catalog *catalog, struct error *error)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        if (!member->link || !member->wanted)
            continue;
        const struct member *origin = catalog_origin(catalog, member);
        if (origin)
            member->location = origin->location;
        else if (!member_refuse(member, LINK_DANGLES, error))
            return false;
    }
    return true;
}

bool zip_list(struct zip *zip, struct catalog *catalog, struct error *error)
{
    struct zip_directory directory = {0};
    if (!zip_find_directory(zip, &directory, error) || !catalog_admits(directory.entries, error))
        return false;
    zip->data_end = directory.offset;
    struct listing *listing = calloc(1, sizeof *listing);
    if (!listing)
        return error_memory(error);
    listing->zip = zip;
    listing->catalog = catalog;
    listing->error = error;
    listing->next = directory.offset;
    listing->end = directory.offset + directory.size;

    bool ok = true;
    for (uint64_t i = 0; ok && i < directory.entries; i++)
        ok = list_entry(listing);
    if (ok && listing->next != listing->end)
        ok = zip_damaged("the directory has more entries than the end record counts", error);
    free(listing);
    return ok && resolve_links(catalog, error);
}
