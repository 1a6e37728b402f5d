/* The progress bar.  It has a thread of its own, which mostly sleeps, so that it keeps moving while
 * the pipeline waits on a slow source. */
#ifndef LUCKYPIPE_REPORT_TERMINAL_PROGRESS_H
#define LUCKYPIPE_REPORT_TERMINAL_PROGRESS_H

#include "base/buffer.h"
#include "run/results.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdint.h>

/* All zeros is a bar that is not shown. */
struct progress {
    bool shown, total_is_known;
    size_t sources;
    atomic_uint_fast64_t read, total, finished_bytes, finished_sources;
    atomic_uint_fast64_t steps, steps_done;
    struct search_progress search;
    pthread_t thread;
    sem_t stop;
};

/* Shows the bar for these sources.  If `paths` is NULL, the amount of work is unknown. */
void progress_start(struct progress *progress, const struct strings *paths);

/* Erases the bar, and stops its thread. */
void progress_stop(struct progress *progress);

/* Adds bytes to the expected total.  A directory's size is known only once it has been probed. */
void progress_add_work(struct progress *progress, uint64_t bytes);

/* Counts a source of this size as done. */
void progress_finish_source(struct progress *progress, uint64_t bytes);

/* Expects this many more builds and runs, which their threads then add to `steps_done`.  Until they
 * are done, the bar shows them instead of bytes. */
void progress_expect_steps(struct progress *progress, uint64_t steps);

#endif
