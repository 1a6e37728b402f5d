#include "pipeline/write/writer.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/utf8.h"
#include "pipeline/read/naming/name.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *suffix;
    struct pack_format format;
    bool was_folder; /* to release 1.0.0 */
} formats[] = {
    {".tar", {PACK_TAR, PACK_PLAIN}, false},    {".tar.gz", {PACK_TAR, PACK_GZIP}, false},
    {".tgz", {PACK_TAR, PACK_GZIP}, false},     {".tar.zst", {PACK_TAR, PACK_ZSTD}, false},
    {".zip", {PACK_ZIP, PACK_PLAIN}, false},    {".tar.xz", {PACK_TAR, PACK_XZ}, true},
    {".tar.bz2", {PACK_TAR, PACK_BZIP2}, true}, {".7z", {PACK_7Z, PACK_PLAIN}, true},
};

/* Beyond those that are read. */
static const char *const other_suffixes[] = {".br",    ".cab", ".cpio", ".iso",  ".jar",
                                             ".lz",    ".lz4", ".lzh",  ".lzma", ".lzo",
                                             ".tar.z", ".tlz", ".zipx", ".zstd"};

/* Release 1.0.0 made folders with such names, and they go on being updated. */
static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

struct pack_format pack_format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (path_has_suffix(path, formats[i].suffix) && !(formats[i].was_folder && is_folder(path)))
            return formats[i].format;
    return (struct pack_format){PACK_FOLDER, PACK_PLAIN};
}

bool pack_format_check(const char *path, struct error *error)
{
    bool is_named_as_archive = path[name_without_archive(path)] != '\0';
    for (size_t i = 0; i < COUNT_OF(other_suffixes); i++)
        is_named_as_archive |= path_has_suffix(path, other_suffixes[i]);
    if (!is_named_as_archive || pack_format_of(path).layout != PACK_FOLDER || is_folder(path))
        return true;
    return error_set(error,
                     "%s: such an archive cannot be written; use " PACK_SUFFIXES
                     ", or end a folder's name with a slash",
                     path);
}

unsigned item_mode(const struct item *item)
{
    static const unsigned usual[] = {[ITEM_FILE] = S_IFREG | 0644,
                                     [ITEM_FOLDER] = S_IFDIR | 0755,
                                     [ITEM_SOFT_LINK] = S_IFLNK | 0777,
                                     [ITEM_HARD_LINK] = S_IFREG | 0644};
    return item->attributes.has_mode ? (usual[item->kind] & S_IFMT) | item->attributes.mode
                                     : usual[item->kind];
}

static bool check_name(const struct writer *writer, const char *name, struct error *error)
{
    if (strlen(name) > NAME_LIMIT)
        return error_set(error, "cannot write %.60s...: the name is too long", name);
    if (name_is_unsafe(name))
        return error_set(error, "cannot write %s: the name is absolute or holds \"..\"", name);
    if (writer->format.layout != PACK_FOLDER && name_escapes_on_windows(name))
        return error_set(
            error, "cannot write %s: unpacked on Windows, it would lie outside the chosen folder",
            name);
    if (writer->format.layout == PACK_7Z && !utf8_valid(name))
        return error_set(error, "cannot write %s: a 7z holds only Unicode names", name);
    return true;
}

bool writer_begin(struct writer *writer, const struct item *item, struct error *error)
{
    assert(item->kind == ITEM_FILE || item->size == 0);
    assert(item->kind != ITEM_HARD_LINK || writer_takes_hard_links(writer));
    writer->name = item->name;
    writer->left = item->size;
    if (!cancel_check(error) || !check_name(writer, item->name, error))
        return false;
    if (item->kind == ITEM_HARD_LINK && !check_name(writer, item->target, error))
        return false;
    return !writer->type || writer->type->begin(writer, item, error);
}

static bool refuse_size(const struct writer *writer, struct error *error)
{
    return error_set(error, "%s changed its size while it was copied", writer->name);
}

static bool write_bytes(void *context, const char *bytes, size_t length, struct error *error)
{
    struct writer *writer = context;
    if (length > writer->left)
        return refuse_size(writer, error);
    writer->left -= length;
    return !writer->type || length == 0 || writer->type->write(writer, bytes, length, error);
}

struct sink writer_sink(struct writer *writer)
{
    return (struct sink){write_bytes, writer};
}

bool writer_end(struct writer *writer, struct error *error)
{
    if (writer->left > 0)
        return refuse_size(writer, error);
    return !writer->type || !writer->type->end || writer->type->end(writer, error);
}

bool writer_add(struct writer *writer, const struct item *item, struct error *error)
{
    return writer_begin(writer, item, error) && writer_end(writer, error);
}

bool writer_add_stream(struct writer *writer, const struct item *item, struct stream *stream,
                       struct error *error)
{
    if (stream && writer_begin(writer, item, error))
        return stream_pour(stream, writer_sink(writer), error) && writer_end(writer, error);
    stream_close(stream);
    return false;
}

struct writer *writer_of_nothing(struct pack_format format)
{
    struct writer *writer = xcalloc(1, sizeof *writer);
    writer->format = format;
    return writer;
}

bool writer_close(struct writer *writer, struct error *error)
{
    if (writer && writer->type) {
        if (!error_is_set(error))
            writer->type->finish(writer, error);
        writer->type->free(writer);
    }
    free(writer);
    return !error_is_set(error);
}
