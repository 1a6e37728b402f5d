#include "run/queue.h"

#include "base/cancel.h"
#include "base/thread_group.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* How many chores of a batch may be ready ahead, beyond two for each thread.  Each holds a build.
 */
enum { CHORES_AHEAD = 16 };

/* The lock guards the queue, and all that is its own in batches and chores but `next`. */
struct queue {
    const struct queue_steps *steps;
    size_t threads;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct chore_batch *batches; /* the oldest first */
    size_t batch_count;
    bool is_fetching, is_drained;
    uint64_t turn; /* goes up whenever a chore that was busy may no longer be */
};

/* What a thread can do with a chore, the most urgent first. */
enum deed { DEED_BEGIN, DEED_PREPARE, DEED_JOIN, DEED_NONE };

void chore_cut(struct chore *chore, size_t end)
{
    for (size_t old = chore->end;
         end < old && !atomic_compare_exchange_weak(&chore->end, &old, end);)
        continue;
}

static enum deed deed_of(const struct queue *self, const struct chore *chore, bool is_due)
{
    if (chore->state == CHORE_NEW)
        return (is_due || !chore->type->is_lazy) && chore->put_off_until <= self->turn
                   ? DEED_PREPARE
                   : DEED_NONE;
    if (chore->state != CHORE_STEPPING || !is_due)
        return DEED_NONE;
    return chore->workers == 0 ? DEED_BEGIN : chore->next < chore->end ? DEED_JOIN : DEED_NONE;
}

struct choice {
    enum deed deed;
    struct chore_batch *batch;
    struct chore *chore;
};

static struct choice choose(const struct queue *self)
{
    struct choice best = {.deed = DEED_NONE};
    for (struct chore_batch *batch = self->batches; batch; batch = batch->next) {
        unsigned due = UINT_MAX;
        size_t seen = 0;
        for (size_t i = batch->first; i < batch->count && seen < 2 * self->threads + CHORES_AHEAD;
             i++) {
            struct chore *chore = &batch->chores[i];
            if (chore->state == CHORE_DONE)
                continue;
            enum deed deed = deed_of(self, chore, chore->rank <= due);
            if (deed < best.deed)
                best = (struct choice){deed, batch, chore};
            due = due == UINT_MAX && !chore->type->is_extra ? chore->rank : due;
            seen += !chore->type->is_lazy;
        }
    }
    return best;
}

/* The rest are called, and return, with the lock held. */
static void close_if_done(struct queue *self, struct chore_batch *batch, struct error *error)
{
    while (batch->first < batch->count && batch->chores[batch->first].state == CHORE_DONE)
        batch->first++;
    if (batch->first < batch->count)
        return;
    struct chore_batch **link = &self->batches;
    while (*link != batch)
        link = &(*link)->next;
    *link = batch->next;
    pthread_mutex_unlock(&self->lock);
    self->steps->close(batch, !error_is_set(error), error);
    pthread_mutex_lock(&self->lock);
    self->batch_count--;
}

static void finish(struct queue *self, struct choice choice, struct error *error)
{
    choice.chore->state = CHORE_FINISHING;
    pthread_mutex_unlock(&self->lock);
    if (choice.chore->type->finish)
        choice.chore->type->finish(choice.chore, error);
    pthread_mutex_lock(&self->lock);
    if (error_is_set(error))
        return;
    choice.chore->state = CHORE_DONE;
    close_if_done(self, choice.batch, error);
}

static void prepare(struct queue *self, struct choice choice, void *worker, struct error *error)
{
    struct chore *chore = choice.chore;
    chore->state = CHORE_PREPARING;
    chore->put_off_until = self->turn + 1;
    pthread_mutex_unlock(&self->lock);
    enum readiness readiness =
        chore->type->prepare ? chore->type->prepare(worker, chore, error) : CHORE_READY;
    pthread_mutex_lock(&self->lock);
    if (error_is_set(error))
        return;
    self->turn += readiness != CHORE_BUSY;
    chore->state = readiness == CHORE_BUSY ? CHORE_NEW : CHORE_STEPPING;
    if (readiness == CHORE_SKIPPED)
        chore->end = 0;
}

/* A chore that meets an error is never finished. */
static void take_steps(struct queue *self, struct choice choice, void *worker,
                       const atomic_bool *has_failed, struct error *error)
{
    struct chore *chore = choice.chore;
    chore->workers++;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    for (size_t index; !*has_failed && !error_is_set(error) && cancel_check(error) &&
                       (index = chore->next++) < chore->end;)
        chore->type->step(worker, chore, index, error);
    self->steps->rest(worker);
    pthread_mutex_lock(&self->lock);
    if (!*has_failed && !error_is_set(error) && --chore->workers == 0)
        finish(self, choice, error);
}

static void fetch(struct queue *self, struct error *error)
{
    self->is_fetching = true;
    pthread_mutex_unlock(&self->lock);
    struct chore_batch *batch = self->steps->fetch(self->steps->context, error);
    pthread_mutex_lock(&self->lock);
    self->is_fetching = false;
    self->is_drained = !batch;
    if (!batch)
        return;
    struct chore_batch **link = &self->batches;
    while (*link)
        link = &(*link)->next;
    *link = batch;
    self->batch_count++;
    close_if_done(self, batch, error);
}

static void wait_for_change(struct queue *self)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + CANCEL_POLL_MS * 1000000L;
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    self->turn += pthread_cond_timedwait(&self->changed, &self->lock, &until) != 0;
}

static void work(void *context, const atomic_bool *has_failed, struct error *error)
{
    struct queue *self = context;
    void *worker = calloc(1, self->steps->worker_bytes);
    if (!worker)
        error_memory(error);
    pthread_mutex_lock(&self->lock);
    while (!*has_failed && !error_is_set(error) && cancel_check(error) &&
           !(self->is_drained && !self->batches)) {
        struct choice choice = choose(self);
        if (choice.deed == DEED_PREPARE) {
            prepare(self, choice, worker, error);
        } else if (choice.deed != DEED_NONE) {
            take_steps(self, choice, worker, has_failed, error);
        } else if (!self->is_fetching && !self->is_drained &&
                   self->batch_count < 2 * self->threads) {
            fetch(self, error);
        } else {
            wait_for_change(self);
            continue;
        }
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    free(worker);
}

bool queue_run(const struct queue_steps *steps, size_t threads, struct error *error)
{
    struct queue self = {.steps = steps,
                         .threads = threads,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    bool ok = thread_group_run(threads, work, &self, error);
    for (struct chore_batch *batch = self.batches, *next; batch; batch = next) {
        next = batch->next;
        steps->close(batch, false, error);
    }
    return ok;
}
