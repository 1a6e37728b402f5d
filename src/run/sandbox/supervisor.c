#include "run/sandbox/supervisor.h"

#include "base/array.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/remove.h"
#include "base/sha256.h"
#include "base/system.h"
#include "base/tree.h"
#include "run/sandbox/file_bundle.h"
#include "run/sandbox/watch.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Closes the descriptors that luckypipe itself has inherited. */
static bool close_other_files(void)
{
    DIR *list = opendir("/proc/self/fd");
    if (!list)
        return false;
    for (const struct dirent *entry; (entry = readdir(list));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (fd > SUPERVISOR_IMAGE && fd != dirfd(list))
            close(fd);
    }
    closedir(list);
    return fcntl(SUPERVISOR_SOCKET, F_SETFD, FD_CLOEXEC) == 0;
}

#define PROGRAMS_FROM_WORK "../" SUPERVISOR_PROGRAMS

/* A toolchain that lies in /tmp is mounted within the working folder. */
static bool is_mounted(DIR *list, const char *name)
{
    struct tree_entry entry = {.folder = dirfd(list), .name = name};
    return fstatat(entry.folder, name, &entry.status, AT_SYMLINK_NOFOLLOW) == 0 &&
           tree_is_mount_point(&entry);
}

/* Removes what a command has left.  Returns false unless the folder is then as it was. */
static bool restore(const char *folder, const struct stat *before)
{
    struct stat now;
    DIR *list = stat(folder, &now) == 0 && now.st_mode == before->st_mode && now.st_nlink > 0
                    ? opendir(folder)
                    : NULL;
    bool ok = list != NULL;
    for (const struct dirent *entry; ok && (entry = readdir(list));)
        ok = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
             is_mounted(list, entry->d_name) || remove_tree(dirfd(list), entry->d_name);
    if (list)
        closedir(list);
    return ok;
}

/* System V shared memory, queues and semaphores outlive the process that made them.  In the sandbox
 * these files list only its own objects, one a line, after a header line. */
static bool has_ipc_objects(void)
{
    static const char *const lists[] = {"/proc/sysvipc/shm", "/proc/sysvipc/msg",
                                        "/proc/sysvipc/sem"};
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        char text[1024];
        int fd = open(lists[i], O_RDONLY | O_CLOEXEC);
        ssize_t got = fd < 0 ? 0 : read(fd, text, sizeof text);
        file_close(&fd);
        has_any |= got > 1 && memchr(text, '\n', (size_t)got - 1) != NULL;
    }
    return has_any;
}

static enum tree_step add_state(const struct tree_walk *walk, const struct tree_entry *entry)
{
    const struct stat *status = &entry->status;
    const int64_t fields[] = {(int64_t)status->st_ino, status->st_mode,
                              status->st_size,         status->st_mtime,
                              status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    sha256_add(walk->context, fields, sizeof fields);
    sha256_add(walk->context, entry->path, strlen(entry->path) + 1);
    return TREE_CONTINUE;
}

/* The program owns its files, and so could make them writable. */
static struct digest state_of_program(int folder)
{
    struct sha256 hash;
    sha256_start(&hash);
    tree_walk(&(struct tree_walk){
        .root = folder, .visit = add_state, .context = &hash, .error = &(struct error){0}});
    return sha256_finish(&hash);
}

/* A given file of the same name outranks the program's. */
static void link_program(void)
{
    DIR *list = opendir(PROGRAMS_FROM_WORK);
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        char target[sizeof PROGRAMS_FROM_WORK + NAME_MAX + 1];
        snprintf(target, sizeof target, PROGRAMS_FROM_WORK "/%s", entry->d_name);
        if (symlink(target, entry->d_name) != 0 && errno != EEXIST)
            break;
    }
    if (list)
        closedir(list);
}

