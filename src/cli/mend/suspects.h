/* A stale digest may be the only sign that a file has been damaged.  So unless --accept-changes is
 * given, mend changes no test that depends on such a file, and refreshes only the digests of what
 * it has written itself. */
#ifndef LUCKYPIPE_CLI_MEND_SUSPECTS_H
#define LUCKYPIPE_CLI_MEND_SUSPECTS_H

#include "cli/mend/changes.h"

/* Finds the files that do not match a digest.  Call it before any change is planned. */
bool suspects_find(struct mending *mending);

/* Whether a member, or an archive that it lies in, is such a file.  Accepts NULL. */
bool is_suspect(const struct mending *mending, const struct member *member);

/* Whether a test's input is such a file, or its answer lies in such an archive. */
bool test_is_suspect(const struct mending *mending, const struct test *test);

#endif
