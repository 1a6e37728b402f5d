/* Calls validators, checkers and interactors as their protocols say. */
#ifndef LUCKYPIPE_RUN_EVALUATE_CALL_H
#define LUCKYPIPE_RUN_EVALUATE_CALL_H

#include "run/evaluate/checker_result.h"
#include "run/evaluate/testcase.h"
#include "run/sandbox/file_bundle.h"

/* The file in which an interactor may leave an output for the checker. */
#define INTERACTOR_OUTPUT FEEDBACK_FOLDER "/output"

/* In a multi-pass problem, the file in which a checker or an interactor leaves the next input. */
#define NEXT_PASS_INPUT FEEDBACK_FOLDER "/nextpass.in"

/* A request, with the lists that it points to.  The lists start as zeros. */
struct call {
    struct request request;
    struct strings arguments;
    struct vector files; /* of struct source_file */
    char context[200];   /* the content of one of those; see struct protocol */
};

/* Adds the words of `line` to the call's arguments.  `line` may be NULL. */
void call_add_arguments(struct call *call, const char *line);

/* Puts a file into the program's working folder.  A `name` that ends in a slash makes a folder. */
void call_add_file(struct call *call, const char *name, struct blob blob);

/* Puts the testcase's own files there. */
void call_add_test_files(struct call *call, const struct testcase *testcase);

/* Frees the call's lists. */
void call_free(struct call *call);

/* What a checker is asked about, besides the testcase. */
struct checked_output {
    struct blob output;
    struct blob answer;                   /* usually the testcase's */
    const struct built_program *solution; /* that made the output; or NULL */
    double seconds;                       /* that it took */
};

/* What a checker or an interactor has left in its feedback folder. */
struct feedback {
    struct file_bundle_index index;
    struct run run; /* which holds the files */
    bool has_run;
};

/* Frees the feedback, and makes it all zeros. */
void feedback_free(struct feedback *feedback);

/* Fills a `call` that is all zeros for `program`, which is a checker or an interactor. */
void call_prepare(struct call *call, const struct built_program *program,
                  const struct testcase *testcase, struct checked_output checked);

/* Turns what `program` has said into a result.  `solution` is the one that it has judged, or NULL.
 */
struct run_result run_result_of_checker(const struct checker_result *said,
                                        const struct built_program *program, const struct run *run,
                                        const struct built_program *solution);

/* Runs `validator` on the testcase's input or, if it is an answer validator, on its answer. */
struct run_result call_validator(struct worker *worker, const struct built_program *validator,
                                 const struct testcase *testcase, struct error *error);

/* Runs the testcase's checker. */
struct run_result call_checker(struct worker *worker, const struct testcase *testcase,
                               struct checked_output checked, struct error *error);

/* The same, and also sets `feedback` to what the checker has left. */
struct run_result call_checker_for_feedback(struct worker *worker, const struct testcase *testcase,
                                            struct checked_output checked,
                                            struct feedback *feedback, struct error *error);

/* Whether the program had to be killed, for its time or its output. */
bool run_was_killed(const struct run *run);

#endif
