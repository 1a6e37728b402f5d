/* What a source holds beside its tests' faults that its keeper should hear of. */
#ifndef LUCKYPIPE_ENGINE_UNUSED_FILES_H
#define LUCKYPIPE_ENGINE_UNUSED_FILES_H

#include "engine/job.h"

/* Whether a member was passed over.  A judge's configuration was not. */
bool is_skipped_file(const struct dataset *dataset, const struct member *member);
uint64_t count_skipped_files(const struct dataset *dataset);

/* Whether a member has no part, and could be a test that an oracle might have checked. */
bool may_be_unpaired_test(const struct job *job, const struct member *member);

/* Warns of what may be a test, but was not checked as one; of each file of a package that is not
 * used, unless it is known to have no effect; and of tests that are declared and not stored. */
void unused_files_warn(struct job *job);

/* Adds a defect for each link out of the source that is not a test's file or configuration, which
 * have faults of their own.  Without `copies_files`, those that have no effect on judging are left
 * alone. */
void outside_links_report(struct dataset *dataset, bool copies_files);

/* Warns of what would fail in a package, among loose files, whose judge is not known: a wrong
 * second answer, bytes that many judges trip on, and mixed spelling. */
void loose_files_warn(struct job *job);

#endif
