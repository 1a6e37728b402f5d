#include "pipeline/write/result.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/utf8.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/write/earlier.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool cannot_write(const struct result *result, struct error *error)
{
    return error_errno(error, "%s: cannot write", result->path);
}

static bool is_packed(const struct result *result)
{
    return result->format.layout != PACK_FOLDER;
}

static bool is_replaceable(const struct result *result, struct error *error)
{
    const struct staging *staging = &result->staging;
    if (is_packed(result))
        return earlier_archive_is_replaceable(staging->parent, staging->name, result->force, error);
    if (result->has_pages)
        return earlier_tree_has_only_pages(staging->parent, staging->name, error);
    return (result->is_stamped ? earlier_tree_is_replaceable
                               : earlier_tree_is_empty)(staging->parent, staging->name, error);
}

bool result_claim(struct result *result, struct error *error)
{
    result->archive = -1;
    result->is_claimed = result->path != NULL;
    return !result->path || staging_claim(&result->staging, result->path, error) ||
           error_locate(error, result->path);
}

static bool begin(struct result *result, struct error *error)
{
    struct staging *staging = &result->staging;
    if (!is_replaceable(result, error))
        return false;
    if (is_packed(result) && (result->archive = staging_create_archive(staging, error)) < 0)
        return false;
    if (!result->is_stamped)
        return is_packed(result) || staging_begin(staging, error);
    if (!staging_begin(staging, error))
        return false;
    long longest = fpathconf(staging->tree, _PC_NAME_MAX);
    result->longest_component = longest > 0 ? (size_t)longest : NAME_MAX;
    result->manifest = file_stream(openat(staging->tree, MANIFEST_NAME, FILE_CREATE, 0666), "w");
    return result->manifest || error_errno(error, "cannot write %s", MANIFEST_NAME);
}

bool result_begin(struct result *result, struct error *error)
{
    return !result->path || begin(result, error) || error_locate(error, result->path);
}

const char *result_refuses_name(const struct result *result, const char *name)
{
    if (is_packed(result) && name_escapes_on_windows(name))
        return "unsafe name: unpacked on Windows, it would lie outside the chosen folder";
    if (result->format.layout == PACK_7Z && !utf8_valid(name))
        return "the name is not Unicode, which a 7z needs";
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (length > result->longest_component)
            return "the name is too long for the destination's file system";
    }
    return NULL;
}

bool result_create(const struct result *result, const char *name, int *file, struct error *error)
{
    assert(!name_is_unsafe(name) && strlen(name) < NAME_BYTES);
    int tree = result->staging.tree;
    char path[NAME_BYTES]; /* on failure, cut after the part that could not be made */
    stpcpy(path, name);
    *file = openat(tree, path, FILE_CREATE, 0666);
    if (*file < 0 && (errno == ENOENT || errno == ENOTDIR) && file_make_parents(tree, path))
        *file = openat(tree, path, FILE_CREATE, 0666);
    return *file >= 0 || error_errno(error, "%s: cannot create %s", result->path, path);
}

bool result_write(const struct result *result, int file, const char *bytes, size_t length,
                  struct error *error)
{
    return file < 0 || file_write(file, bytes, length) || cannot_write(result, error);
}

bool result_close(const struct result *result, int *file, struct error *error)
{
    /* NFS reports a full disk as late as this. */
    bool ok = *file < 0 || close(*file) == 0;
    *file = -1;
    return ok || cannot_write(result, error);
}

static bool write_copy(void *file, const char *bytes, size_t length)
{
    return file_write(*(const int *)file, bytes, length);
}

bool result_copy(const struct result *result, const char *from, const char *to, struct error *error)
{
    int file;
    if (!cancel_check(error) || !result_create(result, to, &file, error))
        return false;
    if (!file_read_all(result->staging.tree, from, write_copy, &file))
        cannot_write(result, error);
    return result_close(result, &file, error) && !error_is_set(error);
}

void result_remove(const struct result *result, const char *name)
{
    char path[NAME_BYTES];
    stpcpy(path, name);
    bool removed = unlinkat(result->staging.tree, path, 0) == 0;
    for (char *slash; removed && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        removed = unlinkat(result->staging.tree, path, AT_REMOVEDIR) == 0;
    }
}

static bool write_archive(void *context, const char *bytes, size_t length, struct error *error)
{
    struct result *result = context;
    return sink_write(sink_of_file(&result->archive), bytes, length, error) ||
           (!result->is_stamped && error_locate(error, result->path));
}

bool result_open_writer(struct result *result, struct error *error)
{
    if (!result->path)
        result->writer = writer_of_nothing(result->format);
    else if (is_packed(result))
        result->writer = writer_of_archive(result->format, result->threads,
                                           (struct sink){write_archive, result}, error);
    else
        result->writer = writer_of_folder(result->staging.tree);
    return result->writer != NULL;
}

bool result_copy_archive(struct result *result, struct stream *stream, struct error *error)
{
    assert(result->archive >= 0);
    return stream_pour(stream, (struct sink){write_archive, result}, error);
}

bool result_close_writer(struct result *result, struct error *error)
{
    struct writer *writer = result->writer;
    result->writer = NULL;
    return writer_close(writer, error);
}

static bool pack_file(void *context, const char *name, const struct digest *digest,
                      struct error *error)
{
    (void)digest;
    const struct result *result = context;
    struct stat status;
    if (fstatat(result->staging.tree, name, &status, 0) != 0)
        return error_errno(error, "cannot read %s back", name);
    return writer_add_stream(result->writer,
                             &(struct item){.name = name, .size = (uint64_t)status.st_size},
                             stream_of_path(result->staging.tree, name, NULL, error), error);
}

/* A tar header needs its member's size first, so a stamped archive is packed from finished files;
 * the same files then give the same bytes on every run. */
static bool complete_stamped(struct result *result, struct stamp *stamp, struct error *error)
{
    const struct staging *staging = &result->staging;
    FILE *out = result->manifest;
    result->manifest = NULL;
    if (!file_stream_close(out))
        return error_errno(error, "cannot write %s", MANIFEST_NAME);
    if (is_packed(result)) {
        if (result_open_writer(result, error) &&
            manifest_read(staging->tree, pack_file, result, error))
            pack_file(result, MANIFEST_NAME, NULL, error);
        return result_close_writer(result, error);
    }
    struct digest manifest;
    if (!sha256_of_file(staging->tree, MANIFEST_NAME, &manifest))
        return error_errno(error, "cannot read %s back", MANIFEST_NAME);
    digest_hex(&manifest, stamp->manifest);
    if (!stamp_write(staging->tree, stamp, error) || !staging_copy_access(staging, error))
        return false;
    /* No file may be newer than the stamp.  If this fails, the result is merely never skipped. */
    utimensat(staging->tree, STAMP_NAME, NULL, 0);
    return true;
}

/* The destination is checked once more: someone may have saved a file there meanwhile. */
bool result_publish(struct result *result, struct stamp *stamp, struct error *error)
{
    assert(!result->writer);
    if (!result->path)
        return true;
    bool ok = (!result->is_stamped || complete_stamped(result, stamp, error)) &&
              is_replaceable(result, error) &&
              (is_packed(result) ? staging_publish_archive(&result->staging, result->archive, error)
                                 : staging_publish_tree(&result->staging, error));
    return ok || error_locate(error, result->path);
}

void result_release(struct result *result)
{
    if (result->writer)
        result_close_writer(result, &(struct error){.text = "abandoned"});
    if (!result->is_claimed)
        return;
    if (result->manifest)
        fclose(result->manifest);
    file_close(&result->archive);
    staging_release(&result->staging);
}
