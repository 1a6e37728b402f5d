#include "pipeline/write/staging.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "base/path.h"
#include "base/remove.h"
#include "base/sha256.h"
#include "base/system.h"
#include "base/tree.h"
#include "pipeline/write/access.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The lock guards the list of the work folders that this process holds. */
static pthread_mutex_t claimed_lock = PTHREAD_MUTEX_INITIALIZER;
static struct staging *claimed;

/* A hash, because the name itself may already be as long as a name can be. */
void staging_work_name(const char *name, char work_name[STAGING_NAME_BYTES])
{
    char hex[DIGEST_HEX_BYTES];
    struct digest digest = sha256_of(name, strlen(name));
    digest_hex(&digest, hex);
    snprintf(work_name, STAGING_NAME_BYTES, TREE_WORK_PREFIX "%.16s", hex);
}

/* A destination that is a link stands for its target. */
static bool locate(struct staging *staging, const char *destination, struct error *error)
{
    char *path = staging->folder;
    if (!path_resolve(destination, path))
        return error_errno(error, "cannot be reached");
    stpcpy(staging->name, path_base(path));
    staging_work_name(staging->name, staging->work_name);
    if (!file_make_parents(AT_FDCWD, path))
        return error_errno(error, "cannot create %s", path);
    path_go_up(path);
    staging->parent = open(path, FILE_OPEN_FOLDER);
    return staging->parent >= 0 || error_errno(error, "cannot open %s", path);
}

static bool exists(int folder, const char *name)
{
    struct stat status;
    return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 || errno != ENOENT;
}

static bool has_earlier(const struct staging *staging)
{
    return exists(staging->parent, staging->name);
}

/* old/ is renamed before it is removed, so that half of it is never put back. */
static bool clear(const struct staging *staging)
{
    int work = staging->lock.folder;
    if (exists(work, "old") && !has_earlier(staging) &&
        renameat(work, "old", staging->parent, staging->name) != 0)
        return false;
    if (!remove_tree(work, "archive") || !remove_tree(work, "new"))
        return false;
    if (!exists(work, "old"))
        return true;
    return renameat(work, "old", work, "new") == 0 && remove_tree(work, "new");
}

bool staging_claim(struct staging *staging, const char *destination, struct error *error)
{
    staging->parent = staging->tree = -1;
    staging->lock = (struct lock){-1, -1};
    if (!locate(staging, destination, error) ||
        !lock_take(&staging->lock, staging->parent, staging->work_name, staging->folder, error))
        return false;
    pthread_mutex_lock(&claimed_lock);
    staging->next_claimed = claimed;
    claimed = staging;
    pthread_mutex_unlock(&claimed_lock);

    if (!clear(staging))
        return error_errno(
            error, "an earlier run left %s/%s, and this user cannot remove it; remove it by hand",
            staging->folder, staging->work_name);
    return true;
}

bool staging_begin(struct staging *staging, struct error *error)
{
    if (mkdirat(staging->lock.folder, "new", has_earlier(staging) ? 0700 : 0777) == 0)
        staging->tree = openat(staging->lock.folder, "new", FILE_OPEN_FOLDER);
    return staging->tree >= 0 || error_errno(error, "cannot create a work folder beside it");
}

void staging_path(const struct staging *staging, bool is_archive, char path[2 * PATH_MAX])
{
    snprintf(path, (size_t)2 * PATH_MAX, "%s/%s/%s", staging->folder, staging->work_name,
             is_archive ? "archive" : "new");
}

int staging_create_archive(const struct staging *staging, struct error *error)
{
    int archive =
        openat(staging->lock.folder, "archive", FILE_CREATE, has_earlier(staging) ? 0600 : 0666);
    if (archive < 0)
        error_errno(error, "cannot create");
    return archive;
}

/* Sets *earlier to -1 if there is nothing to replace. */
static bool open_earlier(const struct staging *staging, int *earlier, struct error *error)
{
    *earlier = openat(staging->parent, staging->name, FILE_OPEN | O_NOFOLLOW);
    return *earlier >= 0 || errno == ENOENT || error_errno(error, "cannot open");
}

bool staging_copy_access(const struct staging *staging, struct error *error)
{
    int earlier;
    bool ok = open_earlier(staging, &earlier, error);
    if (earlier >= 0)
        ok = access_copy_tree(earlier, staging->tree, error);
    file_close(&earlier);
    return ok;
}

static bool cannot_publish(struct error *error)
{
    if (errno == EXDEV || errno == EBUSY)
        return error_set(
            error,
            "cannot be replaced in one step, because it is a mount point or part of a container's "
            "image (overlayfs); remove it first, or write to a folder inside it");
    return error_errno(error, "cannot put the result in place");
}

