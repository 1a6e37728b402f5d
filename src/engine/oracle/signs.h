/* What the tests of a package or a folder show of whose they are.  docs/packages.md has the rule in
 * words.  No one test decides: another problem's answer can be right by chance. */
#ifndef LUCKYPIPE_ENGINE_ORACLE_SIGNS_H
#define LUCKYPIPE_ENGINE_ORACLE_SIGNS_H

#include "engine/oracle/oracle.h"

/* All zeros is no test. */
struct signs {
    uint32_t inputs, fitting; /* that can be read; and that are well-formed */
    /* An answer is one of these, or else says nothing. */
    uint32_t alike;      /* right, or wrong as an answer to our problem might be */
    uint32_t alien;      /* plainly another problem's */
    uint32_t blank;      /* empty, or a stand-in for a file */
    uint32_t resembling; /* much like ours, though it cannot be checked */
    uint32_t wrong, mostly_right;
    uint32_t due_yeses;             /* in the right answers' shapes */
    uint64_t queries, alien_tokens; /* the latter in answers to inputs that do not fit */
    struct agreement right;
    bool says_yes, has_strangers;
    bool is_certain; /* some test is right beyond any chance */
};

/* The test has an input, which is to be of the problem, or of any if that is NULL.  Returns true if
 * its answer is wrong, but may be right for many queries; signs_add_agreement says for how many. */
bool signs_add_test(struct signs *signs, const struct task *task, const struct test *test,
                    const struct problem *problem);
void signs_add_agreement(struct signs *signs, struct agreement agreement, uint64_t queries);

void signs_merge(struct signs *signs, const struct signs *other);

/* Never STANDING_STRAY. */
enum standing signs_decide(const struct signs *signs, const struct package *package);

#endif
