/* The steps that generate, prepare and validate a package's inputs. */
#ifndef LUCKYPIPE_RUN_STEPS_INPUTS_H
#define LUCKYPIPE_RUN_STEPS_INPUTS_H

#include "run/steps/package_run.h"

/* For one generator: makes the inputs that are declared with it. */
extern const struct work_type work_generate;

/* For the package: gives each test the line ends that its judge would, and the answer of the
 * built-in solver if it has one. */
extern const struct work_type work_prepare_tests;

/* For one validator: runs it on the inputs. */
extern const struct work_type work_validate;

#endif
