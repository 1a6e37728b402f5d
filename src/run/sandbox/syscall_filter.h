/* The seccomp filter that goes with Landlock.  It denies what Landlock does not cover: sockets,
 * objects that are shared with the whole machine, and changes to other processes. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SYSCALL_FILTER_H
#define LUCKYPIPE_RUN_SANDBOX_SYSCALL_FILTER_H

#include <stdbool.h>

/* Puts the calling thread, and all its later children, under the filter.  Returns a descriptor on
 * which the calls that need a decision arrive (see broker.h); or -1, with the cause in errno.
 * `filters_signals` adds the calls that send signals to those. */
int syscall_filter_install(bool filters_signals);

#endif
