/* Judges what already stands at a destination. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_EARLIER_H
#define LUCKYPIPE_PIPELINE_WRITE_EARLIER_H

#include "pipeline/write/stamp.h"

/* True if nothing would be lost: there is no such directory, or it is empty, or it is stamped and
 * holds no file that its manifest does not list. */
bool earlier_tree_is_replaceable(int parent, const char *name, struct error *error);

/* True if there is no such directory, or nothing in it. */
bool earlier_tree_is_empty(int parent, const char *name, struct error *error);

bool earlier_archive_is_replaceable(int parent, const char *name, bool force, struct error *error);

/* True if it is the complete result of a clean run with the stamp's options, source and
 * rules.  The stamp then gets that run's count of warnings. */
bool earlier_is_current(int parent, const char *name, struct stamp *wanted);

/* Whether an archive ends in a manifest, as a stamped result does. */
bool earlier_archive_is_result(const char *path);

#endif
