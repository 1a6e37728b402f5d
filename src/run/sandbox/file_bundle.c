#include "run/sandbox/file_bundle.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "pipeline/read/naming/name.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum kind { KIND_FILE, KIND_FOLDER, KIND_LINK };

/* The name follows it, and then the bytes or a link's target. */
struct header {
    uint64_t size;
    uint32_t kind, name_length;
};

static bool add_header(struct sink file_bundle, enum kind kind, const char *name, uint64_t size,
                       struct error *error)
{
    struct header header = {size, kind, (uint32_t)strlen(name)};
    return sink_write(file_bundle, (const char *)&header, sizeof header, error) &&
           sink_put(file_bundle, name, error);
}

bool file_bundle_add(struct sink file_bundle, const char *name, struct blob blob,
                     struct error *error)
{
    return add_header(file_bundle, path_has_suffix(name, "/") ? KIND_FOLDER : KIND_FILE, name,
                      blob.length, error) &&
           stream_pour(blob_open(blob), file_bundle, error);
}

bool file_bundle_add_text(struct sink file_bundle, const char *name, const char *text, bool is_link,
                          struct error *error)
{
    return add_header(file_bundle, is_link ? KIND_LINK : KIND_FILE, name, strlen(text), error) &&
           sink_put(file_bundle, text, error);
}

struct packing {
    struct sink file_bundle;
    const char *name;
};

static enum tree_step pack(const struct tree_walk *walk, const struct tree_entry *entry)
{
    const struct packing *packing = walk->context;
    bool is_top = !strchr(entry->path, '/');
    if (strlen(entry->path) > NAME_LIMIT || tree_is_mount_point(entry) ||
        (is_top && strcmp(packing->name, ".") != 0 && strcmp(packing->name, entry->name) != 0))
        return TREE_PRUNE;
    bool ok = true;
    if (S_ISDIR(entry->status.st_mode)) {
        if (faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) != 0)
            return TREE_PRUNE;
        ok = add_header(packing->file_bundle, KIND_FOLDER, entry->path, 0, walk->error);
    } else if (S_ISLNK(entry->status.st_mode)) {
        char target[PATH_MAX] = "";
        if (readlinkat(entry->folder, entry->name, target, sizeof target - 1) > 0)
            ok = file_bundle_add_text(packing->file_bundle, entry->path, target, true, walk->error);
    } else if (S_ISREG(entry->status.st_mode)) {
        int fd = openat(entry->folder, entry->name, FILE_OPEN | O_NOFOLLOW);
        ok = fd < 0 ||
             file_bundle_add(packing->file_bundle, entry->path, blob_of_file(fd), walk->error);
        file_close(&fd);
    }
    return ok ? TREE_CONTINUE : TREE_FAIL;
}

bool file_bundle_add_tree(struct sink file_bundle, const char *name, struct error *error)
{
    return tree_walk(&(struct tree_walk){.root = AT_FDCWD,
                                         .visit = pack,
                                         .context = &(struct packing){file_bundle, name},
                                         .error = error});
}

struct item {
    enum kind kind;
    char name[NAME_BYTES];
    struct blob bytes;
};

/* Takes the next off the front.  Returns false at the end, and after an error. */
static bool take(struct blob *rest, struct item *item, struct error *error)
{
    struct header header;
    if (rest->length < sizeof header || !blob_read(*rest, 0, &header, sizeof header, error))
        return false;
    uint64_t start = sizeof header + header.name_length;
    if (header.name_length >= NAME_BYTES || start > rest->length ||
        header.size > rest->length - start)
        return error_set(error, "a program's files were damaged while they were copied");
    item->kind = (enum kind)header.kind;
    blob_head(blob_part(*rest, sizeof header, header.name_length), item->name, NAME_BYTES, error);
    item->bytes = blob_part(*rest, start, header.size);
    *rest = blob_part(*rest, start + header.size, rest->length - start - header.size);
    return !error_is_set(error);
}

bool file_bundle_find(struct blob file_bundle, const char *name, struct blob *file,
                      struct error *error)
{
    for (struct item item = {0}; take(&file_bundle, &item, error);) {
        if (item.kind == KIND_FILE && strcmp(item.name, name) == 0) {
            *file = item.bytes;
            return true;
        }
    }
    return false;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct indexed_file *)left)->name,
                  ((const struct indexed_file *)right)->name);
}

bool file_bundle_index_make(struct file_bundle_index *index, struct blob file_bundle,
                            struct error *error)
{
    for (struct item item = {0}; take(&file_bundle, &item, error);) {
        if (item.kind != KIND_FILE)
            continue;
        struct indexed_file file = {arena_copy(&index->names, item.name), item.bytes};
        vector_add(&index->files, &file, sizeof file);
    }
    vector_sort(&index->files, sizeof(struct indexed_file), by_name);
    return !error_is_set(error);
}

bool file_bundle_index_find(const struct file_bundle_index *index, const char *name,
                            struct blob *file)
{
    if (index->files.count == 0)
        return false;
    const struct indexed_file *found =
        bsearch(&(struct indexed_file){.name = name}, index->files.items, index->files.count,
                sizeof *found, by_name);
    if (found)
        *file = found->bytes;
    return found != NULL;
}

void file_bundle_index_free(struct file_bundle_index *index)
{
    vector_free(&index->files);
    arena_free(&index->names);
}

/* A name that the file system refuses, or that is taken, is skipped.  It is not an error. */
static bool is_bad_name(void)
{
    return errno == EEXIST || errno == ENOTDIR || errno == ENAMETOOLONG || errno == EISDIR;
}

static bool unpack(struct item *item, int folder, bool is_read_only, struct error *error)
{
    static const struct timespec never[2];
    char target[PATH_MAX];
    int fd = -1;
    bool ok = file_make_parents(folder, item->name);
    if (ok && item->kind == KIND_FOLDER)
        ok = mkdirat(folder, item->name, 0755) == 0;
    else if (ok && item->kind == KIND_LINK)
        ok = symlinkat(blob_head(item->bytes, target, sizeof target, error), folder, item->name) ==
             0;
    else if (ok)
        ok = (fd = openat(folder, item->name, FILE_CREATE, is_read_only ? 0555 : 0755)) >= 0 &&
             stream_pour(blob_open(item->bytes), sink_of_file(&fd), error) &&
             futimens(fd, never) == 0;
    ok = ok || (fd < 0 && is_bad_name()) || file_temporary_failed(error);
    file_close(&fd);
    return ok;
}

bool file_bundle_unpack(struct blob file_bundle, int folder, bool is_read_only, struct error *error)
{
    for (struct item item;
         take(&file_bundle, &item, error) && unpack(&item, folder, is_read_only, error);)
        continue;
    return !error_is_set(error) &&
           (!is_read_only || fchmod(folder, 0555) == 0 || file_temporary_failed(error));
}
