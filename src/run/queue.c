#include "run/queue.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "base/system.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* How much of a batch's work may be prepared ahead, beyond two for each thread.  It is limited
 * because prepared work holds a compiled program. */
enum { PREPARED_AHEAD = 16 };

struct queue {
    struct worker_type worker;
    size_t thread_limit;
    size_t thread_count; /* that were started; only queue_start and queue_stop use it */
    pthread_t *threads;

    /* The lock guards the rest, and the queue's own fields of sources, batches and work. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct work_source *sources; /* that are not done, the oldest first */
    struct work_batch *batches;  /* that are open, the oldest first */
    size_t batch_count;          /* counting those that are being supplied or closed */
    uint64_t epoch;              /* goes up whenever busy work may no longer be busy */
    bool is_stopping;
};

/* What a thread can do with a piece of work, the most urgent first. */
enum action { ACTION_BEGIN, ACTION_PREPARE, ACTION_JOIN, ACTION_NONE };

struct choice {
    enum action action;
    struct work_batch *batch;
    struct work *work;
};

void work_stop_at(struct work *work, size_t end)
{
    size_t old = work->end;
    while (end < old && !atomic_compare_exchange_weak(&work->end, &old, end))
        continue;
}

/* All the static functions below, but the last, are called and return with the lock held. */

/* `is_due` says that everything the work needs has been made. */
static enum action action_for(const struct queue *self, const struct work *work, bool is_due)
{
    if (work->state == WORK_NEW && (is_due || !work->type->is_lazy) &&
        work->retry_at <= self->epoch)
        return ACTION_PREPARE;
    if (work->state != WORK_RUNNING || !is_due)
        return ACTION_NONE;
    if (work->threads == 0)
        return ACTION_BEGIN;
    return work->next < work->end ? ACTION_JOIN : ACTION_NONE;
}

static struct choice choose(const struct queue *self)
{
    struct choice best = {.action = ACTION_NONE};
    size_t lookahead = 2 * self->thread_limit + PREPARED_AHEAD;
    for (struct work_batch *batch = self->batches; batch; batch = batch->next) {
        if (batch->source->has_failed)
            continue;
        unsigned not_made = 0;
        size_t seen = 0;
        for (size_t i = batch->first_open; i < batch->count && seen < lookahead; i++) {
            struct work *work = &batch->works[i];
            if (work->state == WORK_DONE)
                continue;
            enum action action = action_for(self, work, !(work->needs & not_made));
            if (action < best.action)
                best = (struct choice){action, batch, work};
            not_made |= work->makes;
            seen += !work->type->is_lazy;
        }
    }
    return best;
}

/* If `error` is set, ends the source with it.  Clears `error` for the thread's next action. */
static void pass_error(struct work_source *source, struct error *error)
{
    if (!error_is_set(error))
        return;
    error_copy(&source->error, error);
    source->has_failed = true;
    error_clear(error);
}

static void prepare(struct queue *self, struct choice choice, struct error *error)
{
    struct work *work = choice.work;
    work->state = WORK_PREPARING;
    work->retry_at = self->epoch + 1;

    pthread_mutex_unlock(&self->lock);
    enum readiness readiness = work->type->prepare ? work->type->prepare(work, error) : WORK_READY;
    pthread_mutex_lock(&self->lock);

    if (readiness == WORK_BUSY) {
        work->state = WORK_NEW;
        return;
    }
    self->epoch++;
    work->state = WORK_RUNNING;
    if (readiness == WORK_SKIPPED)
        work->end = 0;
}

static void finish(struct queue *self, struct choice choice, struct error *error)
{
    struct work_batch *batch = choice.batch;
    choice.work->state = WORK_FINISHING;

    pthread_mutex_unlock(&self->lock);
    if (choice.work->type->finish)
        choice.work->type->finish(choice.work, error);
    pthread_mutex_lock(&self->lock);

    choice.work->state = WORK_DONE;
    while (batch->first_open < batch->count && batch->works[batch->first_open].state == WORK_DONE)
        batch->first_open++;
}

/* The last thread to leave the work finishes it, unless its source has failed. */
static void run_items(struct queue *self, struct choice choice, void *worker, struct error *error)
{
    struct work *work = choice.work;
    struct work_source *source = choice.batch->source;
    work->threads++;
    pthread_cond_broadcast(&self->changed);

    pthread_mutex_unlock(&self->lock);
    for (size_t index; !source->has_failed && !error_is_set(error) && cancel_check(error) &&
                       (index = work->next++) < work->end;)
        work->type->run(worker, work, index, error);
    self->worker.release(worker);
    pthread_mutex_lock(&self->lock);

    pass_error(source, error);
    if (--work->threads == 0 && !source->has_failed)
        finish(self, choice, error);
}

/* Returns false if there was nothing to do.  So do the next two. */
static bool do_some_work(struct queue *self, void *worker, struct error *error)
{
    struct choice choice = choose(self);
    if (choice.action == ACTION_NONE)
        return false;
    choice.batch->threads++;
    if (choice.action == ACTION_PREPARE)
        prepare(self, choice, error);
    else
        run_items(self, choice, worker, error);
    choice.batch->threads--;
    pass_error(choice.batch->source, error);
    return true;
}

