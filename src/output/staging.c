#include "output/staging.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/sha256.h"
#include "base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC, LOCK_ATTEMPTS = 100 };

/* A destination that is a link stands for its target. */
static bool locate(struct staging *staging, const char *destination, struct error *error)
{
    staging->path = realpath(destination, NULL);
    if (!staging->path && errno != ENOENT)
        return error_errno(error, "cannot be reached");
    char *path = staging->path = staging->path ? staging->path : strdup(destination);
    if (!path)
        return error_memory(error);
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';)
        path[--end] = '\0';
    if (!file_make_parents(AT_FDCWD, path))
        return error_errno(error, "cannot create %s", path);

    staging->name = path_base(path);
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    const char *folder = !slash ? "." : slash == path ? "/" : path;
    staging->parent = open(folder, FOLDER_FLAGS);
    if (staging->parent < 0)
        return error_errno(error, "cannot open %s", folder);

    /* A hash, because the name itself may already be as long as a name can be. */
    struct sha256 hash;
    char hex[DIGEST_HEX_BYTES];
    sha256_start(&hash);
    sha256_add(&hash, staging->name, strlen(staging->name));
    struct digest digest = sha256_finish(&hash);
    digest_hex(&digest, hex);
    snprintf(staging->work_name, sizeof staging->work_name, TREE_WORK_PREFIX "%.16s", hex);
    return true;
}

/* Fails with ENOENT if a run that was just ending took the folder or the lock file away. */
static bool try_lock(struct staging *staging)
{
    if (mkdirat(staging->parent, staging->work_name, 0777) != 0 && errno != EEXIST)
        return false;
    staging->work = openat(staging->parent, staging->work_name, FOLDER_FLAGS | O_NOFOLLOW);
    if (staging->work < 0)
        return false;
    staging->lock = openat(staging->work, "lock", O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    struct stat held, named;
    if (staging->lock < 0 || flock(staging->lock, LOCK_EX | LOCK_NB) != 0 ||
        fstat(staging->lock, &held) != 0 || fstatat(staging->work, "lock", &named, 0) != 0)
        return false;
    errno = ENOENT;
    return file_same(&held, &named);
}

static bool take_lock(struct staging *staging, struct error *error)
{
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (try_lock(staging))
            return true;
        file_close(&staging->lock);
        file_close(&staging->work);
        if (errno != ENOENT)
            break;
    }
    if (errno == EWOULDBLOCK)
        return error_set(error, "locked: another luckypipe run is writing to it");
    return error_errno(error, "cannot create a work folder beside it");
}

static bool exists(int folder, const char *name)
{
    struct stat status;
    return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 || errno != ENOENT;
}

/* old/ is renamed before it is removed, so that half of it is never put back. */
static bool clear(const struct staging *staging)
{
    int work = staging->work;
    if (exists(work, "old") && !exists(staging->parent, staging->name) &&
        renameat(work, "old", staging->parent, staging->name) != 0)
        return false;
    if (!tree_remove(work, "archive") || !tree_remove(work, "new"))
        return false;
    return !exists(work, "old") ||
           (renameat(work, "old", work, "new") == 0 && tree_remove(work, "new"));
}

bool staging_claim(struct staging *staging, const char *destination, struct error *error)
{
    *staging = (struct staging){.parent = -1, .work = -1, .lock = -1, .tree = -1};
    return locate(staging, destination, error) && take_lock(staging, error) &&
           (clear(staging) ||
            error_errno(error, "cannot clear %s, left by an earlier run", staging->work_name));
}

bool staging_begin(struct staging *staging, struct error *error)
{
    if (mkdirat(staging->work, "new", 0777) == 0)
        staging->tree = openat(staging->work, "new", FOLDER_FLAGS);
    return staging->tree >= 0 || error_errno(error, "cannot create a work folder beside it");
}

int staging_create_archive(const struct staging *staging, struct error *error)
{
    int archive = openat(staging->work, "archive", O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (archive < 0)
        error_errno(error, "cannot create");
    return archive;
}

/* NFS and others have no exchange.  If the second rename fails, clear() undoes the first. */
static bool replace_tree(const struct staging *staging)
{
    int work = staging->work, parent = staging->parent;
    if (renameat2(work, "new", parent, staging->name, RENAME_EXCHANGE) == 0)
        return true;
    return (errno == EINVAL || errno == ENOSYS || errno == EOPNOTSUPP) &&
           renameat(parent, staging->name, work, "old") == 0 &&
           renameat(work, "new", parent, staging->name) == 0;
}

bool staging_publish_tree(const struct staging *staging, struct error *error)
{
    struct stat earlier;
    bool replaces = fstatat(staging->parent, staging->name, &earlier, 0) == 0;
    /* Who may read the result stays as the user set it. */
    if (replaces)
        fchmod(staging->tree, (earlier.st_mode & ALLPERMS) | S_IRWXU);
    /* One flush of the file system costs far less than one for each file. */
    if (syncfs(staging->tree) != 0)
        return error_errno(error, "cannot write");
    if (!cancel_check(error))
        return false;
    return (replaces ? replace_tree(staging)
                     : renameat(staging->work, "new", staging->parent, staging->name) == 0) ||
           error_errno(error, "cannot put the result in place");
}

bool staging_publish_archive(const struct staging *staging, int archive, struct error *error)
{
    if (fsync(archive) != 0)
        return error_errno(error, "cannot write");
    return cancel_check(error) &&
           (renameat(staging->work, "archive", staging->parent, staging->name) == 0 ||
            error_errno(error, "cannot put the result in place"));
}

void staging_release(struct staging *staging)
{
    file_close(&staging->tree);
    if (staging->lock >= 0) {
        clear(staging);
        unlinkat(staging->work, "lock", 0);
        /* NFS keeps an unlinked file in its folder for as long as it is open. */
        file_close(&staging->lock);
    }
    /* Fails, as it should, while another run has its lock there. */
    if (staging->parent >= 0)
        unlinkat(staging->parent, staging->work_name, AT_REMOVEDIR);
    file_close(&staging->work);
    file_close(&staging->parent);
    free(staging->path);
    staging->path = NULL;
}
