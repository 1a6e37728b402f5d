/* Who knows the right answers to a package's tests: a built-in problem, the package's programs,
 * only the archive, or nobody. A command asks a test's oracle what it can do, and never what kind
 * it is.
 *
 * Each package has an oracle, and so has each *family* of tests: those of one folder whose names
 * differ only in their digits.  Loose files may be of several problems, so theirs can differ. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_ORACLE_H
#define LUCKYPIPE_ENGINE_ORACLE_ORACLE_H

#include "engine/oracle/reduce.h"
#include "package/compare/comparator.h"
#include "run/results.h"

enum problem_match {
    MATCH_BUILT_IN,
    MATCH_DOUBTFUL,      /* the inputs fit one of our problems, and the answers may be another's */
    MATCH_FOREIGN,       /* another problem's: the archived answers are taken as they are */
    MATCH_FOREIGN_LOOSE, /* loose files of another problem, for which nobody has vouched */
};

struct oracle {
    const struct oracles *all;
    const struct package *package;
    const struct problem *problem; /* that every test is of; NULL if each input says, or none */
    /* Some answer is right beyond chance, so no further test can make the package foreign. */
    bool is_certain;

    /* The rest are for oracle/ alone. */
    enum problem_match match;
    uint32_t parent;            /* of a family: its package's or, among loose files, its folder's */
    const struct member *input; /* the first of a family or folder */
    const struct test *example; /* the first with an answer, or NULL */
    int32_t lead, first;        /* of a variant's spelling: over all answers, and in the first */
    /* Of a folder: the tests that fail only for being another problem's. */
    const struct test *first_unmatched;
    uint32_t unmatched_count;
};

/* Of one source; identify.h makes them.  Until then, every package counts as ours. */
struct oracles {
    struct task *task;
    bool is_overruled; /* the user has chosen the comparison */

    struct vector list; /* the packages' come first, in their order */
    uint32_t *of_tests;
    const struct test_result *test_results; /* by test; NULL unless programs have been run */
};

/* What is known of one test. */
struct finding {
    const struct problem *problem;        /* in whose spelling; or NULL */
    struct fault fault;                   /* its kind is FAULT_NONE if there is none */
    bool is_unchecked;                    /* it is whole, and nobody could say more */
    bool is_folded;                       /* an earlier test's message speaks for its fault */
    const struct comparison *rejected_by; /* of a mismatch whose place is yet to be found */
    const struct difference *difference;  /* once it is */
    const struct tally *tally;            /* of a test that is to be surveyed */
    const struct member *same_as;         /* an earlier input with the same bytes */
};

/* Leaves the long message alone. */
void finding_clear(struct finding *finding);

const struct oracle *oracle_of_test(const struct oracles *oracles, const struct test *test);
/* The package may be NULL, for loose files. */
const struct oracle *oracle_of_package(const struct oracles *oracles,
                                       const struct package *package);

/* Whether it can tell a good input from a bad one. */
bool oracle_validates(const struct oracle *oracle);
/* Whether it can answer a test, and so overrule the archive. */
bool oracle_solves(const struct oracle *oracle);
/* Whether its tests are those of another problem's package. */
bool oracle_is_foreign(const struct oracle *oracle);

/* Whether it has a right answer to each test, be that only the archived one. */
bool oracle_has_answers(const struct oracle *oracle);

/* What it would take to judge an output, such as "its own checker"; or NULL if it can. */
const char *oracle_lacks(const struct oracle *oracle, char text[64]);

/* The problem that a test's input is of, in the spelling that its neighbours' answers have.  NULL
 * if the oracle cannot validate the input, or rejects it. */
const struct problem *oracle_problem(const struct oracle *oracle, const struct test *test);

const struct comparison *oracle_comparison(const struct oracle *oracle, const struct test *test);

/* For a file that no oracle can look into: it may be anything but a pointer to itself, or NULL. */
bool oracle_check_file(const struct task *task, const struct member *member, struct fault *fault);

/* Checks a test's archived answer, from the readings alone. */
void oracle_check(const struct oracle *oracle, const struct test *test, struct finding *finding);

/* Adds what the package's programs have said, to a finding that has no fault so far, or only a
 * missing answer that they were to make. */
void oracle_add_test_result(const struct oracle *oracle, const struct test *test,
                            struct finding *finding);

/* Once a finding is worded: says what to do about tests that may be another problem's. */
void oracle_advise(const struct oracle *oracle, const struct test *test, struct finding *finding);

/* For a test without an answer: the name that its neighbours would have it under. */
void oracle_answer_name(const struct oracle *oracle, const struct test *test,
                        char name[NAME_BYTES]);

void oracles_free(struct oracles *oracles);

static inline struct oracle *oracle_at(const struct oracles *oracles, size_t index)
{
    return (struct oracle *)oracles->list.items + index;
}

/* Whether a fault is one that another problem's tests would have, however sound. */
static inline bool fault_needs_solver(const struct fault *fault)
{
    return fault->kind == FAULT_MALFORMED || fault->kind == FAULT_MISMATCH ||
           fault->kind == FAULT_UNIDENTIFIED;
}

#endif
