/* The state of one package while its programs run.  The steps share it.  An item of work writes
 * only to its own test or to its own program's entry for that test, and the queue orders the rest.
 */
#ifndef LUCKYPIPE_RUN_STEPS_PACKAGE_RUN_H
#define LUCKYPIPE_RUN_STEPS_PACKAGE_RUN_H

#include "package/model/scheme.h"
#include "run/evaluate/testcase.h"
#include "run/queue.h"
#include "run/results.h"
#include "run/steps/plan.h"

/* What all the packages of a source share while programs run. */
struct run_context {
    const struct plan *plan;
    struct program_builder *builder;
    struct program_results *results;
    struct store *store; /* for the inputs and answers that are made, which outlast the run */
    struct run_counts counts;
    atomic_uint_fast64_t *progress; /* goes up for each build and run that is expected */
    struct search_progress *search_progress;
};

/* One test under one set of rules. */
struct test_run {
    struct testcase testcase; /* its rules include the user's limits */
    const struct test *test;
    const char *name;
    bool has_input;

    bool wants_answer;          /* an accepted solution is to make it */
    bool has_made_answer;       /* by a solution or a built-in solver */
    bool has_declared_answer;   /* by its generator, or in the package's configuration */
    bool is_refused;            /* it wants an answer, and the rule in answers.c gives none */
    bool replaces_wrong_answer; /* the solution that --jury names has overruled the stored one */
    struct program_run *maker;  /* the solution whose output is, or will be, the answer; or NULL */
    char *failure;              /* why its input or its answer was not made; or NULL */

    const char *outdated_file; /* a stored file that differs from the declared one; or NULL */
    bool outdated_has_crlf;

    struct run_result as_output; /* of the checker, given the stored answer as an output */
    bool checker_proves_answer;  /* it rejects a changed answer, even as both output and answer */
};

/* A program's run on one test, with what the steps have noted about it. */
struct test_attempt {
    struct run_result result;
    struct blob output; /* in the package's store, if it may become the answer */
    uint64_t tokens;    /* in its output; counted only if the checker rejects the stored answer */
    bool has_output;
    bool leaves_answer_unchecked; /* see checker_misses_wrong_answer */
};

/* One program, and its runs on the package's tests. */
struct program_run {
    struct package_run *package;
    const struct program *program;
    struct built_program built;
    bool gives_answers;            /* it is an accepted solution, and --jury has not replaced it */
    struct built_program trapping; /* in a search: the same, built to trap undefined behaviour */

    _Atomic(struct test_attempt *) attempts; /* by test; NULL until the program is ready */

    /* The package's lock guards these two while the program is being run. */
    size_t first_kills[2]; /* the first tests on which it was killed; or SIZE_MAX */
    size_t end; /* of the tests whose results count, if it is not run on any more; or SIZE_MAX */

    size_t *group_timeouts; /* by test_case's stopping_group: the first test that it was killed on,
                               plus one; or NULL. The lock guards this too */

    bool is_outvoted;                   /* it fails a test that another accepted solution passes */
    const struct test_run *failed_test; /* a stored one, so it may not make answers; or NULL */
    struct solution_result *result;     /* of a solution that is judged on all tests; or NULL */
    bool is_result_ready;               /* the package's lock guards this */
    struct vector warnings;             /* about that result; see program_run_warn */
};

struct package_run {
    struct work_batch batch; /* first, because the queue hands back a pointer to it */
    struct run_context *context;
    const struct plan *plan;
    const struct package *package;
    struct package_files files;
    struct package_result *result;

    struct test_run *tests;
    size_t test_count;
    struct program_run *programs; /* accepted solutions are in the order in which they are asked */
    size_t program_count;
    size_t next_unpublished;  /* among those; the lock guards it */
    struct vector self_tests; /* see self_tests.c */
    /* For missing tests; or NULL.  Whoever closes the package frees it first. */
    struct search *search;
    bool awaits_answers;            /* some test's answer has yet to be made */
    double least_seconds;           /* of a limit that leaves the right solutions their margin */
    double recommended_seconds;     /* that, rounded up */
    double derived_seconds;         /* the time limit where none is stated; or 0 */
    char io_files[2][NAME_MAX + 1]; /* for input and output by --io; empty if it does not apply */
    struct arena memory;            /* for the testcases' lists of files */

