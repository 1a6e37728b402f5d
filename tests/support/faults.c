/* Linked into a copy of the program with ld's --wrap, to bring about what a test cannot arrange
 * from outside.  The environment chooses:
 *
 *     FAULT_ALLOCATION=N   the Nth allocation of the program's own code fails
 *     FAULT_NO_EXCHANGE=1  the file system cannot exchange two names, like NFS
 *     FAULT_NO_LOCKS=1     flock gives ENOLCK; with 2, ENOSYS
 *     FAULT_NO_LOCALE=1    newlocale fails
 *     FAULT_RENAME=N       the Nth plain rename fails
 *     FAULT_KILL=N         SIGKILL strikes just before the Nth plain rename
 *     FAULT_SYNC=1         the final flush finds the disk full
 *
 * A fault that does occur creates the file that FAULT_MARK names. */
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static bool strikes(const char *variable, long count, int cause)
{
    const char *value = getenv(variable), *mark = getenv("FAULT_MARK");
    if (!value || strtol(value, NULL, 10) != count)
        return false;
    if (mark)
        close(creat(mark, 0666));
    errno = cause;
    return true;
}

static bool allocation_fails(void)
{
    static atomic_long count;
    /* The program that cleans up after that failure starts with free memory. */
    if (strcmp(program_invocation_name, "luckypipe-cleanup") == 0)
        return false;
    return strikes("FAULT_ALLOCATION", ++count, ENOMEM);
}

/* Makes the kernel look older.  The version 0 has no Landlock. */
WRAP(int, landlock_version, (void))
{
    const char *value = getenv("FAULT_LANDLOCK_VERSION");
    int version = __real_landlock_version();
    if (value && strtol(value, NULL, 10) < version) {
        version = (int)strtol(value, NULL, 10);
        errno = ENOSYS;
    }
    return version;
}

WRAP(void *, malloc, (size_t size))
{
    return allocation_fails() ? NULL : __real_malloc(size);
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return allocation_fails() ? NULL : __real_calloc(count, size);
}

WRAP(void *, realloc, (void *old, size_t size))
{
    return allocation_fails() ? NULL : __real_realloc(old, size);
}

WRAP(char *, strdup, (const char *text))
{
    return allocation_fails() ? NULL : __real_strdup(text);
}

#ifdef HAVE_RENAMEAT2
WRAP(int, renameat2, (int from, const char *old, int to, const char *name, unsigned flags))
{
    return strikes("FAULT_NO_EXCHANGE", 1, EINVAL) ? -1
                                                   : __real_renameat2(from, old, to, name, flags);
}
#endif

WRAP(int, renameat, (int from, const char *old, int to, const char *name))
{
    static atomic_long count;
    if (strikes("FAULT_KILL", ++count, 0))
        raise(SIGKILL);
    return strikes("FAULT_RENAME", count, EIO) ? -1 : __real_renameat(from, old, to, name);
}

WRAP(int, flock, (int fd, int operation))
{
    if (strikes("FAULT_NO_LOCKS", 1, ENOLCK) || strikes("FAULT_NO_LOCKS", 2, ENOSYS))
        return -1;
    return __real_flock(fd, operation);
}

WRAP(locale_t, newlocale, (int mask, const char *name, locale_t base))
{
    return strikes("FAULT_NO_LOCALE", 1, ENOENT) ? (locale_t)0 : __real_newlocale(mask, name, base);
}

WRAP(int, syncfs, (int fd))
{
    return strikes("FAULT_SYNC", 1, ENOSPC) ? -1 : __real_syncfs(fd);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
