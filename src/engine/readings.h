/* Finds what the pipeline has read of a dataset's files, and asks it to read them again.  These
 * functions follow links, so they can be used only after the dataset has been formed. */
#ifndef LUCKYPIPE_ENGINE_READINGS_H
#define LUCKYPIPE_ENGINE_READINGS_H

#include "package/model/fault.h"
#include "pipeline/threads/task.h"

/* Returns the reading of the member's content, or NULL if `member` is NULL or has no content. */
const struct reading *task_reading(const struct task *task, const struct member *member);

/* Asks pipeline_read_wanted to read the member's content for `uses`, unless that has been done. */
void task_want(struct task *task, const struct member *member, unsigned uses);

/* Like task_want, for uses that do not affect the rest of the member's record, which is kept.  Call
 * it after any task_want for the same member. */
void task_want_more(struct task *task, const struct member *member, unsigned uses);

/* Asks for the member to be read again for exactly `uses`, whatever it was read for before.  It is
 * parsed as `problem`, unless that is NULL. */
void task_want_anew(struct task *task, const struct member *member, unsigned uses,
                    const struct problem *problem);

/* Checks that the member has a usable name, that it was read for `uses`, and that it is well-formed
 * if those include parsing.  Otherwise sets `fault` and returns false. */
bool task_check(const struct task *task, const struct member *member, unsigned uses,
                struct fault *fault);

#endif
