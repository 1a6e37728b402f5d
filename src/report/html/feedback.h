/* The page that tells one student their own results. */
#ifndef LUCKYPIPE_REPORT_HTML_FEEDBACK_H
#define LUCKYPIPE_REPORT_HTML_FEEDBACK_H

#include "report/record.h"

#include <stdio.h>

/* Prints the page up to its first problem. */
void feedback_open(FILE *out, const char *student, double total, double most);

/* Prints the result of one problem.  `solution` is NULL if none was handed in. */
void feedback_add_problem(FILE *out, const char *label, double most,
                          const struct solution_result *solution);

/* Prints the notes about files that were not judged, and the end of the page. */
void feedback_close(FILE *out, const struct strings *notes);

#endif
