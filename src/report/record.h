/* Every report is written from one stream of these.  For each source there is either one error, or:
 * a start, the tests, any notes (packages, duplicates, warnings), and a summary.  Records hold only
 * text and numbers, so that they can also be read back from a report. */
#ifndef LUCKYPIPE_REPORT_RECORD_H
#define LUCKYPIPE_REPORT_RECORD_H

#include "check/survey.h"

struct score {
    uint64_t passed, failed;
};

/* All zeros is nothing counted. */
struct counts {
    struct score total; /* a test of no known problem is only here */
    struct {
        struct score score;
        struct survey survey; /* empty unless the inputs were validated */
    } problems[PROBLEM_LIMIT];
    uint64_t foreign; /* tests */
    uint64_t skipped; /* files */
    uint64_t packages, warnings;
    uint64_t sources, errors; /* only in a total; the latter are sources that could not be done */
};

void counts_add_test(struct counts *counts, const struct problem *problem, bool failed);
void counts_merge(struct counts *counts, const struct counts *other);

/* Strings that are absent are NULL. */
struct test_record {
    const char *name; /* the input, or an answer that has none */
    const char *answer;
    const char *problem, *package, *group;
    bool is_lone_file; /* its names are paths, not members of the source */

    const char *fault; /* NULL if it passed */
    const char *file;  /* that is at fault */
    uint64_t line;     /* or 0 */
    const char *message;

    bool is_mismatch;
    uint64_t query; /* or 0 */
    const char *archived, *expected;
};

struct package_record {
    const char *path;
    const char *judge; /* NULL for the loose files beside packages */
    const char *title, *problem;
    uint64_t tests;
    double seconds, mib; /* 0 if not stated */
    const struct counts *counts;
};

struct group_record {
    const char *package, *name;
    double points;
};

struct warning_record {
    const char *kind, *file, *message;
    uint64_t count;
};

struct duplicate_record {
    const char *test, *same_as;
};

enum record_type {
    RECORD_START,
    RECORD_TEST,
    RECORD_PACKAGE,
    RECORD_GROUP,
    RECORD_DUPLICATE,
    RECORD_WARNING,
    RECORD_SUMMARY,
    RECORD_ERROR,
    RECORD_TOTAL, /* of all sources, so it has none; the report itself adds it */
};

struct record {
    enum record_type type;
    const char *command; /* whose report it is */
    const char *source;
    union {
        const struct counts *counts; /* of a start, a summary or a total */
        struct test_record test;
        struct package_record package;
        struct group_record group;
        struct duplicate_record duplicate;
        struct warning_record warning;
        const char *error;
    };
};

#endif
