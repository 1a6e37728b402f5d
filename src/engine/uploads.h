/* The files that -s names: in folders, in archives, and in archives within those.
 *
 * Unlike a source, these come from many people.  So each inner archive is opened separately, with
 * its own limits, and a problem with one file or archive affects only that one. */
#ifndef LUCKYPIPE_ENGINE_UPLOADS_H
#define LUCKYPIPE_ENGINE_UPLOADS_H

#include "engine/job.h"
#include "pipeline/read/stream/store.h"
#include "run/build/builder.h"

#include <sys/stat.h>

#define NO_PROGRAM "it is not an executable, and its language is not known (see --languages)"

enum { PROGRAM_MIB = 256 };

/* One uploaded file.  Its texts last as long as the dataset. */
struct upload {
    const char *name;  /* as it is shown */
    const char *inner; /* the end of `name`: its path within what -s named; NULL if -s named it */
    const char *read_error;          /* why it cannot be read; or NULL */
    const struct language *language; /* NULL if it is not a program */
    struct program_file file;        /* its bytes, if it is a program or a header */
    bool is_folder;                  /* or an archive */
};

/* To begin, set `store` and leave the rest zero. */
struct uploads {
    struct vector list;
    struct store store;
};

/* Adds a file, or all that a folder or an archive holds, in natural order. */
bool uploads_add(struct uploads *uploads, struct job *job, const char *path);

/* Frees the uploads and their store. */
void uploads_free(struct uploads *uploads);

/* Fills in an upload for one file on disk, without opening it as an archive. */
bool upload_of_file(struct upload *upload, struct job *job, const char *path,
                    const struct stat *status);

/* Returns the upload at an index. */
static inline struct upload *upload_at(const struct uploads *uploads, size_t index)
{
    return (struct upload *)uploads->list.items + index;
}

#endif
