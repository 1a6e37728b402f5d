/* One queue of work over many batches, which knows nothing of what the work is.
 *
 * A batch, such as a package, is a list of chores.  A chore is made ready once, as by compiling,
 * and then has a number of steps, which threads take in order.  Its steps wait for the chores of a
 * lower rank in its batch; making it ready does not, so one program compiles while another runs.  A
 * thread stays with a chore while that has steps, since a cell costs more to open than to use
 * again.  Only a thread with nothing else to do fetches another batch, so few are in hand at once.
 */
#ifndef LUCKYPIPE_RUN_QUEUE_H
#define LUCKYPIPE_RUN_QUEUE_H

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum readiness { CHORE_READY, CHORE_SKIPPED, CHORE_BUSY /* ask again later */ };

struct chore;

/* A function that sets the error ends the whole queue.  Any may be NULL. */
struct chore_type {
    enum readiness (*prepare)(void *worker, struct chore *chore, struct error *error);
    void (*step)(void *worker, struct chore *chore, size_t index, struct error *error);
    /* Once its last step has ended, or it was skipped. */
    void (*finish)(struct chore *chore, struct error *error);
    bool is_lazy;  /* it is not even made ready before its turn */
    bool is_extra; /* no other waits for it */
};

struct chore {
    const struct chore_type *type;
    void *context;
    unsigned rank;
    atomic_size_t end; /* of its steps */
    /* The queue's own; they start as zeros. */
    atomic_size_t next;
    enum { CHORE_NEW, CHORE_PREPARING, CHORE_STEPPING, CHORE_FINISHING, CHORE_DONE } state;
    size_t workers;
    uint64_t put_off_until;
};

/* No step from this one on is begun any more.  All earlier ones are still taken. */
void chore_cut(struct chore *chore, size_t end);

struct chore_batch {
    struct chore *chores; /* by rank */
    size_t count;
    /* The queue's own; they start as zeros. */
    size_t first; /* that is not done */
    struct chore_batch *next;
};

struct queue_steps {
    void *context;
    size_t worker_bytes; /* of each thread's own state, which starts as zeros */
    /* Returns the next batch, or NULL if there is none.  One thread at a time calls it. */
    struct chore_batch *(*fetch)(void *context, struct error *error);
    /* When a thread leaves a chore. */
    void (*rest)(void *worker);
    /* Called for every batch.  After an error, its chores may not all be done. */
    void (*close)(struct chore_batch *batch, bool is_done, struct error *error);
};

bool queue_run(const struct queue_steps *steps, size_t threads, struct error *error);

#endif
