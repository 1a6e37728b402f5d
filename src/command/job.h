/* One invocation of a command that reads sources: what all of them do around the pipeline. */
#ifndef LUCKYPIPE_COMMAND_JOB_H
#define LUCKYPIPE_COMMAND_JOB_H

#include "command/command.h"
#include "dataset/fault.h"
#include "pipeline/pipeline.h"
#include "terminal/progress.h"

struct job {
    const struct options *options;
    const void *steps; /* the command's */
    struct progress progress;
    /* These belong to the pipeline's finish callback. */
    enum status status;
    struct report report;
};

static inline struct job *job_of(const struct task *task)
{
    return task->pipeline->context;
}

/* Fills in the rest of the pipeline, with the job as its context, and runs it. */
enum status job_run(struct job *job, struct pipeline pipeline);

/* For the start callback: the first initialises task->source, and the second probes it. */
void job_init_source(struct task *task);
bool job_probe_source(struct task *task);

/* The rest are for the finish callback, in this order.  Any error is the task's. */

/* Returns false if the source has failed or holds no test.  Free the dataset in any case. */
bool job_form_dataset(struct task *task, struct dataset *dataset);

/* Asks that pipeline_read_wanted read a member's content for these uses, unless it has been. */
void job_want(struct task *task, const struct dataset *dataset, const struct member *member,
              unsigned uses);

/* Once all reading is done.  Returns false if the source has failed or changed. */
bool job_check_source(struct task *task, const struct dataset *dataset);

/* Returns the reading of a member's content, or NULL if it has no content. */
const struct reading *job_reading(const struct task *task, const struct dataset *dataset,
                                  const struct member *member);

/* Looks for a fault in a member's name, a lack of content, and, if `uses` asks for parsing, a
 * malformed test.  Without one, job_reading has all those uses. */
bool job_find_fault(const struct task *task, const struct dataset *dataset,
                    const struct member *member, unsigned uses, struct fault *fault);

/* Counts the skipped files and the warnings, and prints the latter. */
void job_warn(const struct task *task, const struct dataset *dataset, struct counts *counts);

/* Ends a source's output with its error, or else with its counts.  `passed` is the word for a test
 * that has no fault; without it the counts are not printed. */
void job_conclude(struct task *task, const struct counts *counts, const char *passed);

/* The status that a source's counts call for. */
enum status status_of_counts(const struct counts *counts, bool strict);

#endif
