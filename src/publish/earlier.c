#include "publish/earlier.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/tree.h"
#include "publish/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };

struct inventory {
    bool loaded;
    struct strings listed;
    struct error *error;
};

static bool add_listed(void *context, const char *name)
{
    struct inventory *inventory = context;
    return strings_add(&inventory->listed, name) || error_memory(inventory->error);
}

static bool load(struct inventory *inventory, int folder)
{
    struct stamp stamp;
    inventory->loaded = true;
    if (!stamp_read(folder, &stamp, inventory->error) || !add_listed(inventory, STAMP_NAME) ||
        !add_listed(inventory, MANIFEST_NAME) ||
        !manifest_read(folder, add_listed, inventory, inventory->error))
        return false;
    strings_sort(&inventory->listed);
    return true;
}

/* The stamp is asked for at the first entry: an empty directory needs none. */
static enum tree_step check_listed(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct inventory *inventory = walk->context;
    if (!inventory->loaded && !load(inventory, walk->root))
        return TREE_FAIL;
    if (S_ISDIR(entry->status.st_mode) || strings_contain(&inventory->listed, entry->path))
        return TREE_CONTINUE;
    error_set(walk->error, "it holds %s, which its manifest does not list", entry->path);
    return TREE_FAIL;
}

bool earlier_tree_is_replaceable(int parent, const char *name, struct error *error)
{
    int folder = openat(parent, name, FOLDER_FLAGS);
    if (folder < 0)
        return errno == ENOENT || error_errno(error, "will not be replaced");
    struct inventory inventory = {.error = error};
    bool ok = tree_walk(&(struct tree_walk){
        .root = folder, .visit = check_listed, .context = &inventory, .error = error});
    strings_free(&inventory.listed);
    close(folder);
    return ok || error_locate(error, "will not be replaced");
}

bool earlier_archive_is_replaceable(int parent, const char *name, bool force, struct error *error)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT || error_errno(error, "will not be replaced");
    if (!S_ISREG(status.st_mode))
        return error_set(error, "will not be replaced: it is not a regular file");
    return force || error_set(error, "already exists; use --force to replace it");
}

struct roll_call {
    int folder;
    struct timespec stamped;
    uint64_t files;
};

/* The stamp is written last, so a file that changed after it has been tampered with. */
static bool is_untouched(void *context, const char *name)
{
    struct roll_call *call = context;
    struct stat status;
    call->files++;
    return fstatat(call->folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISREG(status.st_mode) &&
           (status.st_ctim.tv_sec != call->stamped.tv_sec
                ? status.st_ctim.tv_sec < call->stamped.tv_sec
                : status.st_ctim.tv_nsec <= call->stamped.tv_nsec);
}

bool earlier_is_current(int parent, const char *name, const struct stamp *wanted)
{
    struct error ignored = {0};
    struct stamp stamp;
    struct stat status;
    struct roll_call call = {.folder = openat(parent, name, FOLDER_FLAGS)};
    bool current = call.folder >= 0 && stamp_read(call.folder, &stamp, &ignored) && stamp.clean &&
                   strcmp(stamp.options, wanted->options) == 0 &&
                   strcmp(stamp.source, wanted->source) == 0 &&
                   fstatat(call.folder, STAMP_NAME, &status, 0) == 0;
    if (current) {
        call.stamped = status.st_ctim;
        current = manifest_read(call.folder, is_untouched, &call, &ignored) &&
                  call.files == stamp.files && is_untouched(&call, MANIFEST_NAME);
    }
    file_close(&call.folder);
    return current;
}
