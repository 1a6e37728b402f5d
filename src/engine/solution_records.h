/* Writes the results of a package's solutions into the report. */
#ifndef LUCKYPIPE_ENGINE_SOLUTION_RECORDS_H
#define LUCKYPIPE_ENGINE_SOLUTION_RECORDS_H

#include "engine/job.h"

/* Writes a record for each solution of package `index` that was judged. */
void solution_records_write(const struct job *job, size_t index, bool is_audit);

/* For an audit: writes which solutions only one test catches, and which time limits would work. */
void solution_records_write_notes(const struct job *job, size_t index);

#endif
