/* What running a source's programs has shown: a result for each test, solution and package. */
#ifndef LUCKYPIPE_RUN_RESULTS_H
#define LUCKYPIPE_RUN_RESULTS_H

#include "package/compare/comparator.h"
#include "package/model/dataset.h"
#include "pipeline/read/stream/blob.h"

#include <stdatomic.h>

/* What a package's programs have found out about one test.  All zeros is nothing. */
struct test_result {
    bool is_checked;
    bool has_warning;  /* of its own, which says why it is not checked */
    bool explains_gap; /* the fault is the reason why its missing answer was not made */
    enum fault_kind fault;
    const char *file; /* that the fault is in */
    const char *message;
    const struct difference *difference; /* of a mismatch; or NULL */

    /* What was made for the test, if the command writes answers. */
    bool has_input;
    bool has_answer;
    struct blob input;
    struct blob answer;
};

/* One cell of a table of solutions against tests. */
struct run_record {
    enum run_verdict verdict;
    float seconds;
    uint32_t kib;
};

/* One cell of a table of solutions against subtasks. */
struct subtask_record {
    const char *name;
    bool is_sample;
    enum run_verdict verdict; /* RUN_SKIPPED if none of its tests was run */
    double score;             /* NAN if the problem has no scores */
    float seconds;            /* of the slowest run */
};

/* The result of one solution on all the tests of a package.  Any text but the name may be NULL. */
struct solution_result {
    const char *name;
    const char *entrant;      /* whose it is, in a class */
    enum run_verdict verdict; /* RUN_SKIPPED if it could not be run on this machine */
    bool is_meant_to_pass;
    bool is_superseded; /* by a better solution of the same entrant, so it is not reported */
    bool has_hint;      /* the message names a likely cause of the failure */
    double score;       /* NAN if the package's scoring is not applied */
    double most;        /* NAN then too, and if the score has no limit */
    /* The names of the sources that it was built without, separated by commas. */
    const char *drafts;
    const struct subtask_record *subtasks; /* in an audit */
    size_t subtask_count;
    const struct run_record *runs; /* by test; NULL if it does not compile */

    const char *test;    /* the one that gives the verdict, unless that is RUN_AC */
    const char *message; /* why it failed; a compiler's has several lines */
    uint64_t line;       /* of the first difference in a wrong answer; or 0 */
    uint64_t query;      /* likewise, for a built-in problem */
    const char *found;   /* the token there */
    const char *expected;

    /* In an audit: its folder or tag, if that says what verdict it should get. */
    const char *intended;
    const char *unexpected_result; /* how its results differ from that */
    bool is_known;                 /* the baseline has that */

    const struct columns_record *columns; /* names the tests; set by whoever reports the solution */
};

/* The range of time limits that would pass a package's right solutions and fail its slow ones. */
struct separation_record {
    const char *package;
    double limit;
    bool is_derived;   /* from the right solutions' times, as the package states none */
    const char *right; /* the slowest solution that must not time out; NULL if none was run */
    const char *slow;  /* the fastest of those that must time out; or NULL */
    double right_seconds;
    double slow_seconds;
    bool was_killed; /* the slow one, which would thus have taken longer still */
    bool was_right_killed;
    double recommended; /* a limit that keeps both margins; 0 if none is known to */
};

/* An input that a search has found. */
struct counterexample {
    bool is_disagreement; /* of accepted solutions; otherwise a surviving solution fails it */
    const struct solution_result *solution;
    const char *group; /* its subtask; or NULL */
    const char *message;
    struct blob input;
    struct blob answer; /* unless it is a disagreement */
    bool is_known;      /* the baseline has it */
};

/* How much a search for missing tests has tried in one package. */
struct search_record {
    const char *package;
    uint64_t candidates; /* inputs that were generated or edited */
    uint64_t judged;     /* those that were valid and new, and that solutions were run on */
    double seconds;      /* 0 if there was no search */
};

/* What the progress bar shows of the search that has started last.  Any thread may use it. */
struct search_progress {
    atomic_uint_fast64_t running;          /* searches */
    atomic_uint_fast64_t start_ms, end_ms; /* on the clock of system_seconds */
    atomic_uint_fast64_t judged, found;    /* by all searches */
};

/* A warning or a fault that belongs to no single test. */
struct package_warning {
    const char *kind; /* NULL for a fault */
    const char *file; /* or NULL */
    const char *message;
};

/* All zeros is a package for which nothing was run. */
struct package_result {
    const char **test_names; /* in the order of running; a test under several rules is repeated */
    size_t test_count;
    bool is_pass_fail; /* it states no points, so a score is only a share of the tests */
    bool lacks_tests;  /* some input or answer could not be made */
    struct solution_result *solutions;
    size_t solution_count;
    /* How many of the first solutions have their results.  Those may be read while programs still
     * run, together with the tests' names. */
    atomic_size_t finished_solutions;
    atomic_bool is_finished; /* no more will be */
    struct separation_record separation;
    struct search_record search;
    struct counterexample *counterexamples;
    size_t counterexample_count;
    struct vector warnings; /* of struct package_warning */
    /* Holds everything that the results of the package and its tests point to. */
    struct arena memory;
};

/* All zeros means that no programs were run. */
struct program_results {
    struct package_result *packages; /* by package */
    size_t package_count;
    struct test_result *tests; /* by test */
};

#endif
