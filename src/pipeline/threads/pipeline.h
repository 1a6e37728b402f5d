/* Takes sources through reading, parsing and answering, and hands the results to a command. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_PIPELINE_H
#define LUCKYPIPE_PIPELINE_THREADS_PIPELINE_H

#include "pipeline/threads/task.h"

/* Reads every source, and calls the functions in `pipeline` for each. */
void pipeline_run(const struct pipeline *pipeline);

/* For use in `finish`: reads again the members whose readings have `wanted` set.  It starts threads
 * of its own if there is much to read.  Does nothing if the source cannot be reread. */
bool pipeline_read_wanted(struct task *task);

/* Frees a task that `finish` was given, and closes its source. */
void pipeline_free_task(struct task *task);

#endif
