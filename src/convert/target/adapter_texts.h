/* The code of the adapters that are put into a program's source.  It uses settings whose names
 * begin with LP_, which adapter_within.c prints before it.  Both languages take the same steps:
 *
 * 1.  Run the program with the arguments that it expects, and capture its messages and its score.
 * 2.  Read its verdict and its score by the rows of score_rules.c.
 * 3.  Print those as the judge expects, in testlib's words, and exit with testlib's status. */
#ifndef LUCKYPIPE_CONVERT_TARGET_ADAPTER_TEXTS_H
#define LUCKYPIPE_CONVERT_TARGET_ADAPTER_TEXTS_H

/* For C99 or later, and C++11 or later.  These go before the program, in this order; the second
 * only for a program that has a feedback folder. */
extern const char adapter_c_start[], adapter_c_feedback[], adapter_c_verdict[];

/* This goes after the program. */
extern const char adapter_c_end[];

/* For Python 3.  The program is one of its settings, since a judge may run it as bytecode. */
extern const char adapter_python[];

#endif
