/* The state of one package's search for missing tests.
 *
 * The search is a sequence of numbered *walks*.  A walk starts from a generated input or a stored
 * one, and edits it again and again.  Each valid input on the way is judged.  All of a walk's
 * choices follow from the seed, its number and what the validators say.  Of several walks that
 * break the same solution, the one with the lowest number counts.  So the result does not depend on
 * the threads. */
#ifndef LUCKYPIPE_RUN_SEARCH_SEARCH_H
#define LUCKYPIPE_RUN_SEARCH_SEARCH_H

#include "run/steps/package_run.h"

enum { WALK_LIMIT = 1 << 24, SEEN_SLOTS = 1 << 15 };

/* A solution that the search tries to break. */
struct target {
    struct program_run *solution;
    bool is_accepted;
    bool *tests; /* of a survivor, by test: inputs under that test's rules are tried on it */
    /* It is an accepted solution in C or C++ whose undefined behaviour cannot be told: its trapping
     * build fails, or traps on a stored test too. */
    bool may_be_undefined;
    atomic_bool was_undefined; /* so an input was dropped */

    atomic_size_t found_by; /* the lowest walk that has broken it; or SIZE_MAX */
    /* The package's lock guards what that walk has found. */
    struct buffer input, answer;
    size_t test;
    char *message;
    bool is_unfinished; /* its shrinking was cut short */
};

/* A way in which the package generates a test. */
struct generator_call {
    const struct program_run *generator;
    const struct generation *generation;
    size_t test;
    uint64_t bytes; /* of its input */
};

struct search {
    struct package_run *package;
    /* The accepted solutions come first, and the first of those makes the answers. */
    struct target *targets;
    size_t accepted_count, target_count;
    struct vector secret;   /* of size_t: the tests whose rules an input may get; samples only if
                               there are no others */
    struct vector parents;  /* of size_t: the tests that are edited, the smallest first */
    struct vector calls;    /* of struct generator_call, the smallest input first */
    uint64_t largest_bytes; /* of the stored inputs */
    bool has_validators;    /* and all of them can be run */
    bool has_empty_answers; /* its outputs are no answers, and its checker needs none */
    const char *refusal;    /* why there is no search; or NULL */

    double check_seconds; /* of the time given, which the check before the walks has used */
    /* On the clock of system_seconds; 0 until the first walk starts, which may have had to wait for
     * a thread.  The package's lock guards its setting. */
    double deadline;
    atomic_uint_fast64_t candidates, judged;
    /* Parts of the hashes of judged inputs, each with its walk's number. */
    atomic_uint_fast64_t seen[SEEN_SLOTS];
};

/* Returns a search for a package whose solutions have been judged.  It may have a refusal. */
struct search *search_plan(struct package_run *package);

/* Frees a search.  Accepts NULL. */
void search_free(struct search *search);

/* Returns one of a vector of tests. */
static inline size_t search_test_at(const struct vector *tests, size_t index)
{
    return ((const size_t *)tests->items)[index];
}

#endif
