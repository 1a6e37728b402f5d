#include "publish/result.h"

#include "base/file.h"
#include "publish/earlier.h"
#include "publish/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum { CREATE_FLAGS = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC };

static bool located(const struct result *result, bool ok, struct error *error)
{
    return ok || error_locate(error, result->path);
}

static bool is_replaceable(const struct result *result, struct error *error)
{
    const struct staging *staging = &result->staging;
    return result->packed ? earlier_archive_is_replaceable(staging->parent, staging->name,
                                                           result->force, error)
                          : earlier_tree_is_replaceable(staging->parent, staging->name, error);
}

bool result_claim(struct result *result, struct error *error)
{
    return located(result, staging_claim(&result->staging, result->path, error), error);
}

bool result_is_current(const struct result *result, const struct stamp *stamp)
{
    return earlier_is_current(result->staging.parent, result->staging.name, stamp);
}

bool result_begin(struct result *result, struct error *error)
{
    return located(result, is_replaceable(result, error) && staging_begin(&result->staging, error),
                   error);
}

/* On failure, the name is cut after the part that could not be made. */
static bool create_file(const struct result *result, struct member *member, char *name, int *file,
                        struct error *error)
{
    int tree = result->staging.tree;
    *file = openat(tree, name, CREATE_FLAGS, 0666);
    if (*file < 0 && (errno == ENOENT || errno == ENOTDIR) && file_make_parents(tree, name))
        *file = openat(tree, name, CREATE_FLAGS, 0666);
    if (*file >= 0)
        return true;
    if (errno == ENAMETOOLONG)
        return member_fail(member, FAULT_BAD_NAME, 0,
                           "the name is too long for the destination's file system", error);
    return error_errno(error, "%s: cannot create %s", result->path, name);
}

bool result_create(const struct result *result, struct member *member, struct result_files *files,
                   struct error *error)
{
    char name[NAME_BYTES];
    *files = (struct result_files){-1, -1};
    layout_written_answer(member->name, name);
    if (!create_file(result, member, name, &files->answer, error))
        return false;
    stpcpy(name, member->name);
    return !result->with_inputs || create_file(result, member, name, &files->input, error);
}

bool result_write(const struct result *result, int file, const char *bytes, size_t length,
                  struct error *error)
{
    return file < 0 || file_write(file, bytes, length) ||
           error_errno(error, "%s: cannot write", result->path);
}

bool result_close(const struct result *result, struct result_files *files, struct error *error)
{
    /* NFS reports a full disk as late as this. */
    bool ok = files->input < 0 || close(files->input) == 0;
    ok = (files->answer < 0 || close(files->answer) == 0) && ok;
    *files = (struct result_files){-1, -1};
    return ok || error_errno(error, "%s: cannot write", result->path);
}

static bool copy_file(const struct result *result, const char *name, int to, struct error *error)
{
    if (to < 0)
        return true;
    int from = openat(result->staging.tree, name, O_RDONLY | O_CLOEXEC);
    ssize_t copied = from < 0 ? -1 : 1;
    while (copied > 0)
        copied = sendfile(to, from, NULL, 1 << 30);
    file_close(&from);
    return copied == 0 || error_errno(error, "%s: cannot write", result->path);
}

static bool copy_test(const struct result *result, const struct member *origin, struct member *link,
                      struct error *error)
{
    char answer[NAME_BYTES];
    layout_written_answer(origin->name, answer);
    struct result_files files;
    bool ok = result_create(result, link, &files, error) &&
              copy_file(result, answer, files.answer, error) &&
              copy_file(result, origin->name, files.input, error);
    return result_close(result, &files, error) && ok;
}

/* Removes a file, and the folders that this leaves empty. */
static void remove_file(int tree, char *name)
{
    unlinkat(tree, name, 0);
    for (char *slash; (slash = strrchr(name, '/'));) {
        *slash = '\0';
        unlinkat(tree, name, AT_REMOVEDIR);
    }
}

bool result_settle(const struct result *result, const struct catalog *catalog, struct error *error)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        /* Only these have files.  Any other name may be unsafe, or belong to another test. */
        bool is_copy = !member->wanted && !member->fault;
        if (member->role != ROLE_INPUT || !(member->wanted || is_copy))
            continue;
        if (is_copy && !copy_test(result, catalog_origin(catalog, member), member, error))
            return false;
        if (member->fault) {
            char name[NAME_BYTES];
            layout_written_answer(member->name, name);
            remove_file(result->staging.tree, name);
            stpcpy(name, member->name);
            remove_file(result->staging.tree, name);
        }
    }
    return true;
}

static bool write_manifest(int tree, const struct catalog *catalog, struct error *error)
{
    FILE *out = file_stream(openat(tree, MANIFEST_NAME, CREATE_FLAGS, 0666), "w");
    if (out)
        manifest_write(out, catalog);
    return (out && file_stream_close(out)) || error_errno(error, "cannot write %s", MANIFEST_NAME);
}

static bool publish_archive(const struct result *result, struct error *error)
{
    int archive = staging_create_archive(&result->staging, error);
    bool ok = archive >= 0 && pack_tree(result->staging.tree, result->packed, archive, error) &&
              is_replaceable(result, error) &&
              staging_publish_archive(&result->staging, archive, error);
    file_close(&archive);
    return ok;
}

/* The destination is judged once more: someone may have saved a file there meanwhile. */
bool result_publish(const struct result *result, const struct catalog *catalog,
                    const struct stamp *stamp, struct error *error)
{
    const struct staging *staging = &result->staging;
    bool ok =
        write_manifest(staging->tree, catalog, error) &&
        (result->packed
             ? publish_archive(result, error)
             : stamp_write(staging->tree, stamp, error) && staging_copy_access(staging, error) &&
                   is_replaceable(result, error) && staging_publish_tree(staging, error));
    return located(result, ok, error);
}

void result_release(struct result *result)
{
    staging_release(&result->staging);
}
