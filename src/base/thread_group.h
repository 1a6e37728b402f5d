/* A few threads that all run one function. */
#ifndef LUCKYPIPE_BASE_THREAD_GROUP_H
#define LUCKYPIPE_BASE_THREAD_GROUP_H

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>

/* Runs `work` on up to `threads` threads, this one among them, and waits for all.  If a thread
 * cannot be started, the others do the work.  *has_failed is set once any thread has returned with
 * its error set, and `work` should then stop soon.  The first such error is returned. */
bool thread_group_run(size_t threads,
                      void (*work)(void *context, const atomic_bool *has_failed,
                                   struct error *error),
                      void *context, struct error *error);

#endif
