/* Runs programs that have been built: one at a time, or two that talk to each other.  It knows
 * nothing of what they are for. */
#ifndef LUCKYPIPE_EXEC_RUN_H
#define LUCKYPIPE_EXEC_RUN_H

#include "exec/build.h"
#include "exec/cell.h"
#include "exec/ending.h"

struct request {
    struct bounds bounds;  /* its folder gets room for the given files on top */
    double judged_seconds; /* the limit that it is held to afterwards, if that is another; or 0 */
    const struct strings *arguments; /* or NULL */
    struct blob input;
    const struct source_file *given; /* in its folder; a name that ends in a slash is a folder */
    size_t given_count;
    const char *wanted; /* from its folder afterwards, as for parcel_add_tree; or NULL */
    enum { ERRORS_LAST_LINE, ERRORS_KEPT, ERRORS_IN_OUTPUT } errors;
    bool is_unbuffered;
};

/* The blobs last until run_free. */
struct run {
    struct bounds bounds;
    struct ending ending;
    struct blob output, errors, product; /* the last is a parcel */
    int files[ORDER_FILES];
};

/* Keeps a cell from one run of a program to the next.  All zeros is the start.  The thread that
 * uses it must close it, before the build goes. */
struct runner {
    const struct build *build;
    struct cell cell;
};

/* A program that fails is no error.  Free the run in any case. */
bool runner_run(struct runner *runner, const struct build *build, const struct request *request,
                struct run *run, struct error *error);

/* One of two programs, each of which reads what the other writes. */
struct party {
    struct runner *runner;
    const struct build *build;
    struct request request;
    struct run run;
};

struct dialogue {
    struct party solution, interactor;
    /* If the interactor ends first, and not with this exit status, the solution is stopped.  -1
     * never stops it. */
    int goes_on_at;
    bool interactor_was_first; /* set by the run */
};

bool runner_converse(struct dialogue *dialogue, struct error *error);

void runner_close(struct runner *runner);
void run_free(struct run *run);

static inline const char *run_text(const struct run *run, char text[ENDING_TEXT_BYTES])
{
    return ending_text(&run->ending, &run->bounds, text);
}

#endif
