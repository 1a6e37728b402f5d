/* What would fail in a package is only doubtful among loose files, whose judge is not known. */
#ifndef LUCKYPIPE_COMMAND_VERIFY_DOUBTS_H
#define LUCKYPIPE_COMMAND_VERIFY_DOUBTS_H

#include "command/job.h"

/* Warns of a wrong second answer, of bytes that many judges trip on, and of mixed spelling. */
void doubts_warn(const struct task *task, struct dataset *dataset, const struct package *loose);

#endif
