/* What a command wants from a source's programs, and what follows from that for each test. */
#ifndef LUCKYPIPE_RUN_STEPS_PLAN_H
#define LUCKYPIPE_RUN_STEPS_PLAN_H

#include "run/build/builder.h"
#include "run/build/package_files.h"

/* What the steps make.  A command names the products that it wants, and table.c finds the steps. */
enum product {
    PRODUCT_GENERATED_INPUTS = 1 << 0,
    PRODUCT_INPUTS = 1 << 1,       /* stored or generated, with the judge's line ends */
    PRODUCT_VALIDITY = 1 << 2,     /* the validators' verdicts; if it is wanted, on every input */
    PRODUCT_VALID_INPUTS = 1 << 3, /* no other input is given an answer */
    PRODUCT_CHECKERS = 1 << 4,     /* and the interactor and the grader, compiled */

    PRODUCT_CHECKED_ANSWERS = 1 << 5, /* stored answers are held to the checker and the solutions */
    PRODUCT_OUTPUTS = 1 << 6,         /* of the accepted solutions */
    PRODUCT_ANSWERS = 1 << 7,         /* stored, or taken from those outputs */
    PRODUCT_VOTES = 1 << 8,           /* of every accepted solution, on each answer that was made */

    /* Answers that are safe to write.  See answers.c for the rule. */
    PRODUCT_MISSING_ANSWERS = 1 << 9,
    PRODUCT_ALL_ANSWERS = 1 << 10,       /* whatever is stored */
    PRODUCT_CORRECTED_ANSWERS = 1 << 11, /* for wrong ones; only together with the missing ones */

    PRODUCT_SELF_TESTS = 1 << 12, /* the package's tests of its validators and its checker */
    PRODUCT_JUNK_TESTS = 1 << 13, /* luckypipe's own tests of those */

    PRODUCT_TIMES = 1 << 14,             /* of the solutions that must pass in time */
    PRODUCT_TIME_LIMIT = 1 << 15,        /* that those call for; it applies where none is stated */
    PRODUCT_SOLUTION_VERDICTS = 1 << 16, /* of all the package's own solutions */
    PRODUCT_SUBMISSION_VERDICTS = 1 << 17, /* of the solutions that judge is given */

    PRODUCT_VALID_ANSWERS = 1 << 18, /* the answer validators' verdicts */

    /* These are for the search for missing tests; see run/search/steps.h. */
    PRODUCT_SEARCH_GENERATORS = 1 << 19,
    PRODUCT_SEARCH_PLAN = 1 << 20,
    PRODUCT_TRAPPING_BUILDS = 1 << 21,
    PRODUCT_SEARCH_CHECK = 1 << 22,
    PRODUCT_COUNTEREXAMPLES = 1 << 23,

    PRODUCTS_TO_WRITE = PRODUCT_MISSING_ANSWERS | PRODUCT_ALL_ANSWERS | PRODUCT_CORRECTED_ANSWERS,
    PRODUCTS_TO_VALIDATE = PRODUCT_VALIDITY | PRODUCT_SELF_TESTS,
    PRODUCTS_TO_VERIFY =
        PRODUCTS_TO_VALIDATE | PRODUCT_CHECKED_ANSWERS | PRODUCT_ANSWERS | PRODUCT_VALID_ANSWERS,
};

/* How solutions read and write, where a package does not say. */
enum io_way { IO_STANDARD, IO_FILES, IO_EITHER };

/* The solutions that judge is given for one package.  All zeros is none. */
struct submissions {
    struct program *first, *last;
    size_t count;
};

/* What the engine knows of the built-in problems in a source. */
struct built_in_lookup {
    /* Returns the built-in problem that answers `test`, or NULL. */
    const struct problem *(*solver_of)(const void *context, const struct test *test);
    /* Whether `package` is of a built-in problem. */
    bool (*is_built_in)(const void *context, const struct package *package);
    const void *context;
};

/* Everything that decides what is run for one source.  It does not change while programs run. */
struct plan {
    unsigned wanted; /* a set of enum product */
    const struct dataset *dataset;
    const struct submissions *submissions; /* by package; or NULL */
    struct built_in_lookup built_in;
    struct file_check file_check;

    /* The rest come from the command line. */
    const struct program *named[PROGRAM_ROLES]; /* in place of a package's own; NULL if not */
    struct limits limits;                       /* 0 where none is given, like the next */
    double output_mib;
    double search_seconds;
    uint64_t search_seed;
    enum io_way io;
    const char *io_name; /* or NULL */
    const struct strings *include_folders;
    bool has_comparison; /* --compare takes the place of the packages' checkers */
    bool runs_all;       /* --run */
};

/* Whether the command itself has asked for any of `products`. */
static inline bool plan_wants(const struct plan *plan, unsigned products)
{
    return plan->wanted & products;
}

/* Returns the package's first submission, or NULL. */
const struct program *plan_submissions(const struct plan *plan, const struct package *package);

/* Returns the checker to use in place of the one that `package` has `declared`, which may be NULL.
 * Returns NULL if outputs are to be compared instead. */
const struct program *plan_checker(const struct plan *plan, const struct package *package,
                                   const struct program *declared);

/* Returns the interactor to use for `package`, or NULL. */
const struct program *plan_interactor(const struct plan *plan, const struct package *package);

/* Whether `test` has no stored answer, though its judge needs one. */
bool plan_lacks_answer(const struct plan *plan, const struct package *package,
                       const struct test *test);

/* Whether an answer is to be made for `test`. */
bool plan_makes_answer(const struct plan *plan, const struct package *package,
                       const struct test *test);

/* Whether an input or an answer is to be made for any test of `package`. */
bool plan_makes_files(const struct plan *plan, const struct package *package);

#endif
