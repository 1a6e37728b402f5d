/* What a job says: records for a report, and lines on standard output and error. */
#ifndef LUCKYPIPE_ENGINE_REPORTING_H
#define LUCKYPIPE_ENGINE_REPORTING_H

#include "engine/job.h"

void reporting_open(struct report *report, const struct settings *settings);
/* Ends a report, unless the run was cancelled, and returns what the run's status then is. */
enum status reporting_close(struct report *report, enum status status);

/* Fills in all of a finding.  It may be asked about a test more than once. */
typedef void describe_test(const struct job *job, const struct test *test, struct finding *finding);

/* Counts the tests, and all else that the source holds. */
void reporting_count(struct job *job, describe_test *describe);

/* Then writes the source's records, with those of `more`, unless it is NULL, after the tests'.
 * Fails, after that, if no test could be checked and the user has not said to expect so. */
bool reporting_write(struct job *job, describe_test *describe, void (*more)(const struct job *job));

void reporting_emit(const struct job *job, struct record record);

/* Prints and counts the warnings, and if asked puts them in the report. */
void reporting_warn(struct job *job, bool in_report);

/* For a command that reports no tests: these print a fault, and count it. */
void reporting_fail(struct job *job, const struct test *test, const struct finding *finding);
void reporting_fail_defect(struct job *job, const struct defect *defect);

/* Does so for every defect and test.  Returns false if there is any fault. */
bool reporting_fail_all(struct job *job, describe_test *describe);

/* Prints "SOURCE:PLACE: text" on standard output, unless quiet.  The place may be NULL. */
void reporting_list(const struct job *job, const char *place, const char *text);

/* For a command that has no report, unless it is quiet or runs programs: names each foreign package
 * on standard error, with what that has meant for it. */
void reporting_name_foreign(const struct job *job, const char *consequence);

enum { RUNS_TEXT_BYTES = 80 };

/* For the end of a last line: what the cache has spared; empty without one. */
const char *reporting_runs(const struct job *job, char text[RUNS_TEXT_BYTES]);

/* Ends a source's output with its error or, given the word for a sound test, with its counts. */
enum status reporting_conclude(struct job *job, const char *passed);

enum status status_of_counts(const struct counts *counts, bool strict);

#endif
