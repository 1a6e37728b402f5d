/* Runs one solution on one testcase and judges it.  Every command that runs a solution does so
 * through `evaluate`.  Batch, interactive and multi-pass problems are cases behind it. */
#ifndef LUCKYPIPE_RUN_EVALUATE_EVALUATE_H
#define LUCKYPIPE_RUN_EVALUATE_EVALUATE_H

#include "run/evaluate/call.h"

/* The conditions under which a solution is run. */
struct run_limits {
    struct bounds bounds;  /* at which it is killed */
    double judged_seconds; /* the time limit that the caller applies afterwards; or 0 */
    bool may_use_streams;  /* even if the testcase names files for input and output */
    bool is_unbuffered;
};

/* What a solution has written, for a caller that needs more than the verdict. */
struct solution_output {
    bool is_present;   /* false if the solution failed before its output could be judged */
    bool was_checked;  /* by the checker or the comparison, in a single pass */
    struct blob bytes; /* if there is no one output, the answer that the solution was judged with */
    struct run run;    /* which holds those bytes */
};

/* Runs `solution` on `testcase`, whose checker and interactor must be ready.  If the testcase has
 * no answer yet, the output is judged with itself as the answer.  Always sets `output`, which the
 * caller frees with solution_output_free. */
struct run_result evaluate(struct worker *worker, const struct built_program *solution,
                           const struct testcase *testcase, struct run_limits limits,
                           struct solution_output *output, struct error *error);

/* Closes the files of the output. */
void solution_output_free(struct solution_output *output);

/* Judges an output by the testcase's checker, or else by its comparison. */
struct run_result evaluate_output(struct worker *worker, const struct testcase *testcase,
                                  struct checked_output checked, struct error *error);

/* Returns the testcase's interactor or checker if that cannot be run, and otherwise NULL. */
const struct built_program *testcase_unready_program(const struct testcase *testcase);

/* For work that runs several programs in turn: call this before each, and the others' sandboxes
 * stay open.  The runs that follow are stopped at `deadline`; see struct runner. */
void worker_switch(struct worker *worker, const struct built_program *program, double deadline);

/* Closes the worker's sandboxes.  `worker` points to a struct worker. */
void worker_release(void *worker);

#endif
