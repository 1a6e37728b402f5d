/* The steps that prepare a package's tests, and validate their inputs and answers. */
#ifndef LUCKYPIPE_RUN_STEPS_INPUTS_H
#define LUCKYPIPE_RUN_STEPS_INPUTS_H

#include "run/steps/package_run.h"

/* For the package: gives each test the line ends that its judge would, and the answer of the
 * built-in solver if it has one. */
extern const struct work_type work_prepare_tests;

/* For one validator: runs it on the inputs. */
extern const struct work_type work_validate;

/* For one answer validator: runs it on the answers. */
extern const struct work_type work_validate_answers;

#endif
