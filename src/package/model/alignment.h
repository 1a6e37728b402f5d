/* An archive of a folder may or may not have that folder's name in front of every member's. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_ALIGNMENT_H
#define LUCKYPIPE_PACKAGE_MODEL_ALIGNMENT_H

#include "package/model/dataset.h"
#include "pipeline/read/naming/name.h"

/* How names from elsewhere become those of a source.  All zeros leaves them as they are. */
struct alignment {
    size_t dropped;    /* bytes at the start of each */
    const char *added; /* in their place; not ended by a NUL */
    size_t added_length;
};

/* Only folders that hold all the names, or all the members, are dropped or added, and only if no
 * name is there as it is.  Without `may_rename`, it is one or the other.  The dataset is indexed.
 */
struct alignment alignment_find(const struct dataset *dataset, char *const *names, size_t count,
                                bool may_rename);

/* Returns false if the name would be too long. */
bool alignment_apply(const struct alignment *alignment, const char *name, char aligned[NAME_BYTES]);

#endif
