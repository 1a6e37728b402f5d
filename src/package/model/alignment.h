/* An archive of a folder may or may not have that folder's name in front of every member's. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_ALIGNMENT_H
#define LUCKYPIPE_PACKAGE_MODEL_ALIGNMENT_H

#include "package/model/dataset.h"
#include "pipeline/read/naming/name.h"

/* How to turn names from elsewhere into those of a source.  All zeros leaves them as they are. */
struct alignment {
    size_t dropped;    /* bytes at the start of each */
    const char *added; /* in their place; not ended by a NUL */
    size_t added_length;
};

/* Finds the alignment that makes `names` match the dataset, which must be indexed.  Only folders
 * that hold all the names, or all the members, are dropped or added, and only if no name matches as
 * it is.  Without `may_rename`, a folder is either dropped or added, not both. */
struct alignment alignment_find(const struct dataset *dataset, char *const *names, size_t count,
                                bool may_rename);

/* Sets `aligned` to the name as the source has it.  Returns false if that would be too long. */
bool alignment_apply(const struct alignment *alignment, const char *name, char aligned[NAME_BYTES]);

#endif
