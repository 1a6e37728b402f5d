/* A writer into a folder.  Soft links are made last, so that no other item can be written through
 * one; and folders get their modes last, as those may forbid writing. */
#include "base/buffer.h"
#include "base/file.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/write/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct folder_writer {
    struct writer writer;
    int folder;
    int file;                     /* -1 between files */
    struct attributes attributes; /* of that file */
    struct vector deferred;       /* of items */
    struct arena names;
};

static bool cannot_create(const char *name, struct error *error)
{
    if (errno == EEXIST)
        return error_set(error,
                         "cannot create %s: a folder cannot hold two files of one name; "
                         "write an archive",
                         name);
    return error_errno(error, "cannot create %s", name);
}

/* With a final slash, the folder itself is made too. */
static bool make_parents(const struct folder_writer *self, const char *name, const char *end,
                         struct error *error)
{
    char path[NAME_BYTES];
    stpcpy(stpcpy(path, name), end);
    return file_make_parents(self->folder, path) || cannot_create(path, error);
}

static void defer(struct folder_writer *self, struct item item)
{
    item.name = arena_copy(&self->names, item.name);
    item.target = arena_copy(&self->names, item.kind == ITEM_SOFT_LINK ? item.target : "");
    vector_add(&self->deferred, &item, sizeof item);
}

static bool create_file(struct folder_writer *self, const struct item *item, struct error *error)
{
    self->attributes = item->attributes;
    self->file =
        openat(self->folder, item->name, FILE_CREATE, item->attributes.has_mode ? 0600 : 0666);
    if (self->file < 0)
        return cannot_create(item->name, error);
    /* The copy has another owner, whose rights a set-user-ID bit would hand out. */
    if (item->attributes.has_mode)
        fchmod(self->file, item->attributes.mode & 01777);
    return true;
}

static bool begin(struct writer *writer, const struct item *item, struct error *error)
{
    struct folder_writer *self = (struct folder_writer *)writer;
    if (!make_parents(self, item->name, item->kind == ITEM_FOLDER ? "/" : "", error))
        return false;
    if (item->kind == ITEM_FILE)
        return create_file(self, item, error);
    if (item->kind != ITEM_HARD_LINK) {
        defer(self, *item);
        return true;
    }
    return linkat(self->folder, item->target, self->folder, item->name, 0) == 0 ||
           cannot_create(item->name, error);
}

static bool write_bytes(struct writer *writer, const char *bytes, size_t length,
                        struct error *error)
{
    return file_write(((struct folder_writer *)writer)->file, bytes, length) ||
           error_errno(error, "cannot write %s", writer->name);
}

static void set_time(const struct folder_writer *self, const char *name,
                     const struct attributes *attributes)
{
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = (time_t)attributes->time}};
    if (attributes->has_time)
        utimensat(self->folder, name, times, AT_SYMLINK_NOFOLLOW);
}

static bool end(struct writer *writer, struct error *error)
{
    struct folder_writer *self = (struct folder_writer *)writer;
    if (self->file < 0)
        return true;
    /* NFS reports a full disk as late as this. */
    bool ok = close(self->file) == 0 || error_errno(error, "cannot write %s", writer->name);
    self->file = -1;
    set_time(self, writer->name, &self->attributes);
    return ok;
}

/* What lies in a folder comes before it. */
static int deepest_first(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return strcmp(b->name, a->name);
}

static bool finish(struct writer *writer, struct error *error)
{
    struct folder_writer *self = (struct folder_writer *)writer;
    struct item *items = self->deferred.items;
    if (self->deferred.count > 0)
        qsort(items, self->deferred.count, sizeof *items, deepest_first);
    for (size_t i = 0; i < self->deferred.count; i++) {
        const struct item *item = &items[i];
        if (item->kind == ITEM_SOFT_LINK && symlinkat(item->target, self->folder, item->name) != 0)
            return cannot_create(item->name, error);
        set_time(self, item->name, &item->attributes);
        if (item->kind == ITEM_FOLDER && item->attributes.has_mode)
            fchmodat(self->folder, item->name, item->attributes.mode, 0);
    }
    return true;
}

static void free_writer(struct writer *writer)
{
    struct folder_writer *self = (struct folder_writer *)writer;
    file_close(&self->file);
    vector_free(&self->deferred);
    arena_free(&self->names);
}

struct writer *writer_of_folder(int folder)
{
    static const struct writer_type type = {begin, write_bytes, end, finish, free_writer};
    struct folder_writer *self = xmalloc(sizeof *self);
    *self = (struct folder_writer){.writer.type = &type, .folder = folder, .file = -1};
    return &self->writer;
}
