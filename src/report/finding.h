/* What there is to say of one test, and of a whole source. */
#ifndef LUCKYPIPE_REPORT_FINDING_H
#define LUCKYPIPE_REPORT_FINDING_H

#include "check/difference.h"
#include "check/survey.h"
#include "dataset/source.h"

struct finding {
    const char *bundle;            /* NULL for a single test, whose names below are paths */
    const char *test;              /* the input, or an answer that has none */
    const char *answer;            /* or NULL */
    const char *file;              /* the one of those two that is at fault */
    const struct problem *problem; /* or NULL */
    enum fault fault;
    uint64_t line; /* or 0 */
    struct error message;
    struct difference difference; /* all zeros unless one is shown */
};

/* Returns false for a member that is not a test: a skipped file, or an answer, which is reported
 * with its input. */
bool finding_of(const struct source *source, const struct member *member, struct finding *finding);

/* Completes the finding of a mismatch, with the difference or the reason for having none. */
void finding_explain(struct finding *finding, const struct difference *difference,
                     const char *excuse);

/* Prints "BUNDLE:TEST". */
void finding_print_name(FILE *out, enum escape_style style, const struct finding *finding);

/* Prints "BUNDLE:FILE:LINE: message". */
void finding_print_fault(FILE *out, enum escape_style style, const struct finding *finding);

/* A word for programs. */
const char *fault_name(enum fault fault, bool validating);

struct score {
    uint64_t passed, failed;
};

struct summary {
    const struct source *source;
    struct score total;
    struct score problems[PROBLEM_COUNT]; /* a test of no known problem is only in the total */
    uint64_t skipped;                     /* files */
    const struct survey *survey;          /* or NULL */
};

/* Fails if the source has no input at all. */
bool summary_of(const struct source *source, struct summary *summary, struct error *error);

#endif
