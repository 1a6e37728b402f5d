#include "container/reader.h"

#include "container/generated.h"
#include "container/tar_links.h"
#include "naming/name.h"

#include <fcntl.h>
#include <string.h>

/* Enough work to dwarf the cost of a part, and little enough to keep every thread busy. */
enum { PART_BYTES = 1 << 20, PART_MEMBERS = 512 };

size_t reader_start(struct reader *reader, struct source *source, size_t first)
{
    const struct catalog *catalog = &source->catalog;
    size_t end = first;
    for (uint64_t bytes = 0;
         end < catalog->count && bytes < PART_BYTES && end - first < PART_MEMBERS; end++)
        bytes += catalog->members[end]->location.size;
    *reader = (struct reader){.source = source, .next = first, .end = end};
    return end < catalog->count ? end : 0;
}

void reader_start_again(struct reader *reader, struct source *source)
{
    size_t end = source->catalog.count;
    while (end > 0 && !source->catalog.members[end - 1]->wanted)
        end--;
    *reader = (struct reader){.source = source, .again = true, .end = end};
}

/* The source's own stream: the one it opened, or a new one for a second reading. */
static struct stream *take_stream(struct source *source, struct error *error)
{
    struct stream *stream = source->stream;
    source->stream = NULL;
    return stream ? stream : source_reopen(source, error);
}

static bool locate_error(const struct reader *reader, struct error *error)
{
    const struct source *source = reader->source;
    if (source->kind != SOURCE_SINGLE)
        return error_locate(error, reader->member->name);
    return reader->member->role == ROLE_ANSWER && error_locate(error, source->answer_path);
}

static struct stream *open_member(struct source *source, const struct member *member,
                                  struct error *error)
{
    if (source->kind == SOURCE_ZIP)
        return zip_open(&source->zip, &member->location, source->options.meter, error);
    if (source->kind == SOURCE_DIRECTORY)
        return source_open_file(source, source->file.fd, member->name, false, error);
    if (source->kind == SOURCE_GENERATED)
        return generated_open(source, member, error);
    if (member->role == ROLE_INPUT)
        return take_stream(source, error);
    const char *path = source->answer_path;
    return source_open_file(source, AT_FDCWD, path, path[name_without_compression(path)], error);
}

bool reader_checks(const struct reader *reader)
{
    const struct source *source = reader->source;
    return !reader->again &&
           (source->kind == SOURCE_TAR || source->kind == SOURCE_ZIP || source->compressed);
}

static bool next_listed(struct reader *reader, struct error *error)
{
    struct source *source = reader->source;
    /* Damage is damage even in a member that nobody wants. */
    bool checked = reader_checks(reader);
    for (;;) {
        if (reader->stream && checked && !stream_drain(reader->stream, -1, error))
            return locate_error(reader, error);
        stream_close(reader->stream);
        reader->stream = NULL;
        reader->member =
            reader->next < reader->end ? source->catalog.members[reader->next++] : NULL;
        if (!reader->member)
            return true;
        if (!reader->member->wanted && !checked)
            continue;
        reader->stream = open_member(source, reader->member, error);
        if (!reader->stream)
            return locate_error(reader, error);
        if (reader->member->wanted)
            return true;
    }
}

/* A link to a member of its own role just shares that member's result.  Any other needs the bytes.
 */
static bool follow_link(struct reader *reader, struct error *error)
{
    const struct source *source = reader->source;
    struct member *member = reader->member;
    const char *target = reader->tar.target;
    if (!*target)
        return member_refuse(member, LINK_DANGLES, error);

    struct placement placement;
    layout_place(target, &placement);
    if (source->options.shares_results && placement.role == member->role) {
        member->wanted = false;
        member->link = strdup(target);
        return member->link || error_memory(error);
    }
    if (!source_can_reread(source))
        return member_refuse(
            member, "a link whose content cannot be had from a pipe; name the file instead", error);
    reader->holder = &reader->lookup;
    return tar_seek_content(&reader->lookup, source, target, error) &&
           (reader->lookup.kind == TAR_FILE || member_refuse(member, LINK_DANGLES, error));
}

static bool next_in_tar(struct reader *reader, struct error *error)
{
    struct tar *tar = &reader->tar;
    struct catalog *catalog = &reader->source->catalog;
    if (!tar->feed) {
        struct stream *stream = take_stream(reader->source, error);
        if (!stream || !tar_open(tar, stream, error))
            return false;
    }
    do {
        reader->member = NULL;
        if (reader->again && reader->next == reader->end)
            return true;
        if (!tar_next(tar, error))
            return false;
        if (tar->kind == TAR_END)
            return true;
        reader->member = reader->again ? catalog->members[reader->next++]
                                       : catalog_add(catalog, tar->name, error);
        reader->holder = tar;
        if (!reader->member)
            return false;
        if (reader->member->wanted && tar->kind != TAR_FILE &&
            !(tar->kind == TAR_LINK ? follow_link(reader, error)
                                    : member_refuse(reader->member, NOT_A_FILE, error)))
            return false;
    } while (!reader->member->wanted);
    return true;
}

bool reader_next(struct reader *reader, struct error *error)
{
    return reader->source->kind == SOURCE_TAR ? next_in_tar(reader, error)
                                              : next_listed(reader, error);
}

ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error)
{
    ssize_t got = reader->holder ? tar_read(reader->holder, bytes, length, error)
                                 : stream_read(reader->stream, bytes, length, error);
    if (got < 0)
        locate_error(reader, error);
    return got;
}

void reader_close(struct reader *reader)
{
    stream_close(reader->stream);
    reader->stream = NULL;
    tar_close(&reader->tar);
    tar_close(&reader->lookup);
}
