/* Checks a source's archived answers and its checksums: all of verify but its report. */
#ifndef LUCKYPIPE_ENGINE_VERIFICATION_H
#define LUCKYPIPE_ENGINE_VERIFICATION_H

#include "engine/job.h"

/* Chooses the oracles, and checks files against their checksums. */
bool verification_run(struct job *job, enum trust trust);

/* Finds the first difference of each mismatch, and warns of what some judges would reject in loose
 * files. */
bool verification_explain(struct job *job);

/* Fills in a test's finding from the verification; a describe_test. */
void verification_describe(const struct job *job, const struct test *test, struct finding *finding);

/* Frees the verification's results. */
void verification_free(struct verification *verification);

/* Once programs have run: adds a defect for each broken checksum whose test they have failed.
 * Otherwise a test whose fault is known would hide the change of its file. */
void verification_separate_checksums(struct job *job);

#endif
