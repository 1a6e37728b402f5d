/* Decides which problem a package is of, or that it is foreign, from its reduced tests. */
#ifndef LUCKYPIPE_COMMAND_IDENTIFY_H
#define LUCKYPIPE_COMMAND_IDENTIFY_H

#include "command/job.h"
#include "command/reduce.h"

/* Sets the package's `problem` and `is_foreign`.  It uses whatever has been read; a package is
 * found foreign only for certain if its inputs have been answered and its answers read. */
void identify_package(const struct task *task, const struct dataset *dataset,
                      struct package *package);

/* Whether the tests would be foreign if they were a package. */
bool identify_as_foreign(const struct task *task, const struct dataset *dataset,
                         const struct package *package);

/* The problem that parses a test of this one: itself, unless it is another's variant. */
const struct problem *problem_behind(const struct problem *problem);

/* Whether an answer whose tokens are right has its capitals as `spelt_as` wants them. */
bool is_spelt_right(const struct reading *input, const struct form *archived,
                    const struct problem *spelt_as);

/* The form of an archived answer, or NULL if there is none or it was not read as one. */
const struct form *archived_form(const struct task *task, const struct dataset *dataset,
                                 const struct member *answer);

#endif
