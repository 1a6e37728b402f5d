#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

bool file_write(int fd, const void *bytes, size_t length)
{
    const char *next = bytes;
    while (length > 0) {
        ssize_t written = write(fd, next, length);
        if (written >= 0) {
            next += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR)
            return false;
    }
    return true;
}

bool file_read_all(int folder, const char *name,
                   bool (*take)(void *context, const char *bytes, size_t length), void *context)
{
    char bytes[64 << 10];
    int file = openat(folder, name, FILE_OPEN);
    ssize_t got = file < 0 ? -1 : 1;
    while (got > 0 && (got = read(file, bytes, sizeof bytes)) > 0)
        got = take(context, bytes, (size_t)got) ? got : -1;
    file_close(&file);
    return got == 0;
}

void file_close(int *fd)
{
    int cause = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = cause;
}

FILE *file_stream(int fd, const char *mode)
{
    FILE *stream = fd < 0 ? NULL : fdopen(fd, mode);
    if (!stream)
        file_close(&fd);
    return stream;
}

bool file_stream_close(FILE *stream)
{
    bool intact = !ferror(stream);
    return fclose(stream) == 0 && intact;
}

const char *file_temporary_location(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool file_temporary_folder(char path[PATH_MAX], struct error *error)
{
    char real[PATH_MAX];
    if (realpath(file_temporary_location(), real) &&
        snprintf(path, PATH_MAX, "%s/" TEMPORARY_PREFIX "XXXXXX", real) < PATH_MAX && mkdtemp(path))
        return true;
    *path = '\0';
    return error_temporary_file(error, "cannot create a temporary folder in %s",
                                file_temporary_location());
}

int file_temporary(struct error *error)
{
    const char *folder = file_temporary_location();
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" TEMPORARY_PREFIX "XXXXXX", folder);
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0)
        error_temporary_file(error, "cannot create a temporary file in %s", folder);
    else
        unlink(path);
    return fd;
}

uint64_t file_system_room(int fd)
{
    enum { FEW_FILES = 16 };
    struct statvfs system;
    if (fstatvfs(fd, &system) != 0 || system.f_blocks == 0)
        return UINT64_MAX;
    if (system.f_files > 0 && system.f_favail < FEW_FILES)
        return 0;
    return (uint64_t)system.f_bavail * system.f_frsize;
}

bool file_temporary_failed(struct error *error)
{
    return error_temporary_file(error, "cannot write a temporary file (see TMPDIR)");
}

/* Calls mkdir on the path up to a slash.  A folder that is there already will do. */
static bool make_folder(int directory, char *path, char *slash)
{
    struct stat status;
    *slash = '\0';
    bool ok = mkdirat(directory, path, 0777) == 0;
    if (!ok && errno != ENOENT) {
        int cause = errno;
        ok = fstatat(directory, path, &status, 0) == 0 && S_ISDIR(status.st_mode);
        errno = cause;
    }
    *slash = '/';
    return ok;
}

bool file_make_parents(int directory, char *path)
{
    char *last = strrchr(path, '/');
    if (!last || last == path || make_folder(directory, path, last))
        return true;
    int opened = -1;
    char *rest = path;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        int above = opened >= 0 ? opened : directory;
        bool made = make_folder(above, rest, slash);
        *slash = '\0';
        if (!made) {
            file_close(&opened);
            return false;
        }
        int folder = openat(above, rest, FILE_OPEN_FOLDER);
        *slash = '/';
        if (folder >= 0) {
            file_close(&opened);
            opened = folder;
            slash += strspn(slash + 1, "/");
            rest = slash + 1;
        }
    }
    file_close(&opened);
    return true;
}

bool file_is_own_output(const struct stat *status)
{
    struct stat own;
    return (fstat(STDOUT_FILENO, &own) == 0 && file_same(&own, status)) ||
           (fstat(STDERR_FILENO, &own) == 0 && file_same(&own, status));
}
