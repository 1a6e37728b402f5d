#include "run/sandbox/sandbox.h"

#include "base/path.h"
#include "base/words.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* All but the first are links into it on most systems. */
const char *const sandbox_system_folders[] = {"/usr",   "/bin",   "/sbin",   "/lib",
                                              "/lib32", "/lib64", "/libx32", NULL};

/* Within those: the folders that hold the system's own files, and so cannot be hidden. */
#define SYSTEM_WORDS "usr local bin sbin lib lib32 lib64 libx32 libexec include share "

static bool is_shown(const char *real)
{
    for (const char *const *folder = sandbox_system_folders; *folder; folder++) {
        size_t length = strlen(*folder);
        if (strncmp(real, *folder, length) == 0 && real[length] == '/')
            return true;
    }
    return false;
}

bool sandbox_shows(const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) && is_shown(real) && is_shown(path);
}

bool program_search(const char *name, const char *folders, char path[PATH_MAX])
{
    size_t length = 0;
    for (const char *at = folders ? folders : SANDBOX_PATH; *at;
         at += length + (at[length] == ':')) {
        struct stat status;
        length = strcspn(at, ":");
        snprintf(path, PATH_MAX, "%.*s/%s", (int)length, at, name);
        if (length > 0 && access(path, X_OK) == 0 && stat(path, &status) == 0 &&
            S_ISREG(status.st_mode))
            return true;
    }
    return false;
}

static bool lies_in_any(const char *path, const struct strings *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        if (path_lies_in(path, folders->items[i]))
            return true;
    return false;
}

static bool holds_any(const char *folder, const struct strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (path_lies_in(paths->items[i], folder))
            return true;
    return false;
}

bool sandbox_hides(const struct sandbox *sandbox, const char *path)
{
    return lies_in_any(path, &sandbox->hidden_folders);
}

/* A file's whole folder is hidden where that can be done, since its answers may lie beside it. */
void sandbox_hide(struct sandbox *sandbox, const char *path)
{
    char real[PATH_MAX], folder[PATH_MAX];
    struct stat status;
    if (!realpath(path, real))
        return;
    strings_add(&sandbox->users, real);
    if (!is_shown(real) || stat(real, &status) != 0 || sandbox_hides(sandbox, real))
        return;
    stpcpy(folder, real);
    if (!S_ISDIR(status.st_mode))
        path_go_up(folder);
    if (!words_contain(SYSTEM_WORDS, path_base(folder)))
        strings_add(&sandbox->hidden_folders, folder);
    else if (!S_ISDIR(status.st_mode) && !path_has_suffix(folder, "bin"))
        strings_add(&sandbox->hidden_files, real);
}

bool sandbox_would_expose(const struct sandbox *sandbox, const char *folder)
{
    return holds_any(folder, &sandbox->users);
}

/* A folder that holds something hidden is replaced by its other entries.  Links are left out,
 * because what they lead to is listed in its own place, or must not be. */
static void list_visible(const struct sandbox *sandbox, const char *path, struct strings *paths)
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISLNK(status.st_mode) || sandbox_hides(sandbox, path) ||
        lies_in_any(path, &sandbox->hidden_files))
        return;
    if (!holds_any(path, &sandbox->hidden_folders) && !holds_any(path, &sandbox->hidden_files)) {
        strings_add(paths, path);
        return;
    }
    DIR *list = opendir(path);
    if (!list)
        return;
    for (const struct dirent *entry; (entry = readdir(list));) {
        char *below = xformat("%s/%s", path, entry->d_name);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            list_visible(sandbox, below, paths);
        free(below);
    }
    closedir(list);
}

void sandbox_list_visible(const struct sandbox *sandbox, struct strings *paths)
{
    for (const char *const *folder = sandbox_system_folders; *folder; folder++) {
        char real[PATH_MAX];
        if (realpath(*folder, real) && (strcmp(real, *folder) == 0 || !is_shown(real)))
            list_visible(sandbox, real, paths);
    }
}

void sandbox_free(struct sandbox *sandbox)
{
    strings_free(&sandbox->users);
    strings_free(&sandbox->hidden_folders);
    strings_free(&sandbox->hidden_files);
}
