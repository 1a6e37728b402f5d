/* One queue of work for the whole run, with its own threads.  It knows nothing of what the work is.
 *
 * A *source* supplies *batches*, and a batch is a list of *work*.  In luckypipe these are a SOURCE
 * of the command line, one of its packages, and one step for one program.
 *
 * A piece of work is prepared once, for example by compiling.  Then its numbered items are run,
 * which threads take in order, and then it is finished.  The items wait for all earlier work in the
 * batch that makes something they need.  Preparing does not wait, so one program compiles while
 * another runs.  A thread stays with one piece of work while that has items, because starting a
 * sandbox costs more than using it again.  Only a thread with nothing else to do asks for another
 * batch, so few are open at once.
 *
 * An error ends the work of its own source, and of no other. */
#ifndef LUCKYPIPE_RUN_QUEUE_H
#define LUCKYPIPE_RUN_QUEUE_H

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum readiness {
    WORK_READY,
    WORK_SKIPPED, /* none of its items is run, but it is still finished */
    WORK_BUSY,    /* prepare it again later */
};

struct work;

/* Any of the functions may be NULL, but `run` only if there are no items. */
struct work_type {
    enum readiness (*prepare)(struct work *work, struct error *error);
    /* Runs one item.  `worker` is the calling thread's own state. */
    void (*run)(void *worker, struct work *work, size_t index, struct error *error);
    /* Called once, after the last item has ended. */
    void (*finish)(struct work *work, struct error *error);
    bool is_lazy; /* preparing also waits for what the items need */
};

struct work {
    const struct work_type *type;
    void *context;
    unsigned needs; /* a set of bits, like the next */
    unsigned makes;
    atomic_size_t end; /* how many items there are */

    /* The rest belong to the queue, and start as zeros. */
    atomic_size_t next;
    enum { WORK_NEW, WORK_PREPARING, WORK_RUNNING, WORK_FINISHING, WORK_DONE } state;
    size_t threads;    /* that are running its items */
    uint64_t retry_at; /* see `epoch` in queue.c */
};

/* Starts no item from `end` on any more.  All earlier items are still run. */
void work_stop_at(struct work *work, size_t end);

struct work_batch {
    struct work *works;
    size_t count;

    /* The rest belong to the queue, and start as zeros. */
    struct work_source *source;
    struct work_batch *next;
    size_t first_open; /* the first work that is not done */
    size_t threads;    /* that are using it */
};

struct work_source {
    /* Returns the next batch, or NULL after the last.  One thread at a time calls it. */
    struct work_batch *(*next_batch)(struct work_source *source, struct error *error);
    /* Called once for every batch.  `is_done` is false if an error has ended the source. */
    void (*close_batch)(struct work_batch *batch, bool is_done, struct error *error);

    /* The first error of its work.  Read it only once the source is done. */
    struct error error;

    /* The rest belong to the queue, and start as zeros. */
    struct work_source *next;
    size_t open_batches;
    bool is_supplying; /* a thread is in next_batch */
    bool is_exhausted; /* it has no more batches */
    bool is_done;
    atomic_bool has_failed;
};

/* The state that each thread keeps from one item to the next. */
struct worker_type {
    size_t bytes; /* it starts as zeros */
    /* Called when the thread leaves a piece of work. */
    void (*release)(void *worker);
};

/* Returns a queue that runs its work on up to `threads` threads, or NULL if none can be started. */
struct queue *queue_start(size_t threads, struct worker_type worker, struct error *error);

/* Adds a source, which must last until it is done.  Earlier sources are served first. */
void queue_add(struct queue *queue, struct work_source *source);

/* Whether the queue has finished with `source`. */
bool queue_is_done(struct queue *queue, const struct work_source *source);

/* Returns once the queue has finished with `source`. */
void queue_wait(struct queue *queue, const struct work_source *source);

/* The same, but returns false if that takes more than a few milliseconds. */
bool queue_wait_briefly(struct queue *queue, const struct work_source *source);

/* Ends the threads and frees the queue.  All its sources must be done.  Accepts NULL. */
void queue_stop(struct queue *queue);

#endif
