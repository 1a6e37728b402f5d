#include "run/sandbox/sandbox.h"

#include "base/array.h"
#include "base/path.h"
#include "base/system.h"
#include "run/sandbox/messages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* All but the first are links into it on most systems. */
static const char *const system_folders[] = {"/usr",   "/bin",   "/sbin",  "/lib",
                                             "/lib32", "/lib64", "/libx32"};

/* Within those: the folders that hold the system's own files, and so cannot be hidden. */
static const char *const system_words[] = {"usr",   "local",  "bin",     "sbin",    "lib",  "lib32",
                                           "lib64", "libx32", "libexec", "include", "share"};

static void add_words(struct strings *line, const char *const *words)
{
    for (; *words; words++)
        strings_add(line, *words);
}

#define ADD(line, ...) add_words(line, (const char *const[]){__VA_ARGS__, NULL})

static bool is_shown(const char *real)
{
    for (size_t i = 0; i < COUNT_OF(system_folders); i++) {
        size_t length = strlen(system_folders[i]);
        if (strncmp(real, system_folders[i], length) == 0 && real[length] == '/')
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

static void add_system_folder(struct strings *options, const char *folder)
{
    char target[PATH_MAX] = "";
    if (readlink(folder, target, sizeof target - 1) > 0) {
        ADD(options, "--symlink", target, folder);
        return;
    }
    ADD(options, "--ro-bind-try", folder, folder);
}

static bool note_library(void *context, const char *path)
{
    if (*path != '/' || sandbox_shows(path))
        return true;
    strings_add(context, path);
    return true;
}

bool sandbox_prepare(struct sandbox *sandbox, struct error *error)
{
    if (!program_search("bwrap", getenv("PATH"), sandbox->program))
        return error_set(error, "bwrap is missing: install bubblewrap, or run the programs "
                                "unisolated with --no-sandbox");
    struct strings *options = &sandbox->options;

    ADD(options, "bwrap", "--unshare-all", "--unshare-user", "--disable-userns",
        "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL", "--hostname", "judge", "--proc",
        "/proc", "--dev", "/dev", "--ro-bind-try", "/etc/alternatives", "/etc/alternatives",
        "--ro-bind-try", "/etc/ld.so.cache", "/etc/ld.so.cache");
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        add_system_folder(options, system_folders[i]);
    system_each_library(note_library, &sandbox->libraries);
    return true;
}

static bool is_system_folder(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(system_words); i++)
        if (strcmp(path_base(path), system_words[i]) == 0)
            return true;
    return false;
}

bool sandbox_hides(const struct sandbox *sandbox, const char *path)
{
    const struct strings *options = &sandbox->options;
    for (size_t i = 1; i < options->count; i++) {
        size_t length = strlen(options->items[i]);
        if (strcmp(options->items[i - 1], "--tmpfs") == 0 &&
            strncmp(path, options->items[i], length) == 0 && (path[length] == '/' || !path[length]))
            return true;
    }
    return false;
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
    if (!is_system_folder(folder))
        ADD(&sandbox->options, "--size", "4096", "--perms", "0", "--tmpfs", folder, "--remount-ro",
            folder);
    else if (!S_ISDIR(status.st_mode) && !path_has_suffix(folder, "bin"))
        ADD(&sandbox->options, "--ro-bind", "/dev/null", real);
}

bool sandbox_would_expose(const struct sandbox *sandbox, const char *folder)
{
    for (size_t i = 0; i < sandbox->users.count; i++)
        if (path_leads_into(sandbox->users.items[i], folder))
            return true;
    return false;
}

/* A folder has a little more room than its limit, so that the supervisor can see the limit broken.
 * The program's folder has room for each small file to take a page. */
void sandbox_begin_line(const struct sandbox *sandbox, uint64_t folder_bytes,
                        uint64_t program_bytes, struct strings *line)
{
    const char *work = "/" SUPERVISOR_WORK, *programs = "/" SUPERVISOR_PROGRAMS;
    char size[32], program_size[32];
    snprintf(size, sizeof size, "%llu", folder_bytes + (1ULL << 20));
    snprintf(program_size, sizeof program_size, "%llu",
             program_bytes + ((unsigned long long)RUN_FOLDER_MIB << 20));
    strings_add_all(line, &sandbox->options);
    ADD(line, "--size", size, "--tmpfs", work, "--size", size, "--tmpfs", SUPERVISOR_SHARED,
        "--size", program_size, "--tmpfs", programs, "--remount-ro", "/dev");
}

void sandbox_add_path(struct strings *line, const char *path, const char *name)
{
    ADD(line, "--ro-bind", path, name);
}

/* By descriptor, since the user who runs bwrap may not be able to reach the file. */
void sandbox_add_file(struct strings *line, int fd, const char *folder, const char *name)
{
    char number[16], path[PATH_MAX];
    snprintf(number, sizeof number, "%d", fd);
    snprintf(path, sizeof path, "/%s/%s", folder, name);
    ADD(line, "--perms", "0555", "--file", number, path);
}

void sandbox_end_line(struct strings *line)
{
    ADD(line, "--remount-ro", "/", "--chdir", "/", "--",
        "/" SANDBOX_SUPERVISOR_FOLDER "/" SUPERVISOR_NAME "");
}

void sandbox_free(struct sandbox *sandbox)
{
    strings_free(&sandbox->options);
    strings_free(&sandbox->libraries);
    strings_free(&sandbox->users);
}
