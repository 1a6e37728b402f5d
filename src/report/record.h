/* Every report is written from one stream of records.  For each source there are a start, an
 * audit's solutions, the tests, any mistakes or submissions, any notes (packages, duplicates,
 * warnings) and a summary; or an error; or both.  Records hold only text and numbers, so that they
 * can also be read back from a report. */
#ifndef LUCKYPIPE_REPORT_RECORD_H
#define LUCKYPIPE_REPORT_RECORD_H

#include "package/compare/survey.h"
#include "package/model/program.h"
#include "package/model/warnings.h"
#include "pipeline/solve/mistake.h"
#include "run/results.h"
#include "run/sandbox/isolation.h"

struct pass_counts {
    uint64_t passed, failed;
};

/* All zeros means nothing counted. */
struct counts {
    struct pass_counts total; /* a test of no known problem is counted only here */
    struct {
        struct pass_counts score;
        struct survey survey; /* empty unless the inputs were validated */
    } problems[PROBLEM_LIMIT];
    struct pass_counts mistakes; /* for audit: those caught, and the survivors */
    /* The packages' own, by whether they get their expected verdicts. */
    struct pass_counts solutions;
    uint64_t counterexamples; /* that a search has found */
    uint64_t foreign;         /* tests */
    uint64_t known; /* failures and warnings that the baseline has; no other count includes them */
    unsigned isolations; /* a bit for each enum isolation under which programs were to run */
    uint64_t skipped;    /* files */
    uint64_t packages, warnings;
    uint64_t built, executed,
        cached;                  /* programs built; runs executed, and runs taken from the cache */
    uint64_t missing;            /* solutions of a class */
    uint64_t changes, unchanged; /* for diff; `unchanged` counts tests */
    uint64_t sources,
        errors; /* only in a total; `errors` counts the sources that could not be done */
};

/* Counts one test of a problem, which may be NULL. */
void counts_add_test(struct counts *counts, const struct problem *problem, bool failed);

/* Returns the name of the weakest isolation that the counts have; NULL if they have none. */
const char *counts_isolation(const struct counts *counts);

/* Adds all the counts of `other`. */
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

    bool is_known;  /* the baseline has its fault */
    bool is_folded; /* in the text report, an earlier test's message also covers it */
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
    bool is_known; /* the baseline has it */
};

/* One line of what mend or convert has done. */
struct note_record {
    const char *file; /* or a package's folder; NULL for the whole source */
    const char *message;
};

/* Whether a command's report has only such notes, its faults, its warnings and a summary. */
bool command_lists_changes(const char *command);

struct error_record {
    const char *message;
    bool follows_summary; /* of the same source */
};

struct duplicate_record {
    const char *test, *same_as;
};

/* The tests that the solutions after it were run on. */
struct columns_record {
    const char *package; /* NULL for loose files */
    bool is_audit;       /* the solutions are the package's own */

    size_t count;
    const char *const *names;
    /* The source's, for a format that has no other place for them. */
    const struct warnings *warnings;
    bool is_class;
    bool is_pass_fail; /* in an audit: people are shown no scores */
};

/* Rounds a score to two decimals, as it is shown. */
double record_round(double score);

enum { RESULT_TEXT_BYTES = 80 };

/* Writes a solution's verdict and score, as in "WA, 30 of 100", into `text`, and returns it. */
const char *solution_result_text(const struct solution_result *solution,
                                 char text[RESULT_TEXT_BYTES]);

/* Whether a solution's subtasks are worth a table: there are several, and not too many. */
bool solution_shows_subtasks(const struct solution_result *solution);

/* Whether a solution's result counts as a failure in the report. */
static inline bool solution_has_failed(const struct solution_result *solution)
{
    return solution->columns->is_audit ? solution->unexpected_result != NULL
                                       : solution->verdict != RUN_AC;
}

/* How a test, a solution or a mistake counts in a report. */
enum report_outcome { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_KNOWN };

/* Returns the outcome of something that may have failed, and may be in the baseline. */
static inline enum report_outcome outcome_of(bool has_failed, bool is_known)
{
    if (is_known)
        return OUTCOME_KNOWN;
    return has_failed ? OUTCOME_FAILED : OUTCOME_PASSED;
}

/* What an entrant got for one problem. */
struct mark {
    const char *path, *label, *title; /* `title` may be NULL */
    enum run_verdict verdict;         /* RUN_SKIPPED without a solution */
    double score, most;
};

