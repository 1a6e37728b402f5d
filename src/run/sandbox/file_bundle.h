/* A file bundle is a folder's files as one blob, in which form they pass into and out of a box. */
#ifndef LUCKYPIPE_RUN_SANDBOX_FILE_BUNDLE_H
#define LUCKYPIPE_RUN_SANDBOX_FILE_BUNDLE_H

#include "base/buffer.h"
#include "pipeline/read/stream/blob.h"

/* Adds a file or, if the name ends in a slash, a folder.  The name must be safe. */
bool file_bundle_add(struct sink file_bundle, const char *name, struct blob blob,
                     struct error *error);

/* Adds a file with this text or, with `is_link`, a link whose target is the text. */
bool file_bundle_add_text(struct sink file_bundle, const char *name, const char *text, bool is_link,
                          struct error *error);

/* Adds a file or a folder of the current folder, or all of it for ".".  Anything absent, special or
 * unreadable is left out. */
bool file_bundle_add_tree(struct sink file_bundle, const char *name, struct error *error);

/* Sets *file to the regular file of this name.  Returns false if there is none, or on error. */
bool file_bundle_find(struct blob file_bundle, const char *name, struct blob *file,
                      struct error *error);

/* One regular file of a bundle. */
struct indexed_file {
    const char *name;
    struct blob bytes;
};

/* Finds the files in a file bundle by name, for a caller that looks up many.  All zeros is an empty
 * index. */
struct file_bundle_index {
    struct vector files; /* of struct indexed_file, by name */
    struct arena names;
};

/* Reads the bundle once, and indexes it.  Free the index even after a failure. */
bool file_bundle_index_make(struct file_bundle_index *index, struct blob file_bundle,
                            struct error *error);

/* Sets *file to the regular file of this name.  Returns false if there is none. */
bool file_bundle_index_find(const struct file_bundle_index *index, const char *name,
                            struct blob *file);

/* Frees an index. */
void file_bundle_index_free(struct file_bundle_index *index);

/* Unpacks a bundle into a folder.  Every file gets the time 0, and is executable, since archives
 * lose that mode. */
bool file_bundle_unpack(struct blob file_bundle, int folder, bool is_read_only,
                        struct error *error);

#endif
