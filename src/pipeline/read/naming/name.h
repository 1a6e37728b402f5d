/* Member names as paths.  They are bytes in no particular encoding. */
#ifndef LUCKYPIPE_PIPELINE_READ_NAMING_NAME_H
#define LUCKYPIPE_PIPELINE_READ_NAMING_NAME_H

#include <stdbool.h>
#include <stddef.h>

/* The longest member name; and a buffer for one, or for a name derived from it. */
enum { NAME_LIMIT = 4000, NAME_BYTES = NAME_LIMIT + 96 };

/* Drops "." components and repeated or final slashes, in place. */
void name_tidy(char *name);

/* Turns the backslashes of a Windows path into slashes, in place, but not one that is the second
 * byte of a GBK character. */
void name_from_windows(char *name);

/* True if a tidy name is absolute or has a ".." component. */
bool name_is_unsafe(const char *name);

/* Gives the tidy name of a path from a folder, which is "" or ends in a slash.  Returns false if
 * that would lie outside the source, or be too long for a member. */
bool name_join(const char *folder, const char *path, char name[NAME_BYTES]);

/* Gives all of a name up to its last slash, with that.  Returns `folder`. */
char *name_folder(const char *name, char folder[NAME_BYTES]);

/* Gives the name with a # for each run of digits, and returns the length of that. */
size_t name_shape(const char *name, char shape[NAME_BYTES]);

/* True if unpacking the name on Windows could write outside the chosen folder. */
bool name_escapes_on_windows(const char *name);

/* Return the length of the name without the suffix of a compressor, or of any archive. */
size_t name_without_compression(const char *name);
size_t name_without_archive(const char *name);

#endif
