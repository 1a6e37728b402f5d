/* A few threads that all run one function. */
#ifndef LUCKYPIPE_BASE_THREAD_GROUP_H
#define LUCKYPIPE_BASE_THREAD_GROUP_H

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>

/* Runs `work` on up to `threads` threads, this one among them, and waits for all.  A thread that
 * cannot be started is done without.  `work` should stop soon once *has_failed is set, which it is
 * when any has returned with its error set; the first such error is passed on. */
bool thread_group_run(size_t threads,
                      void (*work)(void *context, const atomic_bool *has_failed,
                                   struct error *error),
                      void *context, struct error *error);

#endif
