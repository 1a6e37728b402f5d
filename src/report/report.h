/* The reports of verify and validate.  Apart from a format's opening and closing lines and TAP's
 * numbers, a report is its sources' sections end to end; luckypipe-slurm relies on that. */
#ifndef LUCKYPIPE_REPORT_REPORT_H
#define LUCKYPIPE_REPORT_REPORT_H

#include "report/finding.h"

struct report {
    FILE *out;
    bool validating;
    bool quiet, verbose, colour; /* only the text format heeds these */
    uint64_t tests;              /* so far; TAP's */
};

/* Any function but `test` and `end_source` may be NULL. */
struct report_format {
    const char *name;
    void (*begin)(struct report *report);
    void (*begin_source)(struct report *report, const struct summary *summary);
    void (*test)(struct report *report, const struct summary *summary,
                 const struct finding *finding);
    void (*end_source)(struct report *report, const struct summary *summary);
    /* In place of the three above.  A damaged source has no passed tests. */
    void (*failed_source)(struct report *report, const char *source, const char *cause);
    void (*end)(struct report *report);
};

extern const struct report_format report_text, report_tap, report_junit, report_jsonl;

/* Returns NULL for an unknown name. */
const struct report_format *report_format_named(const char *name);

/* Prints a line for each problem's score, and the survey, each as "PREFIXSOURCE: text". */
void report_print_summary(const struct report *report, const struct summary *summary,
                          enum escape_style style, const char *prefix);

#endif
