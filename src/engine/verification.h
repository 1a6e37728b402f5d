/* Checks a source's archived answers and its checksums: all of verify but its report. */
#ifndef LUCKYPIPE_ENGINE_VERIFICATION_H
#define LUCKYPIPE_ENGINE_VERIFICATION_H

#include "engine/job.h"

/* Chooses the oracles, and holds files to their checksums. */
bool verification_run(struct job *job, enum trust trust);

/* Finds the first difference of each mismatch, and warns of what in loose files some judges would
 * trip on. */
bool verification_explain(struct job *job);

/* A describe_test. */
void verification_describe(const struct job *job, const struct test *test, struct finding *finding);

void verification_free(struct verification *verification);

#endif
