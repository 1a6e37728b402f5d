/* A job's output: records for a report, and lines on standard output and standard error. */
#ifndef LUCKYPIPE_ENGINE_REPORTING_H
#define LUCKYPIPE_ENGINE_REPORTING_H

#include "engine/job.h"

/* Starts the report that the settings ask for. */
void reporting_open(struct report *report, const struct settings *settings);

/* Ends a report, unless the run was cancelled, and returns the run's final status. */
enum status reporting_close(struct report *report, enum status status);

/* Fills in all of a finding.  It may be called more than once for a test. */
typedef void describe_test(const struct job *job, const struct test *test, struct finding *finding);

/* Looks the source's faults up in the baseline.  Then counts the tests, and all else that the
 * source holds, into the job's counts. */
void reporting_count(struct job *job, describe_test *describe);

/* Functions that write a command's own records.  Either may be NULL. */
struct more_records {
    void (*before_tests)(const struct job *job);
    void (*after_tests)(const struct job *job);
};

/* After reporting_count: writes the source's records.  Then fails if no test could be checked,
 * unless the user has said to expect that. */
bool reporting_write(struct job *job, describe_test *describe, struct more_records more);

/* Writes one record about the job's source into the report. */
void reporting_emit(const struct job *job, struct record record);

/* Prints and counts the warnings.  With `in_report`, also writes them into the report. */
void reporting_warn(struct job *job, bool in_report);

/* For a command that lists its changes: prints the warnings, and ends its report if it has one. */
void reporting_sum_up(struct job *job);

/* For a command that reports no tests: prints a test's fault, and counts it.  A command that lists
 * its changes also gets it in its report. */
void reporting_fail(struct job *job, const struct test *test, const struct finding *finding);

/* Like reporting_fail, for a defect. */
void reporting_fail_defect(struct job *job, const struct defect *defect);

/* Prints and counts every defect and every test's fault.  Returns false if there is any. */
bool reporting_fail_all(struct job *job, describe_test *describe);

/* Prints "SOURCE:PLACE: text" on standard output, unless quiet; or writes that into the report. The
 * place may be NULL. */
void reporting_list(const struct job *job, const char *place, const char *text);

/* For a command that has no report: names each foreign package on standard error, followed by
 * `consequence`.  Does nothing if the run is quiet or runs programs. */
void reporting_name_foreign(const struct job *job, const char *consequence);

enum { RUNS_TEXT_BYTES = 80 };

/* Returns the end of a summary line, with the counts of builds and runs; "" without a cache. */
const char *reporting_runs(const struct job *job, char text[RUNS_TEXT_BYTES]);

/* Ends a source's output with its error or its counts, and returns its status.  `passed` is the
 * word for a good test, or NULL for no summary line. */
enum status reporting_conclude(struct job *job, const char *passed);

/* Returns the exit status for these counts.  With `strict`, warnings count as faults. */
enum status status_of_counts(const struct counts *counts, bool strict);

#endif
