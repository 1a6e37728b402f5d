/* The lock on a work folder: the file "lock" in it, held with flock() and so freed by any kind of
 * death.  Where the file system has no locks, whoever creates the file holds it, and writes a note
 * into it that other runs respect.  A note outlives SIGKILL; the message says what to remove. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_LOCK_H
#define LUCKYPIPE_PIPELINE_WRITE_LOCK_H

#include "base/error.h"

struct lock {
    int folder, file; /* both are -1 unless the lock is held */
};

/* Makes the folder if need be.  Fails at once if another run holds the lock.  `shown` is the
 * parent's path, for messages. */
bool lock_take(struct lock *lock, int parent, const char *name, const char *shown,
               struct error *error);

/* Also removes the folder, if it is empty. */
void lock_release(struct lock *lock, int parent, const char *name);

#define LOCK_HELD "locked: another luckypipe run is writing to it"

#endif
