/* SHA256SUMS, as coreutils' sha256sum reads and writes it. */
#ifndef LUCKYPIPE_PUBLISH_MANIFEST_H
#define LUCKYPIPE_PUBLISH_MANIFEST_H

#include "container/catalog.h"

#include <stdio.h>

#define MANIFEST_NAME "SHA256SUMS"

/* Lists the answer of every solved test, after its input where that was copied. */
void manifest_write(FILE *out, const struct catalog *catalog);

/* Calls `visit` with each name in the manifest of a folder, until it returns false.  Returns true
 * if all were visited. */
bool manifest_read(int folder, bool (*visit)(void *context, const char *name), void *context,
                   struct error *error);

#endif
