#include "base/tree.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The folder being walked, and through `parent` all those above it. */
struct level {
    int fd; /* closed while a subfolder is walked that can lead back to it */
    const struct stat *status;
    bool behind_link;
    const struct level *parent;
};

static bool walk_folder(const struct tree_walk *walk, char *path, struct level *level);

static int in_natural_order(const void *a, const void *b)
{
    return system_compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

static bool list_names(int folder, struct strings *names)
{
    int copy = openat(folder, ".", FILE_OPEN_FOLDER);
    DIR *stream = copy < 0 ? NULL : fdopendir(copy);
    if (!stream) {
        file_close(&copy);
        return false;
    }
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (!entry)
            break;
        bool is_child = strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
        if (is_child)
            strings_add(names, entry->d_name);
    }
    int cause = errno;
    closedir(stream);
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, in_natural_order);
    errno = cause;
    return cause == 0;
}

static bool is_above(const struct level *level, const struct stat *status)
{
    while (level && !file_same(level->status, status))
        level = level->parent;
    return level != NULL;
}

static bool is_above_root(int root, const struct stat *status)
{
    char path[PATH_MAX] = "..";
    struct stat here, below = {0};
    for (size_t length = 2; length + 4 < sizeof path && fstatat(root, path, &here, 0) == 0 &&
                            !file_same(&here, &below);
         length += 3) {
        if (file_same(&here, status))
            return true;
        below = here;
        stpcpy(path + length, "/..");
    }
    return false;
}

static void follow_link(int root, const struct level *level, struct tree_entry *entry)
{
    struct stat target;
    if (fstatat(level->fd, entry->name, &target, 0) != 0)
        return;
    entry->is_loop =
        S_ISDIR(target.st_mode) && (is_above(level, &target) || is_above_root(root, &target));
    if (entry->is_loop)
        return;
    entry->status = target;
    entry->behind_link = true;
}

/* Opens a folder, and makes sure that nobody has put another in its place. */
static int open_known(int folder, const char *name, const struct stat *known)
{
    struct stat status;
    int fd = openat(folder, name, FILE_OPEN_FOLDER);
    if (fd >= 0 && (fstat(fd, &status) != 0 || !file_same(&status, known))) {
        file_close(&fd);
        errno = ESTALE;
    }
    return fd;
}

static bool descend(const struct tree_walk *walk, char *path, struct level *level,
                    const struct tree_entry *entry)
{
    struct level below = {open_known(level->fd, entry->name, &entry->status), &entry->status,
                          entry->behind_link, level};
    if (below.fd < 0)
        return error_errno(walk->error, "%s: cannot list", path);
    if (!entry->is_link)
        file_close(&level->fd);
    bool ok = walk_folder(walk, path, &below);
    if (ok && level->fd < 0) {
        level->fd = open_known(below.fd, "..", level->status);
        if (level->fd < 0)
            ok = error_errno(walk->error, "%s: cannot go back to its parent folder", path);
    }
    file_close(&below.fd);
    return ok;
}

static bool walk_entry(const struct tree_walk *walk, char *path, struct level *level,
                       const char *name)
{
    struct tree_entry entry = {
        .folder = level->fd, .name = name, .path = path, .behind_link = level->behind_link};
    if (fstatat(level->fd, name, &entry.status, AT_SYMLINK_NOFOLLOW) != 0) {
        /* It was removed after its folder was listed. */
        return errno == ENOENT || error_errno(walk->error, "%s: cannot read", path);
    }
    entry.is_link = S_ISLNK(entry.status.st_mode);
    if (entry.is_link && walk->follow_links)
        follow_link(walk->root, level, &entry);

    enum tree_step step = walk->visit(walk, &entry);
    if (step != TREE_CONTINUE || !S_ISDIR(entry.status.st_mode))
        return step != TREE_FAIL;
    if (!descend(walk, path, level, &entry))
        return false;
    entry.folder = level->fd;
    if (walk->leave)
        walk->leave(walk, &entry);
    return true;
}

static bool walk_folder(const struct tree_walk *walk, char *path, struct level *level)
{
    size_t length = strlen(path), room = PATH_MAX - length;
    struct strings names = {0};
    bool ok = list_names(level->fd, &names);
    if (!ok)
        error_errno(walk->error, "%s: cannot list", length > 0 ? path : ".");
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        if ((size_t)snprintf(path + length, room, "%s%s", length > 0 ? "/" : "", name) < room)
            ok = walk_entry(walk, path, level, name);
        else
            ok = error_set(walk->error, "%.60s...: the path is too long", path);
    }
    strings_free(&names);
    path[length] = '\0';
    return ok;
}

bool tree_is_mount_point(const struct tree_entry *entry)
{
    struct stat outer;
    return S_ISDIR(entry->status.st_mode) && fstatat(entry->folder, ".", &outer, 0) == 0 &&
           outer.st_dev != entry->status.st_dev;
}

bool tree_walk(const struct tree_walk *walk)
{
    char path[PATH_MAX] = "";
    struct stat status;
    struct level root = {.fd = openat(walk->root, ".", FILE_OPEN_FOLDER), .status = &status};
    bool ok = root.fd >= 0 && fstat(root.fd, &status) == 0;
    ok = ok ? walk_folder(walk, path, &root) : error_errno(walk->error, "cannot list");
    file_close(&root.fd);
    return ok;
}

bool tree_is_work_folder(const char *name)
{
    size_t start = strlen(TREE_WORK_PREFIX);
    return strncmp(name, TREE_WORK_PREFIX, start) == 0 && strlen(name) == start + 16 &&
           strspn(name + start, "0123456789abcdef") == 16;
}
