/* Updates manifests and judges' lists of digests. */
#ifndef LUCKYPIPE_CLI_MEND_DIGESTS_H
#define LUCKYPIPE_CLI_MEND_DIGESTS_H

#include "cli/mend/changes.h"

/* Once the tests are planned: chooses the stale digests to refresh, and reads the files for them.
 */
bool digests_plan(struct mending *mending);

/* Adds the changes to a container's own lists.  The archives in it must have been made. */
bool digests_refresh(struct mending *mending, const struct container *container);

/* Whether manifests get a change's new digest.  They do not if it keeps bytes that may be damaged.
 */
bool change_may_be_listed(const struct mending *mending, const struct change *change);

#endif
