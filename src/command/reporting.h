/* What verify and validate share: a report on standard output. */
#ifndef LUCKYPIPE_COMMAND_REPORTING_H
#define LUCKYPIPE_COMMAND_REPORTING_H

#include "command/job.h"

/* Runs the pipeline between the report's opening and closing lines. */
enum status reporting_run(struct job *job, struct pipeline pipeline);

/* A pipeline's start callback. */
bool reporting_start(void *context, struct run *run);

/* Reports a finished source.  The survey may be NULL. */
void reporting_finish(struct job *job, struct run *run, const struct survey *survey);

#endif
