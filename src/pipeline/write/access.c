#include "pipeline/write/access.h"

#include "base/file.h"
#include "base/system.h"
#include "base/tree.h"

#include <errno.h>
#include <unistd.h>

enum { MODE_BITS = 07777 };

/* Returns the mode that may be set: the rights of one group must not pass to another. */
static mode_t take_owner(int folder, const char *name, const struct stat *now,
                         const struct stat *wanted)
{
    mode_t mode = wanted->st_mode & MODE_BITS;
    if (now->st_uid == wanted->st_uid && now->st_gid == wanted->st_gid)
        return mode;
    const uid_t owners[] = {wanted->st_uid, (uid_t)-1};
    for (size_t i = 0; i < 2; i++) {
        int status = name ? fchownat(folder, name, owners[i], wanted->st_gid, AT_SYMLINK_NOFOLLOW)
                          : fchown(folder, owners[i], wanted->st_gid);
        if (status == 0)
            return mode;
    }
    if (now->st_gid == wanted->st_gid)
        return mode;
    mode_t as_others = (mode & S_IRWXO) << 3;
    return (mode & (mode_t)~S_IRWXG) | (mode & as_others);
}

/* FAT and the like have one mode for all files, and refuse to change it. */
static bool mode_is_fixed(void)
{
    return errno == EPERM || errno == ENOSYS || errno == EOPNOTSUPP;
}

bool access_copy(int earlier, int to, mode_t extra)
{
    struct stat now, wanted;
    if (fstat(earlier, &wanted) != 0 || fstat(to, &now) != 0)
        return false;
    mode_t mode = take_owner(to, NULL, &now, &wanted) | extra;
    /* With a list, the group's bits are only its mask. */
    if (!system_copy_acl(earlier, to))
        mode &= (mode_t)~S_IRWXG;
    return fchmod(to, mode) == 0 || mode_is_fixed();
}

/* Follows the walk of the new tree through the earlier one. */
struct copying {
    int earlier;        /* the deepest folder on the walk's path that the earlier tree has */
    size_t levels_past; /* how far the walk is below that */
    struct stat root;
};

static bool copy_entry(const struct copying *copying, const struct tree_entry *entry)
{
    struct stat wanted;
    bool is_matched = copying->levels_past == 0 &&
                      fstatat(copying->earlier, entry->name, &wanted, AT_SYMLINK_NOFOLLOW) == 0 &&
                      (wanted.st_mode & S_IFMT) == (entry->status.st_mode & S_IFMT);
    if (!is_matched) {
        take_owner(entry->folder, entry->name, &entry->status, &copying->root);
        return true;
    }
    mode_t mode = take_owner(entry->folder, entry->name, &entry->status, &wanted);
    if (mode == (entry->status.st_mode & MODE_BITS))
        return true;
    return fchmodat(entry->folder, entry->name, mode, 0) == 0 || mode_is_fixed();
}

static void move_to(struct copying *copying, int folder)
{
    close(copying->earlier);
    copying->earlier = folder;
}

static enum tree_step visit(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct copying *copying = walk->context;
    if (!S_ISDIR(entry->status.st_mode)) {
        if (!copy_entry(copying, entry))
            error_errno(walk->error, "cannot set the mode of %s", entry->path);
        return error_is_set(walk->error) ? TREE_FAIL : TREE_CONTINUE;
    }
    int below = -1;
    if (copying->levels_past == 0)
        below = openat(copying->earlier, entry->name, FILE_OPEN_FOLDER | O_NOFOLLOW);
    if (below >= 0)
        move_to(copying, below);
    else
        copying->levels_past++;
    return TREE_CONTINUE;
}

/* A folder's turn comes after its content's, since it may become read-only. */
static void leave(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct copying *copying = walk->context;
    if (copying->levels_past > 0)
        copying->levels_past--;
    else
        move_to(copying, openat(copying->earlier, "..", FILE_OPEN_FOLDER));
    if (copying->earlier < 0 || !copy_entry(copying, entry))
        error_errno(walk->error, "cannot set the mode of %s", entry->path);
}

bool access_copy_tree(int earlier, int to, struct error *error)
{
    struct copying copying = {.earlier = openat(earlier, ".", FILE_OPEN_FOLDER)};
    if (copying.earlier < 0 || fstat(earlier, &copying.root) != 0)
        error_errno(error, "cannot open");
    else
        tree_walk(&(struct tree_walk){
            .root = to, .visit = visit, .leave = leave, .context = &copying, .error = error});
    file_close(&copying.earlier);
    return !error_is_set(error);
}
