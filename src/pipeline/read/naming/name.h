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

/* Sets `name` to the tidy form of `folder` followed by `path`.  The folder is "" or ends in a
 * slash.  Returns false if the result would lie outside the source, or be too long for a member. */
bool name_join(const char *folder, const char *path, char name[NAME_BYTES]);

/* Copies a name up to and including its last slash into `folder`, and returns `folder`. */
char *name_folder(const char *name, char folder[NAME_BYTES]);

/* Copies a name into `shape` with a # for each run of digits, and returns the length of the copy.
 */
size_t name_shape(const char *name, char shape[NAME_BYTES]);

/* True if unpacking the name on Windows could write outside the chosen folder. */
bool name_escapes_on_windows(const char *name);

/* Returns the length of the name without a compressor's suffix, such as .gz. */
size_t name_without_compression(const char *name);

/* Returns the length of the name without an archive's suffix, such as .tar.gz or .zip. */
size_t name_without_archive(const char *name);

#endif
