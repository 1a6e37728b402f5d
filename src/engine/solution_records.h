/* Writes the results of a package's solutions into the report. */
#ifndef LUCKYPIPE_ENGINE_SOLUTION_RECORDS_H
#define LUCKYPIPE_ENGINE_SOLUTION_RECORDS_H

#include "engine/job.h"

/* Writes a record for each submission to package `index` that was judged. */
void solution_records_write(const struct job *job, size_t index);

/* How far a loop over the results of all the packages' own solutions has come.  All zeros is the
 * start. */
struct solution_cursor {
    size_t package;
    size_t solution;
    bool has_written_columns; /* of that package */
};

/* Returns the next result, or NULL if there is none or it is not ready yet.  May be called while
 * programs run. */
struct solution_result *solution_records_next(const struct job *job,
                                              struct solution_cursor *cursor);

/* Writes the record of the result that was returned last, unless it was not judged. */
void solution_records_write_own(const struct job *job, struct solution_cursor *cursor);

/* For an audit: writes which solutions only one test catches, and which time limits would work. */
void solution_records_write_notes(const struct job *job, size_t index);

#endif
