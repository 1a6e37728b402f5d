/* A result's own SHA256SUMS. */
#ifndef LUCKYPIPE_PUBLISH_MANIFEST_H
#define LUCKYPIPE_PUBLISH_MANIFEST_H

#include "base/error.h"
#include "naming/purpose.h"
#include "text/sums.h"

/* Calls `visit` with each file in the manifest of a folder, until it returns false.  Returns true
 * if all were visited. */
bool manifest_read(int folder,
                   bool (*visit)(void *context, const char *name, const struct digest *digest),
                   void *context, struct error *error);

#endif
