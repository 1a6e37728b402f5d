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

/* For a package's own solution: the first prints "SOURCE:NAME", and the second how it fared. */
void prose_solution_place(FILE *out, enum escape_style style, const struct record *record);
void prose_solution_fate(FILE *out, enum escape_style style, const char *prefix,
                         const struct solution_result *solution);

/* The first prints "KIND PACKAGE: OLD -> NEW", and the second what else is known, after a colon. */
void prose_change(FILE *out, enum escape_style style, const struct change_record *change);
void prose_change_detail(FILE *out, enum escape_style style, const struct change_record *change);

/* The time of its slowest run. */
double solution_seconds(const struct solution_result *solution);

/* Prints a note or a summary as whole lines, each "PREFIXSOURCE: text". */
void prose_lines(FILE *out, enum escape_style style, const char *prefix,
                 const struct record *record);

/* An audit in words, for the formats that people read. */

/* How many tests a list names before "and N more". */
enum { FEW_NAMES = 5 };

/* Prints "SOURCE:PACKAGE: PROBLEM". */
void prose_audit_place(FILE *out, enum escape_style style, const struct record *record);

/* Prints what a mistake would score and which tests catch it, naming up to `most`. */
void prose_mistake_fate(FILE *out, enum escape_style style, const struct audit_record *audit,
                        const struct mistake_record *mistake, size_t most);

/* Prints whole lines, each starting with the prefix, on which tests are needed. */
void prose_coverage(FILE *out, enum escape_style style, const char *prefix,
                    const struct record *record, size_t most);

#endif
