/* Takes sources through reading, parsing and answering, and hands the results to a command. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_PIPELINE_H
#define LUCKYPIPE_PIPELINE_THREADS_PIPELINE_H

#include "pipeline/threads/task.h"

/* Returns false if the pipeline itself broke down.  Failed sources are the command's to count. */
bool pipeline_run(const struct pipeline *pipeline, struct error *error);

/* From `finish`: reads the members whose readings have `wanted` set once more, with threads of its
 * own if that is much. Does nothing if the source cannot be reread. */
bool pipeline_read_wanted(struct task *task);

void pipeline_free_task(struct task *task);

#endif
