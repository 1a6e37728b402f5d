/* The lines of a checksum list, as coreutils' sha256sum reads and writes them. */
#ifndef LUCKYPIPE_BASE_SUMS_H
#define LUCKYPIPE_BASE_SUMS_H

#include "base/sha256.h"

#include <stdio.h>

/* Enough for the line of any member. */
enum { SUMS_LINE_BYTES = 8400 };

/* Writes the line for one file, escaping its name as sha256sum does. */
void sums_write_line(FILE *out, const struct digest *digest, const char *name);

/* Parses a line, without its line end, in sha256sum's usual form or that of its --tag.  Returns the
 * name, which is unescaped in place, or NULL if the line is malformed. */
char *sums_parse_line(char *line, struct digest *digest);

/* Returns the offset of the digest in a line that sums_parse_line accepts. */
size_t sums_digest_place(const char *line);

#endif
