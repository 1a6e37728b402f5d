/* The lines of a checksum list, as coreutils' sha256sum reads and writes them. */
#ifndef LUCKYPIPE_BASE_SUMS_H
#define LUCKYPIPE_BASE_SUMS_H

#include "base/sha256.h"

#include <stdio.h>

/* Holds any line about a member. */
enum { SUMS_LINE_BYTES = 8400 };

void sums_write_line(FILE *out, const struct digest *digest, const char *name);

/* Takes a line without its line end, in sha256sum's usual form or that of its --tag.  Returns the
 * name, unescaped within the line; or NULL. */
char *sums_parse_line(char *line, struct digest *digest);

/* Where the digest starts in a line that sums_parse_line would take. */
size_t sums_digest_place(const char *line);

#endif
