/* Member names as paths.  They are bytes in no particular encoding. */
#ifndef LUCKYPIPE_NAMING_NAME_H
#define LUCKYPIPE_NAMING_NAME_H

#include "naming/layout.h"

/* Drops "." components and repeated or final slashes, in place. */
void name_tidy(char *name);

/* Turns the backslashes of a Windows path into slashes, in place, but not one that is the second
 * byte of a GBK character. */
void name_from_windows(char *name);

/* True if a tidy name is absolute or has a ".." component. */
bool name_is_unsafe(const char *name);

/* Gives the member that a symbolic link points to, or returns false if that would lie outside the
 * bundle. */
bool name_resolve(const char *link, const char *target, char resolved[NAME_BYTES]);

/* Return the length of the name without the suffix of a compressor, or of any archive. */
size_t name_without_compression(const char *name);
size_t name_without_archive(const char *name);

#endif
