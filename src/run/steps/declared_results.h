/* Reads what a jury's solution says of itself, in comments: DOMjudge's @EXPECTED_RESULTS@ and
 * @EXPECTED_SCORE@, and the @EXPECTED_GRADES@ of Nordic and European olympiads. */
#ifndef LUCKYPIPE_RUN_STEPS_DECLARED_RESULTS_H
#define LUCKYPIPE_RUN_STEPS_DECLARED_RESULTS_H

#include "run/build/package_files.h"

/* Returns `solution`, or else a copy in `memory` that also has the expectations from its text. */
const struct program *declared_results_apply(const struct package_files *files,
                                             struct arena *memory, const struct program *solution,
                                             struct error *error);

#endif
