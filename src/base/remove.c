/* The tree is flattened as it goes: a folder's subfolders are moved up into the root, to be emptied
 * in their turn.  Any depth thus takes two descriptors, and the same time for each entry. */
#include "base/remove.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

struct removal {
    int root;
    unsigned long moved; /* names the next folder that is moved up */
    bool made_progress;
};

static DIR *open_writable(int parent, const char *name, const struct stat *status)
{
    if ((status->st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    int fd = openat(parent, name, FILE_OPEN_FOLDER | O_NOFOLLOW);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder)
        file_close(&fd);
    return folder;
}

/* Unlinks files up to the next subfolder, and returns its name; NULL at the end. */
static const char *unlink_files(struct removal *removal, DIR *folder, struct stat *status)
{
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        if (unlinkat(dirfd(folder), name, 0) == 0)
            removal->made_progress = true;
        else if (fstatat(dirfd(folder), name, status, AT_SYMLINK_NOFOLLOW) == 0 &&
                 S_ISDIR(status->st_mode))
            return name;
    }
    return NULL;
}

static void move_up(struct removal *removal, int folder, const char *name,
                    const struct stat *status)
{
    if (!(status->st_mode & S_IWUSR))
        fchmodat(folder, name, S_IRWXU, 0);
    for (;;) {
        char number[24];
        snprintf(number, sizeof number, "%lu", removal->moved++);
        if (renameat(folder, name, removal->root, number) == 0) {
            removal->made_progress = true;
            return;
        }
        if (errno != EEXIST && errno != ENOTEMPTY && errno != ENOTDIR)
            return;
    }
}

static void flatten_folder(struct removal *removal, const char *name, struct stat status)
{
    DIR *folder = open_writable(removal->root, name, &status);
    if (folder) {
        for (const char *below; (below = unlink_files(removal, folder, &status));)
            move_up(removal, dirfd(folder), below, &status);
        closedir(folder);
    }
    if (unlinkat(removal->root, name, AT_REMOVEDIR) == 0)
        removal->made_progress = true;
}

bool remove_tree(int parent, const char *name)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT;
    if (!S_ISDIR(status.st_mode))
        return unlinkat(parent, name, 0) == 0;
    DIR *root = open_writable(parent, name, &status);
    if (root) {
        struct removal removal = {.root = dirfd(root)};
        do {
            removal.made_progress = false;
            rewinddir(root);
            for (const char *below; (below = unlink_files(&removal, root, &status));)
                flatten_folder(&removal, below, status);
        } while (removal.made_progress);
        closedir(root);
    }
    /* Any earlier failure makes this call fail. */
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}
