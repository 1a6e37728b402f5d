/* What solve does with each test's answers: print them, or hash them and perhaps store them. */
#ifndef LUCKYPIPE_COMMAND_SOLVE_CONSUMER_H
#define LUCKYPIPE_COMMAND_SOLVE_CONSUMER_H

#include "pipeline/pipeline.h"
#include "publish/result.h"

#include <limits.h>

/* The state of a run. */
struct solving {
    bool claimed; /* the result has a destination; otherwise only its with_inputs is set */
    bool unchanged;
    struct result result;
    struct stamp stamp;
    char path[PATH_MAX];
};

extern const struct consumer solve_printer, solve_recorder;

#endif
