/* Runs the programs of one source.  This is where the engine enters this folder.
 *
 * The packages are fetched one after another, as threads become free, and each one's files are
 * dropped when it is done.  Each package is a batch of work in the queue.  Its results are put
 * together in a fixed order, so they do not depend on which thread ran what. */
#ifndef LUCKYPIPE_RUN_SOURCE_RUN_H
#define LUCKYPIPE_RUN_SOURCE_RUN_H

#include "run/steps/package_run.h"

struct source_run {
    struct work_source source; /* first, because the queue hands back a pointer to it */
    struct plan plan;
    struct run_context context;
    struct fetcher fetcher;
    struct store shared;          /* for the files that several packages need */
    const struct member *testlib; /* from find_best_testlib */
    uint64_t expected_progress;   /* what the run will add to the context's `progress` */
};

/* Returns a queue for the programs of all sources, or NULL after an error. */
struct queue *source_queue_start(size_t threads, struct error *error);

/* Returns a run whose `source` is ready for queue_add.  The dataset must be indexed.  The caller
 * sets the context's `builder`, `results`, `store` and both kinds of progress.  The results start
 * as zeros. */
struct source_run *source_run_open(const struct plan *plan, struct run_context context);

/* Frees a run that the queue has finished with, or was never given.  Its results stay. */
void source_run_close(struct source_run *self);

/* Frees the results of a run. */
void program_results_free(struct program_results *results);

#endif
