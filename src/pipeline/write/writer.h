/* Writes files, folders and links, one after another, into a folder or an archive. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_WRITER_H
#define LUCKYPIPE_PIPELINE_WRITE_WRITER_H

#include "base/attributes.h"
#include "base/error.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/read/stream/stream.h"

/* The kinds of file that can be written in place of a folder. */

enum pack_layout {
    PACK_FOLDER,
    PACK_TAR,
    PACK_ZIP,
    PACK_7Z,
    PACK_RAW, /* the bytes of one file */
};

enum pack_filter { PACK_PLAIN, PACK_GZIP, PACK_ZSTD, PACK_XZ, PACK_BZIP2 };

struct pack_format {
    enum pack_layout layout;
    enum pack_filter filter;
};

#define PACK_SUFFIXES ".tar, .tar.gz, .tgz, .tar.zst, .tar.xz, .tar.bz2, .zip or .7z"

/* Returns the format that a path's suffix stands for. */
struct pack_format pack_format_of(const char *path);

/* Refuses a path with the suffix of an archive that cannot be written. */
bool pack_format_check(const char *path, struct error *error);

enum item_kind { ITEM_FILE, ITEM_FOLDER, ITEM_SOFT_LINK, ITEM_HARD_LINK };

struct item {
    const char *name; /* tidy */
    enum item_kind kind;
    struct attributes attributes;
    uint64_t size;      /* of a file */
    const char *target; /* of a link; a hard link's target is an earlier item */
};

/* Returns an item's type and permissions, as in struct stat. */
unsigned item_mode(const struct item *item);

/* The first member of each implementation's own struct.  Use it through the functions below. */
struct writer {
    const struct writer_type *type;
    struct pack_format format;
    const char *name; /* of the current file */
    uint64_t left;    /* bytes of it that are still to be written */
};

struct writer_type {
    bool (*begin)(struct writer *writer, const struct item *item, struct error *error);
    bool (*write)(struct writer *writer, const char *bytes, size_t length, struct error *error);
    bool (*end)(struct writer *writer, struct error *error); /* may be NULL */
    bool (*finish)(struct writer *writer, struct error *error);
    void (*free)(struct writer *writer);
};

/* Returns a writer into a folder.  The caller keeps the descriptor.  Nothing is written through a
 * link. */
struct writer *writer_of_folder(int folder);

/* Returns a writer of an archive.  Its bytes go to the sink, and depend only on the items and the
 * libraries. */
struct writer *writer_of_archive(struct pack_format format, unsigned threads, struct sink sink,
                                 struct error *error);

/* Returns a writer of a zip. writer_of_archive calls this. */
struct writer *writer_of_zip(unsigned threads, struct sink sink, struct error *error);

/* Returns a writer that discards everything, but refuses the names that the format's writer would.
 */
struct writer *writer_of_nothing(struct pack_format format);

/* Starts a file.  Write exactly the item's size to writer_sink, and then call writer_end.  The
 * item's name must last until then. */
bool writer_begin(struct writer *writer, const struct item *item, struct error *error);

/* Ends the current file. */
bool writer_end(struct writer *writer, struct error *error);

/* Returns the sink for the current file's bytes. */
struct sink writer_sink(struct writer *writer);

/* Adds a folder or a link. */
bool writer_add(struct writer *writer, const struct item *item, struct error *error);

/* Adds a file with all of a stream, and closes the stream.  The stream may be NULL after an error.
 */
bool writer_add_stream(struct writer *writer, const struct item *item, struct stream *stream,
                       struct error *error);

/* Completes what was written, unless the error is set, and frees the writer.  Accepts NULL. */
bool writer_close(struct writer *writer, struct error *error);

/* Whether the writer's format can store hard links. */
static inline bool writer_takes_hard_links(const struct writer *writer)
{
    return writer->format.layout == PACK_FOLDER || writer->format.layout == PACK_TAR;
}

#endif
