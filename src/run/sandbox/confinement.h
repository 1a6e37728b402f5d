/* Isolation without namespaces, for containers and systems in which bubblewrap cannot start.
 *
 * The supervisor has its folder under $TMPDIR, and sees the whole machine.  Each command that it
 * starts is confined in three ways:
 *
 * 1.  It has no capability, and is not root, so the kernel limits its number of processes.
 * 2.  Landlock lets it open only the toolchain and its own files (landlock.h).
 * 3.  A seccomp filter denies the other ways to reach the rest of the machine (syscall_filter.h),
 *     or has a thread of the supervisor decide (broker.h).
 *
 * The functions for the supervisor leave the cause of a failure in errno. */
#ifndef LUCKYPIPE_RUN_SANDBOX_CONFINEMENT_H
#define LUCKYPIPE_RUN_SANDBOX_CONFINEMENT_H

#include "base/error.h"
#include "run/sandbox/sandbox.h"

/* For luckypipe: adds the arguments that make a supervisor confine its commands.  `paths` can be
 * read beside the system's folders. */
bool confinement_add_arguments(const struct sandbox *sandbox, const struct strings *paths,
                               struct strings *line, struct error *error);

struct confinement {
    int landlock_version;
    char *const *readable; /* paths; the list ends with NULL */
    /* Root's toolchain or $TMPDIR is in a folder that is closed to nobody, so commands keep the
     * capability to pass through it.  Landlock still decides what they can open. */
    bool keeps_access;
};

/* For a supervisor, in its commands' folder: reads those arguments, and gives up root. */
bool confinement_prepare(struct confinement *confinement, char *const *arguments);

/* For the supervisor, once its program is unpacked: installs the filter. */
bool confinement_start(const struct confinement *confinement);

/* For a child of the supervisor that has its session, its streams and its folder: confines it. */
bool confinement_enter(const struct confinement *confinement);

#endif
