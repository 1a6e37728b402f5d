/* Records in words, for the formats that people read. */
#ifndef LUCKYPIPE_REPORT_PROSE_H
#define LUCKYPIPE_REPORT_PROSE_H

#include "base/escape.h"
#include "report/record.h"

/* Prints "SOURCE:TEST". */
void prose_test_name(FILE *out, enum escape_style style, const struct record *record);

/* Prints "SOURCE:FILE:LINE: message". */
void prose_test_fault(FILE *out, enum escape_style style, const struct record *record);

/* Prints "TEST: line N: message" for a solution that failed.  Further lines get the prefix. */
void prose_solution_fault(FILE *out, enum escape_style style, const char *prefix,
                          const struct solution_result *solution);

/* Prints "SOURCE:NAME" for one of a package's own solutions. */
void prose_solution_place(FILE *out, enum escape_style style, const struct record *record);

/* Prints that solution's result, and whether it was the expected one.  Further lines get the
 * prefix. */
void prose_solution_result(FILE *out, enum escape_style style, const char *prefix,
                           const struct solution_result *solution);

/* Prints "SOURCE:FILE: warning KIND", for a warning that is shown as a test.  The source may be
 * NULL. */
void prose_warning_name(FILE *out, enum escape_style style, const char *source,
                        const struct warning_record *warning);

#define NOT_HANDED_IN "no solution was handed in"

/* Prints "STUDENT: PROBLEM", for a submission that is missing. */
void prose_missing_name(FILE *out, enum escape_style style, const struct standing_record *standing,
                        const struct mark *mark);

/* Prints the students who have handed in the same solution. */
void prose_entrants(FILE *out, enum escape_style style, const struct identical_record *identical);

/* Prints "KIND PACKAGE: OLD -> NEW". */
void prose_change(FILE *out, enum escape_style style, const struct change_record *change);

/* Prints what else is known about a change, after a colon. */
void prose_change_detail(FILE *out, enum escape_style style, const struct change_record *change);

/* Prints "SOLUTION: KIND in GROUP". */
void prose_counterexample_name(FILE *out, enum escape_style style,
                               const struct counterexample_record *found);

/* Prints a counterexample's input as whole lines that start with the prefix, or else its size. */
void prose_counterexample_input(FILE *out, enum escape_style style, const char *prefix,
                                const struct counterexample_record *found);

/* Returns the time of a solution's slowest run. */
double solution_seconds(const struct solution_result *solution);

/* Prints a note or a summary as whole lines, each "PREFIXSOURCE: text". */
void prose_lines(FILE *out, enum escape_style style, const char *prefix,
                 const struct record *record);

/* How many tests a list names before "and N more". */
enum { FEW_NAMES = 5 };

/* Prints "SOURCE:PACKAGE: PROBLEM" for an audit. */
void prose_audit_place(FILE *out, enum escape_style style, const struct record *record);

/* Prints what a mistake would score and which tests catch it, naming up to `most`. */
void prose_mistake_result(FILE *out, enum escape_style style, const struct audit_record *audit,
                          const struct mistake_record *mistake, size_t most);

/* Prints which tests are needed to catch the mistakes, as whole lines that start with the prefix.
 */
void prose_coverage(FILE *out, enum escape_style style, const char *prefix,
                    const struct record *record, size_t most);

#endif
