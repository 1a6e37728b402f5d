/* An *oracle* is the source of the right answers to a package's tests: a built-in problem, the
 * package's programs, only the archive, or nothing.  A command asks a test's oracle what it can do,
 * and never what kind it is.
 *
 * Each package has an oracle, and so has each *family* of tests: those of one folder whose names
 * differ only in their digits.  Loose files may be of several problems, so their families' oracles
 * can differ. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_ORACLE_H
#define LUCKYPIPE_ENGINE_ORACLE_ORACLE_H

#include "engine/oracle/reduce.h"
#include "package/compare/comparator.h"
#include "run/results.h"

enum problem_match {
    MATCH_BUILT_IN,
    MATCH_DOUBTFUL,      /* the inputs fit a built-in problem, but the answers may be another's */
    MATCH_FOREIGN,       /* another problem's: the archived answers are trusted */
    MATCH_FOREIGN_LOOSE, /* loose files of another problem, whose answers are not trusted */
};

struct oracle {
    const struct oracles *all;
    const struct package *package;
    const struct problem *problem; /* of every test; NULL if each input decides, or there is none */
    /* Some answer is right beyond chance, so no further test can make the package foreign. */
    bool is_certain;

    /* The rest are private to oracle/. */
    enum problem_match match;
    uint32_t parent;            /* of a family: its package's or, among loose files, its folder's */
    const struct member *input; /* the first of a family or folder */
    const struct test *example; /* the first with an answer, or NULL */
    int32_t lead, first; /* votes for a variant's spelling: of all answers, and of the first */
    /* For a folder: the tests that fail only because they are another problem's. */
    const struct test *first_unmatched;
    uint32_t unmatched_count;
};

/* The oracles of one source; identify.h makes them.  Until then, every package counts as built-in.
 */
struct oracles {
    struct task *task;
    bool is_overruled; /* the user has chosen the comparison */

    struct vector list; /* the packages' come first, in their order */
    uint32_t *of_tests;
    const struct test_result *test_results; /* by test; NULL unless programs have been run */
};

/* What is known of one test. */
struct finding {
    const struct problem *problem; /* in whose spelling it is answered; or NULL */
    struct fault fault;            /* its kind is FAULT_NONE if there is none */
    bool is_unchecked;             /* its files are intact, but nothing could check their content */
    bool is_folded;                /* an earlier test's message also covers this fault */
    const struct comparison
        *rejected_by; /* for a mismatch whose first difference is yet to be found */
    const struct difference *difference; /* once that is found */
    const struct tally *tally;           /* of a test that is to be surveyed */
    const struct member *same_as;        /* an earlier input with the same bytes */
};

/* Resets a finding, without clearing the whole of its long message. */
void finding_clear(struct finding *finding);

/* Returns the oracle of a test. */
const struct oracle *oracle_of_test(const struct oracles *oracles, const struct test *test);

/* Returns the oracle of a package, or of the loose files if that is NULL. */
const struct oracle *oracle_of_package(const struct oracles *oracles,
                                       const struct package *package);

/* Whether the oracle can tell a valid input from an invalid one. */
bool oracle_validates(const struct oracle *oracle);

/* Whether the oracle can answer a test, and so overrule the archive. */
bool oracle_solves(const struct oracle *oracle);

/* Whether the oracle's tests are those of another problem's package. */
bool oracle_is_foreign(const struct oracle *oracle);

/* Whether the oracle has a right answer to each test, even if only the archived one. */
bool oracle_has_answers(const struct oracle *oracle);

/* Returns what is missing to judge an output, such as "its own checker"; or NULL if nothing is. */
const char *oracle_missing_feature(const struct oracle *oracle, char text[64]);

/* Returns the problem of a test's input, in the spelling that its neighbours' answers have. Returns
 * NULL if the oracle cannot validate the input, or rejects it. */
const struct problem *oracle_problem(const struct oracle *oracle, const struct test *test);

/* Returns the comparison that a test's answer is checked with. */
const struct comparison *oracle_comparison(const struct oracle *oracle, const struct test *test);

/* Checks a file whose content no oracle can check: it must be readable, and not a placeholder such
 * as a Git LFS pointer.  Accepts NULL. */
bool oracle_check_file(const struct task *task, const struct member *member, struct fault *fault);

/* Checks a test's archived answer, from the readings alone. */
void oracle_check(const struct oracle *oracle, const struct test *test, struct finding *finding);

/* Adds what the package's programs have found to a finding, if that has no fault so far, or only a
 * missing answer that they were to make. */
void oracle_add_test_result(const struct oracle *oracle, const struct test *test,
                            struct finding *finding);

/* Once a finding has its message: adds advice for tests that may be another problem's. */
void oracle_advise(const struct oracle *oracle, const struct test *test, struct finding *finding);

/* For a test without an answer: sets `name` to the name that fits its neighbours' answers. */
void oracle_answer_name(const struct oracle *oracle, const struct test *test,
                        char name[NAME_BYTES]);

/* Frees the oracles. */
void oracles_free(struct oracles *oracles);

/* Returns the oracle at an index of the list. */
static inline struct oracle *oracle_at(const struct oracles *oracles, size_t index)
{
    return (struct oracle *)oracles->list.items + index;
}

/* Whether a fault is one that even correct tests of another problem would have. */
static inline bool fault_needs_solver(const struct fault *fault)
{
    return fault->kind == FAULT_MALFORMED || fault->kind == FAULT_MISMATCH ||
           fault->kind == FAULT_UNIDENTIFIED;
}

#endif
