/* SHA256SUMS, as coreutils' sha256sum reads and writes it. */
#ifndef LUCKYPIPE_PUBLISH_MANIFEST_H
#define LUCKYPIPE_PUBLISH_MANIFEST_H

#include "base/error.h"
#include "base/sha256.h"

#include <stdio.h>

#define MANIFEST_NAME "SHA256SUMS"

void manifest_write_line(FILE *out, const struct digest *digest, const char *name);

/* Calls `visit` with each file in the manifest of a folder, until it returns false.  Returns true
 * if all were visited. */
bool manifest_read(int folder,
                   bool (*visit)(void *context, const char *name, const struct digest *digest),
                   void *context, struct error *error);

#endif
