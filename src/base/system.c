#include "base/system.h"

#include "base/array.h"
#include "base/quota.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#ifdef HAVE_LINK_H
#include <link.h>
#endif
#ifdef HAVE_UNSHARE
#include <sys/mount.h>
#include <sys/stat.h>
#endif
#ifdef HAVE_SYS_PRCTL_H
#include <sys/prctl.h>
#endif
#ifdef HAVE_SYS_SYSCALL_H
#include <sys/syscall.h>
#endif
#ifdef HAVE_SYS_XATTR_H
#include <sys/xattr.h>
#endif

bool system_exchange(int folder, const char *name, int other_folder, const char *other_name)
{
#if defined HAVE_RENAMEAT2
    return renameat2(folder, name, other_folder, other_name, RENAME_EXCHANGE) == 0;
#elif defined SYS_renameat2
    /* musl has no wrapper, and no name for the flag. */
    enum { EXCHANGE = 2 };
    return syscall(SYS_renameat2, folder, name, other_folder, other_name, EXCHANGE) == 0;
#else
    (void)folder, (void)name, (void)other_folder, (void)other_name;
    errno = ENOSYS;
    return false;
#endif
}

bool system_flush_file_system(int fd)
{
#ifdef HAVE_SYNCFS
    if (syncfs(fd) == 0)
        return true;
    if (errno != ENOSYS)
        return false;
#endif
    sync();
    return fsync(fd) == 0;
}

bool system_lock(int fd)
{
#ifdef HAVE_FLOCK
    return flock(fd, LOCK_EX | LOCK_NB) == 0;
#else
    (void)fd;
    errno = ENOSYS;
    return false;
#endif
}

bool system_copy_acl(int from, int to)
{
#ifdef HAVE_SYS_XATTR_H
    static const char *const names[] = {"system.posix_acl_access", "system.posix_acl_default"};
    char list[64 << 10]; /* the most that Linux lets an attribute hold */
    for (size_t i = 0; i < 2; i++) {
        ssize_t length = fgetxattr(from, names[i], list, sizeof list);
        if (length < 0)
            fremovexattr(to, names[i]);
        else if (fsetxattr(to, names[i], list, (size_t)length, 0) != 0)
            return false;
    }
#else
    (void)from, (void)to;
#endif
    return true;
}

static size_t allowed_processors(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

size_t system_processors(void)
{
    return size_min(allowed_processors(), quota_processors(""));
}

void system_file_clock(struct timespec *now, struct timespec *tick)
{
#ifdef CLOCK_REALTIME_COARSE
    const clockid_t clock = CLOCK_REALTIME_COARSE;
#else
    const clockid_t clock = CLOCK_REALTIME;
#endif
    clock_gettime(clock, now);
    clock_getres(clock, tick);
}

double system_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* musl's default is 128 KiB. */
bool system_start_thread(pthread_t *thread, void *(*run)(void *context), void *context)
{
    enum { STACK_BYTES = 2 << 20 };
    pthread_attr_t attributes;
    errno = pthread_attr_init(&attributes);
    if (errno != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int cause = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    errno = cause;
    return cause == 0;
}

bool system_expose(char *const *paths, size_t count)
{
#ifdef HAVE_UNSHARE
    char place[] = SYSTEM_EXPOSED "/a";
    errno = E2BIG;
    bool ok = count <= 26 && unshare(CLONE_NEWNS) == 0 &&
              mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
              mount("tmpfs", SYSTEM_EXPOSED, "tmpfs", 0, "mode=755") == 0;
    for (size_t i = 0; ok && i < count; i++, place[sizeof place - 2]++) {
        struct stat status;
        ok =
            stat(paths[i], &status) == 0 &&
            (S_ISDIR(status.st_mode) ? mkdir(place, 0755) : mknod(place, S_IFREG | 0644, 0)) == 0 &&
            mount(paths[i], place, NULL, MS_BIND | MS_REC, NULL) == 0;
    }
    return ok;
#else
    (void)paths, (void)count;
    errno = ENOSYS;
    return false;
#endif
}

bool system_become_supervisor(void)
{
#ifdef HAVE_SYS_PRCTL_H
    return prctl(PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L) == 0 &&
           prctl(PR_SET_DUMPABLE, 0L, 0L, 0L, 0L) == 0;
#else
    errno = ENOSYS;
    return false;
#endif
}

#ifdef HAVE_LINK_H
struct library_visitor {
    bool (*visit)(void *context, const char *path);
    void *context;
};

static int visit_library(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    const struct library_visitor *visitor = context;
    return !visitor->visit(visitor->context, library->dlpi_name);
}
#endif

bool system_each_library(bool (*visit)(void *context, const char *path), void *context)
{
#ifdef HAVE_LINK_H
    return dl_iterate_phdr(visit_library, &(struct library_visitor){visit, context}) == 0;
#else
    (void)visit, (void)context;
    return true;
#endif
}

const char *system_signal_name(int number)
{
    static const char *const names[NSIG] = {
        [SIGABRT] = "SIGABRT", [SIGALRM] = "SIGALRM", [SIGBUS] = "SIGBUS", [SIGFPE] = "SIGFPE",
        [SIGHUP] = "SIGHUP",   [SIGILL] = "SIGILL",   [SIGINT] = "SIGINT", [SIGKILL] = "SIGKILL",
        [SIGPIPE] = "SIGPIPE", [SIGSEGV] = "SIGSEGV", [SIGSYS] = "SIGSYS", [SIGTERM] = "SIGTERM",
        [SIGTRAP] = "SIGTRAP"};
    return number > 0 && number < NSIG && names[number] ? names[number] : "unnamed";
}

uint64_t system_random(void)
{
    uint64_t bits = 0;
#ifdef HAVE_GETENTROPY
    if (getentropy(&bits, sizeof bits) == 0)
        return bits;
#endif
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec << 32 ^ (uint64_t)now.tv_nsec ^ (uintptr_t)&bits;
}

int system_compare_naturally(const char *a, const char *b)
{
    return strverscmp(a, b);
}

static ssize_t write_to_device(void *cookie, const char *bytes, size_t length)
{
    const struct output_device *device = cookie;
    if (device->write(bytes, length))
        return (ssize_t)length;
#ifdef __GLIBC__
    return 0; /* glibc takes a negative result for a count */
#else
    return -1;
#endif
}

FILE *system_open_device(struct output_device *device)
{
    return fopencookie(device, "w", (cookie_io_functions_t){.write = write_to_device});
}

bool system_has_extras(const char *path)
{
#ifdef HAVE_SYS_XATTR_H
    char names[4096];
    ssize_t length = listxattr(path, names, sizeof names);
    for (const char *name = names; length > 0 && name < names + length; name += strlen(name) + 1)
        if (strncmp(name, "security.", strlen("security.")) != 0)
            return true;
    return length < 0 && errno == ERANGE;
#else
    (void)path;
    return false;
#endif
}