/* NFS and others have no exchange.  If the second rename fails, clear() undoes the first. */
static bool swap_trees(const struct staging *staging)
{
    int work = staging->lock.folder, parent = staging->parent;
    if (system_exchange(work, "new", parent, staging->name))
        return true;
    if (errno != EINVAL && errno != ENOSYS && errno != EOPNOTSUPP && errno != EXDEV)
        return false;
    return renameat(parent, staging->name, work, "old") == 0 &&
           renameat(work, "new", parent, staging->name) == 0;
}

/* A folder can move to another parent only while it is writable, so both are for that moment. */
static bool replace_tree(const struct staging *staging, int earlier, struct error *error)
{
    struct stat before, after;
    if (fstat(earlier, &before) != 0 || !access_copy(earlier, staging->tree, S_IRWXU) ||
        fstat(staging->tree, &after) != 0)
        return error_errno(error, "cannot set its mode");
    mode_t withheld = S_IRWXU & ~before.st_mode;
    if (withheld)
        fchmod(earlier, before.st_mode | withheld);
    bool ok = swap_trees(staging) || cannot_publish(error);
    if (withheld && ok)
        fchmod(staging->tree, after.st_mode & ~withheld);
    else if (withheld && has_earlier(staging))
        fchmod(earlier, before.st_mode);
    return ok;
}

bool staging_publish_tree(const struct staging *staging, struct error *error)
{
    /* One flush of the file system costs far less than one for each file. */
    if (!system_flush_file_system(staging->tree))
        return error_errno(error, "cannot write");
    int earlier;
    if (!cancel_check(error) || !open_earlier(staging, &earlier, error))
        return false;
    if (earlier < 0)
        return renameat(staging->lock.folder, "new", staging->parent, staging->name) == 0 ||
               cannot_publish(error);
    bool ok = replace_tree(staging, earlier, error);
    close(earlier);
    return ok;
}

bool staging_publish_archive(const struct staging *staging, int archive, struct error *error)
{
    /* One that this user may not read has left the new one private. */
    int earlier = openat(staging->parent, staging->name, FILE_OPEN | O_NOFOLLOW);
    bool has_mode = earlier < 0 || access_copy(earlier, archive, 0);
    file_close(&earlier);
    if (!has_mode)
        return error_errno(error, "cannot set its mode");
    if (fsync(archive) != 0)
        return error_errno(error, "cannot write");
    if (!cancel_check(error))
        return false;
    return renameat(staging->lock.folder, "archive", staging->parent, staging->name) == 0 ||
           cannot_publish(error);
}

void staging_release(struct staging *staging)
{
    file_close(&staging->tree);
    if (staging->lock.file >= 0)
        clear(staging);

    pthread_mutex_lock(&claimed_lock);
    for (struct staging **link = &claimed; *link; link = &(*link)->next_claimed) {
        if (*link == staging) {
            *link = staging->next_claimed;
            break;
        }
    }
    if (staging->parent >= 0)
        lock_release(&staging->lock, staging->parent, staging->work_name);
    file_close(&staging->parent);
    pthread_mutex_unlock(&claimed_lock);
}

/* Each work folder is described by two arguments: its three descriptors, and the destination's
 * name. */
void staging_abandon_all(void)
{
    enum { MOST_FOLDERS = 128 };
    static char descriptors[MOST_FOLDERS][40];
    static char *arguments[2 * MOST_FOLDERS + 2] = {STAGING_CLEANER_NAME};

    /* The lock is never given back, so no other thread closes these descriptors. */
    pthread_mutex_lock(&claimed_lock);
    size_t count = 0;
    for (struct staging *staging = claimed; staging && count < MOST_FOLDERS;
         staging = staging->next_claimed) {
        const int kept[] = {staging->parent, staging->lock.folder, staging->lock.file};
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            fcntl(kept[i], F_SETFD, 0);
        snprintf(descriptors[count], sizeof descriptors[count], "%d %d %d", kept[0], kept[1],
                 kept[2]);
        arguments[2 * count + 1] = descriptors[count];
        arguments[2 * count + 2] = staging->name;
        count++;
    }
    if (count > 0)
        execv("/proc/self/exe", arguments);
}

void staging_clean_up(char *const *arguments)
{
    for (; arguments[0] && arguments[1]; arguments += 2) {
        struct staging staging = {.tree = -1};
        char *rest = arguments[0];
        staging.parent = (int)strtol(rest, &rest, 10);
        staging.lock.folder = (int)strtol(rest, &rest, 10);
        staging.lock.file = (int)strtol(rest, &rest, 10);
        snprintf(staging.name, sizeof staging.name, "%s", arguments[1]);
        staging_work_name(staging.name, staging.work_name);
        staging_release(&staging);
    }
}
