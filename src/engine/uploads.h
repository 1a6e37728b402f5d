/* The files that -s names: in folders, in archives, and in archives within those.
 *
 * Unlike a source, these come from many hands.  So each inner archive is opened on its own, with
 * limits of its own, and whatever is wrong with one file or archive costs only that. */
#ifndef LUCKYPIPE_ENGINE_UPLOADS_H
#define LUCKYPIPE_ENGINE_UPLOADS_H

#include "engine/job.h"
#include "pipeline/read/stream/store.h"
#include "run/build/builder.h"

#include <sys/stat.h>

#define NO_PROGRAM "it is no executable, and of no language in the table (see --languages)"

enum { PROGRAM_MIB = 256 };

/* Its texts last as long as the dataset. */
struct upload {
    const char *name;       /* as it is shown */
    const char *inner;      /* the end of that: its name within what -s named; NULL if it is that */
    const char *read_error; /* why it cannot be read; or NULL */
    const struct language *language; /* NULL if it is no program */
    struct program_file file;        /* its bytes, if it is a program or a header */
    bool is_folder;                  /* or an archive */
};

/* All zeros but the store is none. */
struct uploads {
    struct vector list;
    struct store store;
};

/* Adds a file, or all that a folder or an archive holds, in natural order. */
bool uploads_add(struct uploads *uploads, struct job *job, const char *path);
void uploads_free(struct uploads *uploads);

/* Describes one file on disk, whatever it holds. */
bool upload_of_file(struct upload *upload, struct job *job, const char *path,
                    const struct stat *status);

static inline struct upload *upload_at(const struct uploads *uploads, size_t index)
{
    return (struct upload *)uploads->list.items + index;
}

#endif
