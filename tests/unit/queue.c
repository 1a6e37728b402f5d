/* The queue of work, with made-up work that checks the order in which it is run. */
#include "../support/tap.h"

#include "run/queue.h"

#include <stdlib.h>
#include <time.h>

enum { SOURCES = 4, BATCHES = 5, WORKS = 6, ITEMS = 20, NEVER = -1 };

/* What one piece of work is to do, and what has happened to it. */
struct fake_work {
    struct fake_batch *batch;
    enum readiness readiness;
    int busy_times; /* for which it is not ready yet */
    int stops_at;   /* the item that stops it; or NEVER, like the next */
    int fails_at;
    atomic_int runs[ITEMS];
    atomic_int finishes;
};

struct fake_batch {
    struct work_batch batch;
    struct work works[WORKS];
    struct fake_work fakes[WORKS];
    int closings;
    bool was_done;
};

struct fake_source {
    struct work_source source;
    struct fake_batch batches[BATCHES];
    size_t count, supplied;
};

static struct fake_source sources[SOURCES];
static atomic_int violations, open_batches, most_open, meeting;

/* Everything that the work needs must have been finished. */
static void check_needs(const struct work *work)
{
    const struct fake_batch *batch = ((const struct fake_work *)work->context)->batch;
    for (size_t i = 0; &batch->works[i] != work; i++)
        violations += (batch->works[i].makes & work->needs) && batch->fakes[i].finishes != 1;
}

static enum readiness prepare(struct work *work, struct error *error)
{
    (void)error;
    struct fake_work *fake = work->context;
    if (work->type->is_lazy)
        check_needs(work);
    return fake->busy_times-- > 0 ? WORK_BUSY : fake->readiness;
}

static void run(void *worker, struct work *work, size_t index, struct error *error)
{
    struct fake_work *fake = work->context;
    check_needs(work);
    fake->runs[index]++;

    /* A thread is released before it goes on to other work. */
    struct work **current = worker;
    violations += *current && *current != work;
    *current = work;
    if ((int)index == fake->stops_at)
        work_stop_at(work, index + 1);
    if ((int)index == fake->fails_at)
        error_set(error, "item %zu failed", index);
}

static void finish(struct work *work, struct error *error)
{
    (void)error;
    check_needs(work);
    ((struct fake_work *)work->context)->finishes++;
}

static void release(void *worker)
{
    *(struct work **)worker = NULL;
}

static const struct work_type eager = {prepare, run, finish, false},
                              lazy = {prepare, run, finish, true};

static struct work_batch *next_batch(struct work_source *source, struct error *error)
{
    (void)error;
    struct fake_source *fake = (struct fake_source *)source;
    if (fake->supplied == fake->count)
        return NULL;
    int count = ++open_batches;
    for (int most = most_open;
         count > most && !atomic_compare_exchange_weak(&most_open, &most, count);)
        continue;
    return &fake->batches[fake->supplied++].batch;
}

static void close_batch(struct work_batch *batch, bool is_done, struct error *error)
{
    (void)error;
    ((struct fake_batch *)batch)->closings++;
    ((struct fake_batch *)batch)->was_done = is_done;
    open_batches--;
}

/* Makes sources of `count` batches, whose work has random needs. */
static void make_sources(size_t count)
{
    violations = most_open = 0;
    for (struct fake_source *source = sources; source < sources + SOURCES; source++) {
        *source = (struct fake_source){
            .source = {.next_batch = next_batch, .close_batch = close_batch}, .count = count};
        for (struct fake_batch *batch = source->batches; batch < source->batches + BATCHES;
             batch++) {
            batch->batch = (struct work_batch){.works = batch->works, .count = WORKS};
            for (size_t i = 0; i < WORKS; i++) {
                batch->fakes[i] =
                    (struct fake_work){.batch = batch, .stops_at = NEVER, .fails_at = NEVER};
                batch->works[i] = (struct work){.type = random_below(2) ? &eager : &lazy,
                                                .context = &batch->fakes[i],
                                                .needs = (unsigned)random_below(8),
                                                .makes = 1U << random_below(3),
                                                .end = ITEMS};
            }
        }
    }
}

static void run_sources(size_t threads)
{
    struct queue *queue = queue_start(threads, (struct worker_type){sizeof(struct work *), release},
                                      &(struct error){0});
    for (size_t i = 0; i < SOURCES; i++)
        queue_add(queue, &sources[i].source);
    for (size_t i = 0; i < SOURCES; i++) {
        queue_wait(queue, &sources[i].source);
        violations += !queue_is_done(queue, &sources[i].source);
    }
    queue_stop(queue);
}

