/* A folder's files as one text, in which they pass into a cell and out of it. */
#ifndef LUCKYPIPE_RUN_SANDBOX_FILE_BUNDLE_H
#define LUCKYPIPE_RUN_SANDBOX_FILE_BUNDLE_H

#include "base/buffer.h"
#include "pipeline/read/stream/blob.h"

/* Adds a file or, if the name ends in a slash, a folder.  The name must be safe. */
bool file_bundle_add(struct sink file_bundle, const char *name, struct blob blob,
                     struct error *error);

/* Adds a file with this text or, if asked, a link to it. */
bool file_bundle_add_text(struct sink file_bundle, const char *name, const char *text, bool is_link,
                          struct error *error);

/* Adds a file or a folder of the current folder, or with "." all of that.  What is absent, special
 * or may not be read is left out. */
bool file_bundle_add_tree(struct sink file_bundle, const char *name, struct error *error);

/* Returns false if it has no regular file of this name, and after an error. */
bool file_bundle_find(struct blob file_bundle, const char *name, struct blob *file,
                      struct error *error);

/* Finds the files in a parcel by name, for a caller that looks up many of them.  All
 * zeros is an empty index. */
struct file_bundle_index {
    struct vector files;
    struct arena names;
};

/* Reads the parcel once.  Free the index in any case. */
bool file_bundle_index_make(struct file_bundle_index *index, struct blob file_bundle,
                            struct error *error);

/* Returns false if the parcel has no regular file of this name. */
bool file_bundle_index_find(const struct file_bundle_index *index, const char *name,
                            struct blob *file);

void file_bundle_index_free(struct file_bundle_index *index);

/* Every file is executable, since archives lose that, and has the time 0. */
bool file_bundle_unpack(struct blob file_bundle, int folder, bool is_read_only,
                        struct error *error);

#endif
