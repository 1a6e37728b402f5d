#include "pipeline/write/lock.h"

#include "base/file.h"
#include "base/system.h"

#include <errno.h>
#include <unistd.h>

#define LOCK_NAME "lock"
#define NOTE "held by a run that could not use flock\n"

enum { ATTEMPTS = 100 };

enum attempt { TAKEN, HELD, HELD_BY_NOTE, FAILED };

static bool has_no_locks(void)
{
    return errno == ENOSYS || errno == ENOLCK || errno == EOPNOTSUPP;
}

/* Fails with ENOENT if a run that was just ending took the folder or the file away. */
static enum attempt try_to_take(struct lock *lock, int parent, const char *name)
{
    if (mkdirat(parent, name, 0777) != 0 && errno != EEXIST)
        return FAILED;
    lock->folder = openat(parent, name, FILE_OPEN_FOLDER | O_NOFOLLOW);
    if (lock->folder < 0)
        return FAILED;
    const int flags = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    lock->file = openat(lock->folder, LOCK_NAME, flags | O_CREAT | O_EXCL, 0666);
    bool created = lock->file >= 0;
    if (!created && errno == EEXIST)
        lock->file = openat(lock->folder, LOCK_NAME, flags);
    if (lock->file < 0)
        return FAILED;

    if (!system_lock(lock->file)) {
        if (!has_no_locks())
            return errno == EWOULDBLOCK ? HELD : FAILED;
        if (!created)
            return HELD_BY_NOTE;
        if (file_write(lock->file, NOTE, sizeof NOTE - 1) && fsync(lock->file) == 0)
            return TAKEN;
        int cause = errno;
        unlinkat(lock->folder, LOCK_NAME, 0);
        errno = cause;
        return FAILED;
    }
    struct stat held, named;
    if (fstat(lock->file, &held) != 0 || fstatat(lock->folder, LOCK_NAME, &named, 0) != 0)
        return FAILED;
    errno = ENOENT;
    if (!file_same(&held, &named))
        return FAILED;
    return held.st_size > 0 ? HELD_BY_NOTE : TAKEN;
}

bool lock_take(struct lock *lock, int parent, const char *name, const char *shown,
               struct error *error)
{
    *lock = (struct lock){-1, -1};
    enum attempt result = FAILED;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        result = try_to_take(lock, parent, name);
        if (result == TAKEN)
            return true;
        file_close(&lock->file);
        file_close(&lock->folder);
        if (result != FAILED || errno != ENOENT)
            break;
    }
    if (result == HELD)
        return error_set(error, LOCK_HELD);
    if (result == HELD_BY_NOTE)
        return error_set(error, LOCK_HELD "; if none is, remove %s/%s/" LOCK_NAME, shown, name);
    return error_errno(error, "cannot create a work folder beside it");
}

void lock_release(struct lock *lock, int parent, const char *name)
{
    if (lock->file >= 0)
        unlinkat(lock->folder, LOCK_NAME, 0);
    /* NFS keeps an unlinked file in its folder for as long as it is open. */
    file_close(&lock->file);
    file_close(&lock->folder);
    /* Fails, as it should, while another run has its lock there. */
    unlinkat(parent, name, AT_REMOVEDIR);
}