    atomic_uint_fast64_t made_bytes;   /* of generated inputs and kept outputs */
    atomic_int_fast64_t progress_left; /* of what this package is expected to add */
    _Atomic uint32_t short_stack_kib;  /* of any run; see struct run_result */
    pthread_mutex_t lock;              /* guards the result's memory */
    struct scheme scheme;
};

/* Loops over the programs of a struct package_run. */
#define FOR_PROGRAMS(name, run)                                                                    \
    for (struct program_run * (name) = (run)->programs;                                            \
         (name) < (run)->programs + (run)->program_count; (name)++)

/* The most that a generator or a solution may write where nothing is known of the right length. */
enum { MADE_FILE_MIB = 512 };

#define TIMEOUT_WITHOUT_PYPY                                                                       \
    "it times out under CPython, and its judge runs PyPy, which is missing or too old here; "      \
    "install Debian's package pypy3"

#define TOO_MUCH_MADE "the package's programs have made more than the limit of 8 GiB"

/* Returns the state for a package whose `files` have been fetched, with `count` `programs` that
 * take part.  The batch is left for the caller to fill.  Close it even after an error. */
struct package_run *package_run_open(struct run_context *context, struct package_files files,
                                     const struct program *const *programs, size_t count,
                                     struct error *error);

/* Frees the state, and drops the package's files. */
void package_run_close(struct package_run *self);

/* Returns a testcase of this package that has `rules` and their files, and no input or answer. */
struct testcase package_run_testcase(struct package_run *self, const struct rules *rules);

/* Returns the limits of the package's programs other than solutions. */
struct bounds package_run_helper_bounds(const struct package_run *self);

/* Returns the build of `program`, or NULL if that is NULL or takes no part. */
const struct built_program *package_run_find_built(const struct package_run *self,
                                                   const struct program *program);

/* Sets `blob` to the bytes of `content`.  Returns false if there are none, or they were not
 * fetched. */
bool package_run_find_content(const struct package_run *self, struct file_or_text content,
                              struct blob *blob);

/* Returns memory that lasts as long as the package's result.  Any thread may call it. */
void *package_run_take(struct package_run *self, size_t bytes);

/* Notes that the result of `solution` is complete. */
void package_run_publish(struct program_run *solution);

/* Counts `bytes` that a program has made.  Returns false if the package is then past its limit. */
bool package_run_count_made(struct package_run *self, uint64_t bytes);

/* Stores a copy of `made` as `kept`.  Returns false past that limit, and after an error. */
bool package_run_keep(struct package_run *self, struct blob made, struct blob *kept,
                      struct error *error);

/* Replaces `text` by a copy without these `irregularities` of line ends, if it has any. */
void package_run_fix_line_ends(const struct package_run *self, struct blob *text,
                               unsigned irregularities, struct error *error);

/* Moves the progress bar on by one build or run. */
void package_run_count_progress(struct package_run *self);

/* Returns a formatted text that lasts as long as the package's result.  Any thread may call it. */
const char *package_run_format(struct package_run *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds a warning of this `kind` to the result, or with NULL a fault.  `file` may be NULL.  It is
 * called only once all the package's work is done, so the order does not depend on the threads. */
void package_run_warn(struct package_run *self, const char *kind, const char *file,
                      const char *format, ...) PRINTF_LIKE(4, 5);

/* Adds a warning about a solution while it is summed up.  It joins the package's in the end. */
void program_run_warn(struct program_run *self, const char *kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Returns the program's result on test `index`, or NULL if it has none that counts. */
const struct run_result *program_run_result(const struct program_run *self, size_t index);

/* Whether the solution has timed out on test `index` under CPython, though its judge runs PyPy. */
static inline bool program_run_lacked_pypy(const struct program_run *self, size_t index)
{
    const struct run_result *result = program_run_result(self, index);
    return result && result->verdict == RUN_TLE && self->built.lacks_pypy;
}

/* Frees the program's results on all tests. */
void program_run_forget(struct program_run *self);

/* A `prepare` function for work whose context is a struct program_run.  Builds the program. */
enum readiness program_run_prepare(struct work *work, struct error *error);

/* Call this after the program of `work` was run on test `index`.  Stops running it once it was
 * killed on `max_kills` tests, which is 1 or 2; or 0 to go on in any case. */
void program_run_count_kill(struct work *work, size_t index, size_t max_kills);

/* Whether the program is no longer run on test `index`, because it was killed on earlier ones. */
bool program_run_is_stopped(struct program_run *self, size_t index);

#endif
