/* The steps that judge solutions on all the tests of a package. */
#ifndef LUCKYPIPE_RUN_STEPS_VERDICTS_H
#define LUCKYPIPE_RUN_STEPS_VERDICTS_H

#include "run/steps/package_run.h"

/* For one solution or submission: runs it on every test, and fills its result. */
extern const struct work_type work_judge;

/* Once all of a package's own solutions are judged: warns if nothing has validated its inputs. */
void verdicts_conclude(struct package_run *package, struct error *error);

#endif
