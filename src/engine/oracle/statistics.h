/* What the tests of a package or a folder show of whose they are.  docs/packages.md has the rule in
 * words.  No one test decides: another problem's answer can be right by chance. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_STATISTICS_H
#define LUCKYPIPE_ENGINE_ORACLE_STATISTICS_H

#include "engine/oracle/oracle.h"

/* All zeros is no test. */
struct answer_statistics {
    uint32_t inputs, fitting; /* that can be read; and that are well-formed */
    /* An answer is one of these, or else says nothing. */
    uint32_t alike;      /* right, or wrong as an answer to our problem might be */
    uint32_t unrelated;  /* plainly another problem's */
    uint32_t blank;      /* empty, or a stand-in for a file */
    uint32_t resembling; /* much like ours, though it cannot be checked */
    uint32_t wrong, mostly_right;
    uint32_t due_yeses;                 /* in the right answers' shapes */
    uint64_t queries, unrelated_tokens; /* the latter in answers to inputs that do not fit */
    struct agreement right;
    bool says_yes, has_unknown_words;
    bool is_certain; /* some test is right beyond any chance */
};

/* The test has an input, which is to be of the problem, or of any if that is NULL.  Returns true if
 * its answer is wrong, but may be right for many queries; statistics_add_agreement says for how
 * many. */
bool statistics_add_test(struct answer_statistics *statistics, const struct task *task,
                         const struct test *test, const struct problem *problem);
void statistics_add_agreement(struct answer_statistics *statistics, struct agreement agreement,
                              uint64_t queries);

void statistics_merge(struct answer_statistics *statistics, const struct answer_statistics *other);

/* Never MATCH_FOREIGN_LOOSE. */
enum problem_match statistics_decide(const struct answer_statistics *statistics,
                                     const struct package *package);

#endif