/* Returns false if luckypipe has gone. */
static bool run_order(const struct order *order, int files[ORDER_FILES],
                      const struct launcher *launcher, struct process_usage *process_usage,
                      struct exit_info *exit_info)
{
    struct error error = {0};
    bool is_wanted = true;
    if (file_bundle_unpack(blob_of_file(files[ORDER_GIVEN]), AT_FDCWD, false, &error)) {
        if (order->links_program)
            link_program();
        is_wanted = watch_order(order, files, launcher, process_usage, exit_info);
        if (exit_info->cause == CAUSE_EXIT && files[ORDER_PRODUCT] >= 0 &&
            access(".", R_OK | X_OK) == 0)
            file_bundle_add_tree(sink_of_file(&files[ORDER_PRODUCT]), order->wanted, &error);
    }
    if (error_is_set(&error))
        *exit_info = (struct exit_info){.cause = CAUSE_FAILURE, .number = errno};
    for (size_t i = 0; i < ORDER_FILES; i++)
        file_close(&files[i]);
    return is_wanted;
}

static void serve(const struct launcher *launcher, const struct stat *folder, int programs)
{
    bool has_namespaces = launcher->isolation == ISOLATION_BUBBLEWRAP;
    static struct order order;
    struct stat shared = {0};
    stat(SUPERVISOR_SHARED, &shared);
    struct digest installed = state_of_program(programs);
    struct process_usage process_usage = {0};
    struct exit_info exit_info = {0};
    int files[ORDER_FILES];
    while (file_write(SUPERVISOR_SOCKET, &exit_info, sizeof exit_info) &&
           order_receive(SUPERVISOR_SOCKET, &order, files) &&
           run_order(&order, files, launcher, &process_usage, &exit_info)) {
        struct digest now = state_of_program(programs);
        exit_info.is_dirty =
            !restore(".", folder) ||
            (has_namespaces && (!restore(SUPERVISOR_SHARED, &shared) || has_ipc_objects())) ||
            digest_compare(&installed, &now) != 0;
    }
}

/* The folder to remove in the end; or NULL. */
static const char *own_folder;

static void remove_own_folder(void)
{
    if (own_folder)
        remove_tree(AT_FDCWD, own_folder);
}

/* The failure must not be taken for the program's. */
static void on_memory_exhausted(void)
{
    struct exit_info failure = {.cause = CAUSE_FAILURE, .number = ENOMEM};
    file_write(SUPERVISOR_SOCKET, &failure, sizeof failure);
    remove_own_folder();
}

static enum isolation isolation_of(char *const *arguments)
{
    if (!arguments[0])
        return ISOLATION_BUBBLEWRAP;
    return arguments[1] ? ISOLATION_LANDLOCK : ISOLATION_NONE;
}

/* Prints what has failed, for luckypipe to show. */
static bool check(bool ok, const char *what)
{
    if (!ok)
        perror(what);
    return ok;
}

void supervisor_main(char *const *arguments)
{
    const char *base = arguments[0] ? arguments[0] : "/";
    struct launcher launcher = {.isolation = isolation_of(arguments)};
    bool is_confining = launcher.isolation == ISOLATION_LANDLOCK;
    struct stat folder;
    struct error error = {0};
    int programs = -1;
    watch_prepare();
    signal(SIGPIPE, SIG_IGN);
    bool ok = check(close_other_files() && chdir(base) == 0 && chdir(SUPERVISOR_WORK) == 0 &&
                        stat(".", &folder) == 0 &&
                        (programs = open(PROGRAMS_FROM_WORK, FILE_OPEN_FOLDER)) >= 0,
                    "cannot enter its folder");
    if (ok && strncmp(path_base(base), TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0)
        own_folder = base;
    memory_set_failure_handler(on_memory_exhausted);
    ok = ok && check(!is_confining || confinement_prepare(&launcher.confinement, arguments + 1),
                     "cannot give up privileges");
    ok = ok && check(system_become_supervisor(), "cannot watch processes");
    ok = ok && check(file_bundle_unpack(blob_of_file(SUPERVISOR_IMAGE), programs, true, &error) &&
                         close(SUPERVISOR_IMAGE) == 0,
                     "cannot unpack it (see TMPDIR)");
    ok = ok && check(!is_confining || confinement_start(&launcher.confinement),
                     "cannot install a seccomp filter");
    if (ok)
        serve(&launcher, &folder, programs);
    remove_own_folder();
    _exit(!ok);
}
