/* On Windows, printf and scanf take %I64d for a 64-bit number.  glibc reads that as an int in a
 * field of 64 characters, so such a program compiles, runs and gives wrong answers. */
#ifndef LUCKYPIPE_RUN_BUILD_WINDOWS_FORMATS_H
#define LUCKYPIPE_RUN_BUILD_WINDOWS_FORMATS_H

#include "pipeline/read/stream/store.h"

/* If a C or C++ source has such conversions, replaces it by a copy in the store that has %lld and
 * the like. */
void windows_formats_replace(struct store *store, struct blob *source, struct error *error);

#endif
