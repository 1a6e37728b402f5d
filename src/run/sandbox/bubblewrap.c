#include "run/sandbox/bubblewrap.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/privileges.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Where the sandbox has luckypipe, and the libraries that it needs from outside the system's
 * folders. */
#define SUPERVISOR_FOLDER "/supervisor"

static void add_words(struct strings *line, const char *const *words)
{
    for (; *words; words++)
        strings_add(line, *words);
}

#define ADD(line, ...) add_words(line, (const char *const[]){__VA_ARGS__, NULL})

static void add_system_folders(const struct sandbox *sandbox, struct strings *line)
{
    for (const char *const *folder = sandbox_system_folders; *folder; folder++) {
        char target[PATH_MAX] = "";
        if (readlink(*folder, target, sizeof target - 1) > 0)
            ADD(line, "--symlink", target, *folder);
        else
            ADD(line, "--ro-bind-try", *folder, *folder);
    }
    for (size_t i = 0; i < sandbox->hidden_files.count; i++)
        ADD(line, "--ro-bind", "/dev/null", sandbox->hidden_files.items[i]);
    for (size_t i = 0; i < sandbox->hidden_folders.count; i++) {
        const char *folder = sandbox->hidden_folders.items[i];
        ADD(line, "--size", "4096", "--perms", "0", "--tmpfs", folder, "--remount-ro", folder);
    }
}

/* A folder has a little more room than its limit, so that the supervisor can see the limit broken.
 * The program's folder has room for each small file to take a page. */
static void add_writable_folders(struct folder_sizes sizes, struct strings *line)
{
    const char *work = "/" SUPERVISOR_WORK, *programs = "/" SUPERVISOR_PROGRAMS;
    char size[32], program_size[32];
    snprintf(size, sizeof size, "%llu", sizes.work_bytes + (1ULL << 20));
    snprintf(program_size, sizeof program_size, "%llu",
             sizes.program_bytes + ((unsigned long long)RUN_FOLDER_MIB << 20));
    ADD(line, "--size", size, "--tmpfs", work, "--size", size, "--tmpfs", SUPERVISOR_SHARED,
        "--size", program_size, "--tmpfs", programs, "--remount-ro", "/dev");
}

/* Lists the folders in the working folder that lie above a toolchain's paths. */
static struct strings list_folders_in_work(const struct strings *paths)
{
    static const char work[] = "/" SUPERVISOR_WORK "/";
    struct strings folders = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const char *end =
            strncmp(path, work, strlen(work)) == 0 ? strchr(path + strlen(work), '/') : NULL;
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", end ? (int)(end - path) : 0, path);
        if (end && !strings_contain(&folders, folder))
            strings_add(&folders, folder);
        strings_sort(&folders);
    }
    return folders;
}

/* Those folders become read-only file systems, which are not taken for a program's own files. */
static void add_toolchain(const struct strings *paths, struct spawn *spawn)
{
    struct strings folders = list_folders_in_work(paths);
    for (size_t i = 0; i < folders.count; i++)
        ADD(&spawn->line, "--size", "4096", "--tmpfs", folders.items[i]);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        bool is_private = spawn->drops_root && !privileges_let_all_reach(path);
        char exposed[64];
        snprintf(exposed, sizeof exposed, SYSTEM_EXPOSED "/%c",
                 (char)('a' + spawn->private_paths.count));
        if (is_private)
            strings_add(&spawn->private_paths, path);
        ADD(&spawn->line, "--ro-bind", is_private ? exposed : path, path);
    }
    for (size_t i = 0; i < folders.count; i++)
        ADD(&spawn->line, "--remount-ro", folders.items[i]);
    strings_free(&folders);
}

/* Copies a file into SUPERVISOR_FOLDER.  It goes by descriptor, since the user who runs bwrap may
 * not be able to reach it. */
static bool add_copy(struct spawn *spawn, const char *path, const char *name, struct error *error)
{
    char number[16], copy[PATH_MAX];
    snprintf(number, sizeof number, "%d", spawn->file_count);
    snprintf(copy, sizeof copy, SUPERVISOR_FOLDER "/%s", name);
    ADD(&spawn->line, "--perms", "0555", "--file", number, copy);
    return spawn_add_file(spawn, open(path, FILE_OPEN), name, error);
}

static bool note_library(void *libraries, const char *path)
{
    if (*path == '/' && !sandbox_shows(path))
        strings_add(libraries, path);
    return true;
}

static bool add_supervisor(struct spawn *spawn, struct error *error)
{
    struct strings libraries = {0};
    system_each_library(note_library, &libraries);
    if (libraries.count > 0)
        spawn_set_variable(spawn, "LD_LIBRARY_PATH", SUPERVISOR_FOLDER);
    bool ok = add_copy(spawn, "/proc/self/exe", SUPERVISOR_NAME, error);
    for (size_t i = 0; ok && i < libraries.count; i++)
        ok = add_copy(spawn, libraries.items[i], path_base(libraries.items[i]), error);
    strings_free(&libraries);
    const char *supervisor = SUPERVISOR_FOLDER "/" SUPERVISOR_NAME;
    ADD(&spawn->line, "--remount-ro", "/", "--chdir", "/", "--", supervisor);
    return ok;
}

bool bubblewrap_prepare(const struct sandbox *sandbox, const struct strings *paths,
                        struct folder_sizes sizes, struct spawn *spawn, struct error *error)
{
    if (!program_search("bwrap", getenv("PATH"), spawn->program))
        return error_set(error, "bwrap is missing");
    /* No limit on processes holds for root, and root can read every file of the system. */
    spawn->drops_root = geteuid() == 0;
    ADD(&spawn->line, "bwrap", "--unshare-all", "--unshare-user", "--disable-userns",
        "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL", "--hostname", "judge", "--proc",
        "/proc", "--dev", "/dev", "--ro-bind-try", "/etc/alternatives", "/etc/alternatives",
        "--ro-bind-try", "/etc/ld.so.cache", "/etc/ld.so.cache");
    add_system_folders(sandbox, &spawn->line);
    add_writable_folders(sizes, &spawn->line);
    add_toolchain(paths, spawn);
    return add_supervisor(spawn, error);
}
