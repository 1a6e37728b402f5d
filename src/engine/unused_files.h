/* Warns of the files in a source that were not checked. */
#ifndef LUCKYPIPE_ENGINE_UNUSED_FILES_H
#define LUCKYPIPE_ENGINE_UNUSED_FILES_H

#include "engine/job.h"

/* Whether a member was skipped.  A judge's configuration file does not count as skipped. */
bool is_skipped_file(const struct dataset *dataset, const struct member *member);

/* Returns the number of skipped members. */
uint64_t count_skipped_files(const struct dataset *dataset);

/* Whether a member is unused, and could be a test that an oracle might have checked. */
bool may_be_unpaired_test(const struct job *job, const struct member *member);

/* Warns of files that may be tests but were not checked; of each unused file of a package, unless
 * it is known to have no effect; and of tests that are declared but not stored. */
void unused_files_warn(struct job *job);

/* Adds a defect for each link out of the source, except tests' files and configuration, which get
 * faults of their own.  Without `copies_files`, links that have no effect on judging are ignored.
 */
void outside_links_report(struct dataset *dataset, bool copies_files);

/* For loose files, whose judge is unknown: warns of what would fail in a package.  That is a wrong
 * second answer, bytes that many judges reject, and mixed spelling. */
void loose_files_warn(struct job *job);

#endif
