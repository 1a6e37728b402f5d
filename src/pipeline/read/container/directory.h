/* A directory as a container. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_DIRECTORY_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_DIRECTORY_H

#include "base/sha256.h"
#include "base/tree.h"
#include "pipeline/read/container/catalog.h"

/* Lists the scope's path in natural order, without opening any file.  `excluded` is a path to leave
 * out, or NULL.  The fingerprint changes whenever a file that may be a test does. */
struct container *directory_open(struct container_scope *scope, const char *excluded,
                                 struct digest *fingerprint, struct error *error);

/* Walks a directory as a source: through links, but not into dot folders or a run's own work. */

/* Folders that links lead to more than once may repeat this many names, and ten for each real one.
 * A long name counts once for each REPEAT_NAME_BYTES. */
enum { REPEAT_ALLOWANCE = 100000, REPEATS_PER_NAME = 10, REPEAT_NAME_BYTES = 128 };

/* Counts one more repeated name in *repeats.  Fails past that limit; `names` are the real ones. */
bool directory_admits_repeat(const char *name, uint64_t *repeats, uint64_t names,
                             struct error *error);

/* Whether a link leads out of `root`, and into none of `folders`.  All those are resolved. */
bool link_leads_out(const char *link, const char *root, const struct strings *folders);

struct directory_walk {
    int root;
    /* Sees folders too.  Most dot folders are not entered, whatever it returns. */
    enum tree_step (*visit)(void *context, const struct tree_entry *entry, struct error *error);
    void *context;
    bool lists_all; /* dot folders are entered, but those of version control and snapshots */
};

bool directory_walk(const struct directory_walk *walk, struct error *error);

#endif
