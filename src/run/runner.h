/* Runs programs that have been built: one at a time, or two that talk to each other.  It knows
 * nothing of what they are for. */
#ifndef LUCKYPIPE_RUN_RUNNER_H
#define LUCKYPIPE_RUN_RUNNER_H

#include "run/build/build.h"
#include "run/request.h"
#include "run/sandbox/box.h"
#include "run/sandbox/exit_info.h"

/* Keeps a box open from one run of a program to the next.  All zeros is the start.  The thread that
 * uses it must close it, before the build is released. */
struct runner {
    const struct build *build;
    struct box box;
    /* If this is set, a run is stopped at that time of system_seconds, and no run is cached. */
    double deadline;
};

/* Runs a program once.  A program that fails is not an error.  Free the run even after a failure.
 */
bool runner_run(struct runner *runner, const struct build *build, const struct request *request,
                struct run *run, struct error *error);

/* One of two programs, each of which reads what the other writes. */
struct participant {
    struct runner *runner;
    const struct build *build;
    struct request request;
    struct run run;
};

struct interaction {
    struct participant solution, interactor;
    /* If the interactor ends first, and not with this exit status, the solution is stopped.  -1
     * never stops it. */
    int continues_on_status;
    bool interactor_was_first; /* set by the run */
};

/* Runs a solution and an interactor together, and fills in both runs. */
bool runner_interact(struct interaction *interaction, struct error *error);

/* Closes the runner's box, if it is open. */
void runner_close(struct runner *runner);

/* Closes the files of a run. */
void run_free(struct run *run);

/* Writes why a run did not end well into `text`, and returns it. */
static inline const char *run_text(const struct run *run, char text[EXIT_TEXT_BYTES])
{
    return exit_text(&run->exit_info, &run->bounds, text);
}

#endif
