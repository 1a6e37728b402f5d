/* Helpers for file descriptors.  Functions without an error argument leave the cause in errno. */
#ifndef LUCKYPIPE_BASE_FILE_H
#define LUCKYPIPE_BASE_FILE_H

#include "base/error.h"

#include <fcntl.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    /* O_NONBLOCK keeps the opening of a FIFO from blocking, where no signal would be noticed. */
    FILE_OPEN = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC,
    FILE_OPEN_FOLDER = O_RDONLY | O_DIRECTORY | O_CLOEXEC,
    FILE_CREATE = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
};

/* Writes all the bytes, waiting for room even if the descriptor is non-blocking. */
bool file_write(int fd, const void *bytes, size_t length);

/* Passes a file's bytes to `take`, piece by piece, until that returns false. */
bool file_read_all(int folder, const char *name,
                   bool (*take)(void *context, const char *bytes, size_t length), void *context);

/* Closes *fd unless it is negative, and sets it to -1. */
void file_close(int *fd);

/* Wraps a descriptor in a stream, or closes it.  A negative descriptor gives NULL. */
FILE *file_stream(int fd, const char *mode);

/* Closes a stream.  Returns false if any write to it failed. */
bool file_stream_close(FILE *stream);

#define TEMPORARY_PREFIX "luckypipe-"

/* Returns $TMPDIR, or /tmp. */
const char *file_temporary_location(void);

/* Creates a file under $TMPDIR and unlinks it.  Returns its descriptor, or -1. */
int file_temporary(struct error *error);

/* Creates a private folder under $TMPDIR.  Sets `path` to its absolute path, or to "" on failure.
 */
bool file_temporary_folder(char path[PATH_MAX], struct error *error);

/* Returns how many more bytes an ordinary user can write to a descriptor's file system: 0 if only a
 * few more files can be created, and UINT64_MAX if it has no size. */
uint64_t file_system_room(int fd);

/* Whether the file system has so little free space that an ordinary user's write could fail. */
static inline bool file_system_is_full(int fd)
{
    return file_system_room(fd) < 64 << 10;
}

/* Sets the error for a failed write to a temporary file, and returns false. */
bool file_temporary_failed(struct error *error);

/* Creates the missing folders above the last slash of a path.  On failure, path is cut after the
 * folder that could not be made. */
bool file_make_parents(int directory, char *path);

/* Whether a file is this process's standard output or standard error.  A log is no part of a
 * source. */
bool file_is_own_output(const struct stat *status);

/* Whether two stat results describe the same file. */
static inline bool file_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
