/* Keeps a run from replacing anything that it reads.  Files are told by identity, so no spelling of
 * a path, link or bind mount gets round it. */
#ifndef LUCKYPIPE_ENGINE_OVERLAP_H
#define LUCKYPIPE_ENGINE_OVERLAP_H

#include "base/identity.h"
#include "engine/job.h"

/* What publishing would remove: the destinations that exist, and their work folders. */
struct overlap {
    /* Set by the caller. */
    const struct selection *selection;
    bool is_stamped; /* see result.h */

    struct identities doomed;
    struct strings names; /* in the same order */
};

/* The path is resolved. */
bool overlap_add_destination(struct overlap *overlap, const char *path, struct error *error);

/* Refuses a path that is doomed or lies in what is.  `what` names it in the message. */
bool overlap_check_path(const struct overlap *overlap, const char *path, const char *what,
                        struct error *error);

/* The same for a source and, if it is a directory, each file in it that may be read.  `own` is the
 * source's destination, which may lie in it only as a folder, or as an earlier result. */
bool overlap_check_source(const struct overlap *overlap, const char *path, const char *own,
                          struct error *error);

void overlap_free(struct overlap *overlap);

#endif