/* Whether the work was finished, and exactly its first `count` items were run once. */
static bool has_run(const struct fake_work *fake, int count)
{
    for (int i = 0; i < ITEMS; i++)
        if (fake->runs[i] != (i < count))
            return false;
    return fake->finishes == 1;
}

static bool is_complete(const struct fake_source *source)
{
    for (const struct fake_batch *batch = source->batches; batch < source->batches + source->count;
         batch++)
        for (size_t i = 0; i < WORKS; i++)
            if (!has_run(&batch->fakes[i], ITEMS) || batch->closings != 1 || !batch->was_done)
                return false;
    return !error_is_set(&source->source.error);
}

static void every_item_runs_once_after_what_it_needs(void)
{
    for (size_t threads = 1; threads <= 8; threads++) {
        make_sources(BATCHES);
        run_sources(threads);
        for (size_t i = 0; i < SOURCES; i++)
            REQUIRE(is_complete(&sources[i]), "source %zu on %zu threads", i, threads);
        REQUIRE(violations == 0 && (size_t)most_open <= 2 * threads,
                "%d batches open on %zu threads", most_open, threads);
    }
}

static void work_can_be_skipped_put_off_or_stopped(void)
{
    make_sources(1);
    struct fake_work *fakes = sources[0].batches[0].fakes;
    fakes[0].readiness = WORK_SKIPPED;
    fakes[1].busy_times = 2;
    fakes[2].stops_at = 4;
    run_sources(1);
    REQUIRE(has_run(&fakes[0], 0) && has_run(&fakes[1], ITEMS) && has_run(&fakes[2], 5) &&
                has_run(&fakes[3], ITEMS),
            "some item was run wrongly");
    REQUIRE(fakes[1].busy_times == -1 && violations == 0, "it was prepared %d times",
            2 - fakes[1].busy_times);
}

static void an_error_ends_only_its_own_source(void)
{
    for (size_t threads = 1; threads <= 4; threads++) {
        make_sources(BATCHES);
        struct fake_source *failing = &sources[1];
        failing->batches[1].fakes[2].fails_at = 7;
        run_sources(threads);
        REQUIRE(is_complete(&sources[0]) && is_complete(&sources[2]) && is_complete(&sources[3]),
                "on %zu threads", threads);
        REQUIRE(error_is_set(&failing->source.error) && !failing->batches[1].was_done &&
                    failing->batches[1].fakes[2].finishes == 0,
                "on %zu threads", threads);
        for (size_t i = 0; i < BATCHES; i++)
            REQUIRE(failing->batches[i].closings == (i < failing->supplied),
                    "batch %zu on %zu threads", i, threads);
    }
}

/* Returns only once an item of every source is running.  The wait is bounded so that a queue that
 * runs sources one after another fails the test, and does not hang. */
static void meet(void *worker, struct work *work, size_t index, struct error *error)
{
    (void)worker, (void)work, (void)index;
    meeting++;
    for (int tries = 0; meeting < SOURCES && tries < 20000; tries++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    if (meeting < SOURCES)
        error_set(error, "only %d sources ran at once", meeting);
}

static void sources_run_at_the_same_time(void)
{
    static const struct work_type meeting_work = {.run = meet};
    make_sources(1);
    for (size_t i = 0; i < SOURCES; i++) {
        sources[i].batches[0].works[0] = (struct work){.type = &meeting_work, .end = 1};
        sources[i].batches[0].batch.count = 1;
    }
    run_sources(SOURCES);
    for (size_t i = 0; i < SOURCES; i++)
        REQUIRE(!error_is_set(&sources[i].source.error), "%s", sources[i].source.error.text);
}

static void a_source_may_be_empty(void)
{
    make_sources(0);
    run_sources(2);
    REQUIRE(violations == 0 && most_open == 0 && is_complete(&sources[0]), "a batch was opened");
}

int main(void)
{
    RUN(every_item_runs_once_after_what_it_needs);
    RUN(work_can_be_skipped_put_off_or_stopped);
    RUN(an_error_ends_only_its_own_source);
    RUN(sources_run_at_the_same_time);
    RUN(a_source_may_be_empty);
    return tap_done();
}
