/* Statistics on the tests of a package or a folder, which show whether they are a built-in
 * problem's. docs/packages.md has the rule in words.  No single test decides: another problem's
 * answer can be right by chance. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_STATISTICS_H
#define LUCKYPIPE_ENGINE_ORACLE_STATISTICS_H

#include "engine/oracle/oracle.h"

/* All zeros means no test. */
struct answer_statistics {
    uint32_t inputs, fitting; /* those that can be read, and those that are well-formed */
    /* An answer is counted in one of these four, or is no evidence. */
    uint32_t alike;      /* right, or wrong as an answer to the built-in problem might be */
    uint32_t unrelated;  /* plainly another problem's */
    uint32_t blank;      /* empty, or a placeholder */
    uint32_t resembling; /* much like the built-in problem's, though it cannot be checked */
    uint32_t wrong, mostly_right;
    uint32_t due_yeses;                 /* in the right answers' shapes */
    uint64_t queries, unrelated_tokens; /* unrelated_tokens: in answers to inputs that do not fit */
    struct agreement right;
    bool says_yes, has_unknown_words;
    bool is_certain; /* some test is right beyond any chance */
};

/* Adds a test that has an input, as one of `problem`, or of any problem if that is NULL.  Returns
 * true if its answer is wrong but may be right for many queries; then call
 * statistics_add_agreement. */
bool statistics_add_test(struct answer_statistics *statistics, const struct task *task,
                         const struct test *test, const struct problem *problem);

/* Adds how far a wrong answer to a test with this many queries agrees with the right one. */
void statistics_add_agreement(struct answer_statistics *statistics, struct agreement agreement,
                              uint64_t queries);

/* Adds all the counts of `other`. */
void statistics_merge(struct answer_statistics *statistics, const struct answer_statistics *other);

/* Decides whose tests they are.  Never returns MATCH_FOREIGN_LOOSE. */
enum problem_match statistics_decide(const struct answer_statistics *statistics,
                                     const struct package *package);

#endif
