#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool file_write(int fd, const void *bytes, size_t length)
{
    const char *next = bytes;
    while (length > 0) {
        ssize_t written = write(fd, next, length);
        if (written < 0)
            return false;
        next += written;
        length -= (size_t)written;
    }
    return true;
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

int file_temporary(struct error *error)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/luckypipe-XXXXXX", folder);
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0)
        error_errno(error, "cannot create a temporary file in %s", folder);
    else
        unlink(path);
    return fd;
}

bool file_temporary_failed(struct error *error)
{
    return error_errno(error, "cannot write a temporary file (see TMPDIR)");
}

bool file_make_parents(int directory, char *path)
{
    for (char *slash = strchr(path + (*path == '/'), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat status;
        if (mkdirat(directory, path, 0777) != 0) {
            int cause = errno;
            if (fstatat(directory, path, &status, 0) != 0 || !S_ISDIR(status.st_mode)) {
                errno = cause;
                return false;
            }
        }
        *slash = '/';
    }
    return true;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}
