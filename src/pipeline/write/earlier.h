/* Checks whether what already exists at a destination may be replaced. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_EARLIER_H
#define LUCKYPIPE_PIPELINE_WRITE_EARLIER_H

#include "pipeline/read/stream/sink.h"
#include "pipeline/write/stamp.h"

/* True if replacing a directory would lose nothing: it does not exist, or is empty, or is stamped
 * and holds no file that its manifest does not list. */
bool earlier_tree_is_replaceable(int parent, const char *name, struct error *error);

/* True if the directory does not exist or is empty. */
bool earlier_tree_is_empty(int parent, const char *name, struct error *error);

/* Ends an HTML page with a comment that holds its digest, so that a later run can tell that nobody
 * has edited it. */
void earlier_sign_page(struct printing *page);

/* True if the directory does not exist, or holds only such pages. */
bool earlier_tree_has_only_pages(int parent, const char *name, struct error *error);

/* True if there is no such file, or it is a regular file and `force` is set. */
bool earlier_archive_is_replaceable(int parent, const char *name, bool force, struct error *error);

/* True if the destination is the complete result of a clean run with the stamp's options, source
 * and rules.  The stamp then gets that run's count of warnings. */
bool earlier_is_current(int parent, const char *name, struct stamp *wanted);

/* Whether an archive ends in a manifest, as a stamped result does. */
bool earlier_archive_is_result(const char *path);

#endif
