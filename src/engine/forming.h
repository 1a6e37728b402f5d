/* Forms the dataset of a source that has been read: its packages, tests and manifests. */
#ifndef LUCKYPIPE_ENGINE_FORMING_H
#define LUCKYPIPE_ENGINE_FORMING_H

#include "engine/job.h"

/* Fills the job's dataset.  With `copies_files`, every link that leads out of the source is a
 * fault. Prints nothing. */
bool forming_run(struct job *job, bool copies_files);

/* Whether the formed dataset has any test or fault. */
bool forming_found_tests(const struct job *job);

#endif