static bool close_a_batch(struct queue *self, struct error *error)
{
    for (struct work_batch **link = &self->batches; *link; link = &(*link)->next) {
        struct work_batch *batch = *link;
        struct work_source *source = batch->source;
        bool has_failed = source->has_failed;
        if (batch->threads > 0 || (batch->first_open < batch->count && !has_failed))
            continue;
        *link = batch->next;

        pthread_mutex_unlock(&self->lock);
        source->close_batch(batch, !has_failed, error);
        pthread_mutex_lock(&self->lock);

        pass_error(source, error);
        source->open_batches--;
        self->batch_count--;
        return true;
    }
    return false;
}

static bool open_a_batch(struct queue *self, struct error *error)
{
    struct work_source *source = self->sources;
    while (source && (source->is_supplying || source->is_exhausted || source->has_failed))
        source = source->next;
    if (!source || self->batch_count >= 2 * self->thread_limit)
        return false;
    source->is_supplying = true;
    self->batch_count++;

    pthread_mutex_unlock(&self->lock);
    struct work_batch *batch = source->next_batch(source, error);
    pthread_mutex_lock(&self->lock);

    pass_error(source, error);
    source->is_supplying = false;
    if (!batch) {
        source->is_exhausted = true;
        self->batch_count--;
        return true;
    }
    struct work_batch **link = &self->batches;
    while (*link)
        link = &(*link)->next;
    *link = batch;
    batch->source = source;
    source->open_batches++;
    return true;
}

/* Fails every source if the run was cancelled, and removes those that are done. */
static void update_sources(struct queue *self, struct error *error)
{
    for (struct work_source **link = &self->sources; *link;) {
        struct work_source *source = *link;
        cancel_check(error);
        pass_error(source, error);
        if ((source->is_exhausted || source->has_failed) && !source->is_supplying &&
            source->open_batches == 0) {
            *link = source->next;
            source->is_done = true;
            pthread_cond_broadcast(&self->changed);
        } else {
            link = &source->next;
        }
    }
}

static struct timespec time_after(long milliseconds)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long nanoseconds = now.tv_nsec + milliseconds * 1000000;
    return (struct timespec){now.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

/* While there is work, a thread wakes now and then, to notice a cancellation. */
static void wait_for_change(struct queue *self)
{
    if (!self->sources) {
        pthread_cond_wait(&self->changed, &self->lock);
        return;
    }
    struct timespec until = time_after(CANCEL_POLL_MS);
    if (pthread_cond_timedwait(&self->changed, &self->lock, &until) != 0)
        self->epoch++;
}

/* The main function of each thread. */
static void *serve(void *queue)
{
    struct queue *self = queue;
    void *worker = xcalloc(1, self->worker.bytes);
    struct error error = {0};
    pthread_mutex_lock(&self->lock);
    while (!self->is_stopping) {
        update_sources(self, &error);
        if (close_a_batch(self, &error) || do_some_work(self, worker, &error) ||
            open_a_batch(self, &error))
            pthread_cond_broadcast(&self->changed);
        else
            wait_for_change(self);
    }
    pthread_mutex_unlock(&self->lock);
    free(worker);
    return NULL;
}

struct queue *queue_start(size_t threads, struct worker_type worker, struct error *error)
{
    struct queue *self = xmalloc(sizeof *self);
    *self = (struct queue){.worker = worker,
                           .thread_limit = threads,
                           .threads = xcalloc(threads, sizeof *self->threads),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};

    /* Results do not depend on the number of threads, so one is enough. */
    while (self->thread_count < threads &&
           system_start_thread(&self->threads[self->thread_count], serve, self))
        self->thread_count++;
    if (self->thread_count > 0)
        return self;
    queue_stop(self);
    error_set(error, "cannot start a thread to run programs");
    return NULL;
}

void queue_add(struct queue *queue, struct work_source *source)
{
    pthread_mutex_lock(&queue->lock);
    struct work_source **link = &queue->sources;
    while (*link)
        link = &(*link)->next;
    *link = source;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

bool queue_is_done(struct queue *queue, const struct work_source *source)
{
    pthread_mutex_lock(&queue->lock);
    bool is_done = source->is_done;
    pthread_mutex_unlock(&queue->lock);
    return is_done;
}

void queue_wait(struct queue *queue, const struct work_source *source)
{
    pthread_mutex_lock(&queue->lock);
    while (!source->is_done)
        pthread_cond_wait(&queue->changed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

bool queue_wait_briefly(struct queue *queue, const struct work_source *source)
{
    enum { BRIEF_MS = 50 };
    struct timespec until = time_after(BRIEF_MS);
    pthread_mutex_lock(&queue->lock);
    if (!source->is_done)
        pthread_cond_timedwait(&queue->changed, &queue->lock, &until);
    bool is_done = source->is_done;
    pthread_mutex_unlock(&queue->lock);
    return is_done;
}

void queue_stop(struct queue *queue)
{
    if (!queue)
        return;
    pthread_mutex_lock(&queue->lock);
    queue->is_stopping = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    for (size_t i = 0; i < queue->thread_count; i++)
        pthread_join(queue->threads[i], NULL);
    free(queue->threads);
    free(queue);
}
