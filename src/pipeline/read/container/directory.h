/* A directory as a container. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_DIRECTORY_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_DIRECTORY_H

#include "base/sha256.h"
#include "base/tree.h"
#include "pipeline/read/container/catalog.h"

/* Lists the scope's path in natural order, without opening any file.  `excluded` is a path to leave
 * out, or NULL.  Sets *fingerprint to a digest that changes whenever a file that may be a test
 * does. */
struct container *directory_open(struct container_scope *scope, const char *excluded,
                                 struct digest *fingerprint, struct error *error);

/* Links may lead to one folder many times.  The names repeated that way are limited to
 * REPEAT_ALLOWANCE plus REPEATS_PER_NAME for each real name.  A long name counts once for each
 * REPEAT_NAME_BYTES. */
enum { REPEAT_ALLOWANCE = 100000, REPEATS_PER_NAME = 10, REPEAT_NAME_BYTES = 128 };

/* Counts one more repeated name in *repeats, and fails past the limit.  `names` is the number of
 * real names. */
bool directory_admits_repeat(const char *name, uint64_t *repeats, uint64_t names,
                             struct error *error);

/* Whether a link leads out of `root`, and into none of `folders`.  Those paths must be resolved. */
bool link_leads_out(const char *link, const char *root, const struct strings *folders);

struct directory_walk {
    int root;
    /* Called for folders too.  Most dot folders are not entered, whatever it returns. */
    enum tree_step (*visit)(void *context, const struct tree_entry *entry, struct error *error);
    void *context;
    bool lists_all; /* enter dot folders, except those of version control and snapshots */
};

/* Walks a directory as a source: through links, but not into dot folders or a run's work folder. */
bool directory_walk(const struct directory_walk *walk, struct error *error);

#endif
