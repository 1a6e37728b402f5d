/* Allocation that cannot fail.  If memory runs out, the process prints a message, removes its
 * unfinished results and exits with status 2.
 *
 * Where the input alone decides the size of an allocation, check that size against a limit first,
 * or use plain malloc and report a failure with error_memory. */
#ifndef LUCKYPIPE_BASE_MEMORY_H
#define LUCKYPIPE_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>

/* Like malloc. */
void *xmalloc(size_t size) __attribute__((malloc, returns_nonnull));

/* Like calloc.  `count` may be 0. */
void *xcalloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/* Like realloc. */
void *xrealloc(void *memory, size_t size) __attribute__((returns_nonnull));

/* Like strdup. */
char *xstrdup(const char *text) __attribute__((malloc, returns_nonnull));

/* Returns the formatted text, cut to ERROR_BYTES.  The caller frees it. */
char *xformat(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((malloc, returns_nonnull));

/* Ends the process because an allocation has failed.  Any thread may call it. */
_Noreturn void memory_exhausted(void);

/* Sets the function that memory_exhausted calls to report the failure and clean up.  It must not
 * allocate.  If it returns, the process exits with status 2. */
void memory_set_failure_handler(void (*handler)(void));

#endif
