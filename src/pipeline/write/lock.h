/* The lock on a work folder: the file "lock" in it, held with flock(), so that it is released
 * however the process ends.
 *
 * Where the file system has no locks, the run that creates the file holds the lock, and writes a
 * note into it that other runs respect.  A note survives SIGKILL; the message says what to remove.
 */
#ifndef LUCKYPIPE_PIPELINE_WRITE_LOCK_H
#define LUCKYPIPE_PIPELINE_WRITE_LOCK_H

#include "base/error.h"

struct lock {
    int folder, file; /* both are -1 unless the lock is held */
};

/* Takes the lock, and creates the folder if needed.  Fails at once if another run holds the lock.
 * `shown` is the parent's path, for messages. */
bool lock_take(struct lock *lock, int parent, const char *name, const char *shown,
               struct error *error);

/* Releases the lock, and removes the folder if it is empty. */
void lock_release(struct lock *lock, int parent, const char *name);

#define LOCK_HELD "locked: another luckypipe run is writing to it"

#endif
