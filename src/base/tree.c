#include "base/tree.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct ancestor {
    const struct stat *status;
    const struct ancestor *parent;
};

static bool walk_folder(const struct tree_walk *walk, char *path, const struct ancestor *folder);

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool is_ancestor(const struct ancestor *folder, const struct stat *status)
{
    while (folder && !file_same(folder->status, status))
        folder = folder->parent;
    return folder != NULL;
}

static bool walk_entry(const struct tree_walk *walk, char *path, const struct ancestor *folder)
{
    struct stat status, target;
    if (fstatat(walk->root, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return error_errno(walk->error, "%s: cannot read", path);
    if (walk->follow_links && S_ISLNK(status.st_mode) &&
        fstatat(walk->root, path, &target, 0) == 0 && !is_ancestor(folder, &target))
        status = target;

    enum tree_step step = walk->visit(walk, path, &status);
    if (step != TREE_CONTINUE || !S_ISDIR(status.st_mode))
        return step != TREE_FAIL;
    if (!walk_folder(walk, path, &(struct ancestor){&status, folder}))
        return false;
    if (walk->leave)
        walk->leave(walk, path);
    return true;
}

static bool walk_folder(const struct tree_walk *walk, char *path, const struct ancestor *folder)
{
    size_t length = strlen(path);
    const char *name = length > 0 ? path : ".";
    struct dirent **entries;
    int count = scandirat(walk->root, name, &entries, is_child, versionsort);
    if (count < 0)
        return error_errno(walk->error, "%s: cannot list", name);

    bool ok = true;
    for (int i = 0; i < count; i++) {
        size_t room = PATH_MAX - length;
        if (ok && (size_t)snprintf(path + length, room, "%s%s", length > 0 ? "/" : "",
                                   entries[i]->d_name) >= room)
            ok = error_set(walk->error, "%.60s...: the path is too long", path);
        ok = ok && walk_entry(walk, path, folder);
        free(entries[i]);
    }
    free(entries);
    path[length] = '\0';
    return ok;
}

bool tree_walk(const struct tree_walk *walk)
{
    char path[PATH_MAX] = "";
    struct stat status;
    if (fstat(walk->root, &status) != 0)
        return error_errno(walk->error, "cannot read");
    return walk_folder(walk, path, &(struct ancestor){&status, NULL});
}

static enum tree_step remove_file(const struct tree_walk *walk, const char *path,
                                  const struct stat *status)
{
    if (!S_ISDIR(status->st_mode))
        unlinkat(walk->root, path, 0);
    return TREE_CONTINUE;
}

static void remove_folder(const struct tree_walk *walk, const char *folder)
{
    unlinkat(walk->root, folder, AT_REMOVEDIR);
}

bool tree_remove(int parent, const char *name)
{
    int root = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (root < 0)
        return errno == ENOENT || unlinkat(parent, name, 0) == 0;
    /* Whatever goes wrong below shows in the final rmdir. */
    struct error ignored = {""};
    tree_walk(&(struct tree_walk){
        .root = root, .visit = remove_file, .leave = remove_folder, .error = &ignored});
    close(root);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}