/* A row of a class's ranking. */
struct standing_record {
    const char *entrant;
    const char *id; /* the learning platform's; or NULL */
    uint64_t rank;
    double total, most;
    const struct mark *marks;
    size_t count;
    const char *why;             /* why marks were lost; may be empty */
    const struct strings *notes; /* the part of that which is about files that were not judged */
    bool is_first;
    bool is_all_ascii; /* the texts of every row are ASCII */
};

/* Students who have handed in the same solution to a problem. */
struct identical_record {
    const char *package, *label;
    const char *const *entrants;
    size_t count;
};

struct compiler_record {
    const char *language, *version, *command; /* `version` may be NULL */
};

/* The one test that a solution fails. */
struct catch_record {
    const char *package, *test, *solution;
};

/* An input that a search has found. */
struct counterexample_record {
    const char *package, *kind, *solution, *message;
    const char *group; /* or NULL */
    const char *input; /* NULL if it is too long to show, or is no text */
    uint64_t bytes;
    bool is_known; /* the baseline has it */
};

enum { SHOWN_INPUT_BYTES = 4096 };

struct mistake_record {
    const struct mistake *mistake;
    uint64_t bit;
    double score;
};

/* Which mistakes one problem's tests catch, in a package or among loose files.  Sets of mistakes
 * are made of their bits. */
struct audit_record {
    const char *package; /* NULL for loose files */
    const struct problem *problem;
    size_t mistake_count, test_count;
    const struct mistake_record *mistakes;
    double most;          /* the full score */
    uint64_t survivors;   /* the mistakes that get the full score */
    uint64_t caught_once; /* the mistakes that exactly one test catches */

    /* These are indexed by test. */
    const char *const *names;
    const uint64_t *caught;
    /* It belongs to a small set of tests that catches all that the others do. */
    const bool *suffices;

    uint64_t known; /* the survivors that the baseline has */
};

#define DIFF_COMMAND "diff"

enum diff_kind {
    DIFF_ADDED,
    DIFF_REMOVED,
    DIFF_RENAMED,
    DIFF_INPUT,
    DIFF_ANSWER,
    DIFF_LIMITS,
    DIFF_SCORING,
    DIFF_COMPARISON,
    DIFF_PROGRAM,
    DIFF_FILE,
    DIFF_KINDS
};

/* The word for each kind of change. */
extern const char *const diff_kind_names[DIFF_KINDS];

/* Texts that are absent are NULL. */
struct change_record {
    const char *kind;
    const char *package; /* its path in the new source, if it is there; NULL for loose files */
    const char *old, *new;
    bool are_values; /* `old` and `new` are values, not names */
    const char *message;
    uint64_t line;        /* of the first difference, in the new file; or 0 */
    const char *was, *is; /* the texts at that difference; NULL for a file that has ended */
};

enum record_type {
    RECORD_START,
    RECORD_TEST,
    RECORD_CHANGE,
    RECORD_COLUMNS,
    RECORD_SOLUTION,
    RECORD_COMPILER,
    RECORD_STANDING,
    RECORD_IDENTICAL,
    RECORD_COUNTEREXAMPLE,
    RECORD_SEARCH,
    RECORD_MISTAKES,
    RECORD_COVERAGE, /* the same audit, as a note on its tests */
    RECORD_CATCH,
    RECORD_SEPARATION,
    RECORD_PACKAGE,
    RECORD_GROUP,
    RECORD_DUPLICATE,
    RECORD_NOTE,
    RECORD_WARNING,
    RECORD_SUMMARY,
    RECORD_ERROR,
    RECORD_TOTAL, /* of all sources, so it has no `source`; the report itself adds it */
};

struct record {
    enum record_type type;
    const char *command; /* whose report it is */
    const char *source;
    union {
        const struct counts *counts; /* of a start, a summary or a total */
        struct test_record test;
        struct change_record change;
        struct columns_record columns;
        struct solution_result solution;
        struct standing_record standing;
        struct identical_record identical;
        struct compiler_record compiler;
        const struct audit_record *audit;
        struct counterexample_record counterexample;
        struct search_record search;
        struct catch_record only_catch;
        struct separation_record separation;
        struct package_record package;
        struct group_record group;
        struct duplicate_record duplicate;
        struct warning_record warning;
        struct error_record error;
        struct note_record note;
    };
};

/* CI systems treat a report with no test as a failure, so diff reports this as one passed test. */
#define NO_CHANGE "no change"
/* Whether a record is the summary of a diff that found no change. */
bool record_is_of_no_change(const struct record *record);

#endif
