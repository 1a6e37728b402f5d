/* Gives up root's user id and capabilities.  Functions that fail leave the cause in errno. */
#ifndef LUCKYPIPE_RUN_SANDBOX_PRIVILEGES_H
#define LUCKYPIPE_RUN_SANDBOX_PRIVILEGES_H

#include <stdbool.h>

/* The user and the group that programs run as, if root runs luckypipe. */
enum { NOBODY = 65534 };

/* Whether any user can pass through all the folders above a path. */
bool privileges_let_all_reach(const char *path);

/* For root: becomes nobody.  Fails with EINVAL in a user namespace that has no such user. */
bool privileges_become_nobody(void);

/* Whether root has the capabilities to give files to nobody, and to call the next function.  A
 * container may have dropped them. */
bool privileges_can_become_nobody(void);

/* For root: becomes nobody, but keeps the capability to pass through folders that are closed to
 * that user (CAP_DAC_OVERRIDE), also across exec. */
bool privileges_become_nobody_with_access(void);

/* Gives up all capabilities, or with `keeps_access` all but that one. */
bool privileges_drop_capabilities(bool keeps_access);

/* Makes sure that no program that this process or its children execute gains any privilege. */
bool privileges_forbid_new(void);

#endif
