/* One invocation of a command: what all commands do around the pipeline. */
#ifndef LUCKYPIPE_COMMAND_JOB_H
#define LUCKYPIPE_COMMAND_JOB_H

#include "cli/options.h"
#include "pipeline/pipeline.h"
#include "terminal/process.h"
#include "terminal/progress.h"

struct job {
    const struct options *options;
    struct progress progress;
    /* These belong to the pipeline's finish callback. */
    enum status status;
    struct report report;
};

enum status solve_command(struct job *job); /* and generate */
enum status verify_command(struct job *job);
enum status validate_command(struct job *job);

/* Fills in the rest of the pipeline, with the job as its context, and runs it. */
enum status job_run(struct job *job, struct pipeline pipeline);

/* Initialises run->source. */
void job_name_source(struct job *job, struct run *run, struct source_options options);
bool job_probe_source(struct job *job, struct run *run);

/* Mentions skipped files, and counts the tests.  Returns false if the source has failed. */
bool job_summarise(struct job *job, struct run *run, struct summary *summary);

/* Ends a source's output with its error, or else with its summary if it has one. */
void job_conclude(struct job *job, struct run *run, const struct summary *summary,
                  const char *passed);

#endif
