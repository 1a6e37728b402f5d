/* Walks a directory as a source: through links, but not into dot folders or a run's own work. */
#ifndef LUCKYPIPE_CONTAINER_DIRECTORY_WALK_H
#define LUCKYPIPE_CONTAINER_DIRECTORY_WALK_H

#include "base/tree.h"

/* Folders that links lead to more than once may repeat this many names, and ten for each real one.
 * A long name counts once for each REPEAT_NAME_BYTES. */
enum { REPEAT_ALLOWANCE = 100000, REPEATS_PER_NAME = 10, REPEAT_NAME_BYTES = 128 };

struct directory_walk {
    int root;
    /* Sees folders too.  A dot folder is not entered, whatever it returns. */
    enum tree_step (*visit)(void *context, const struct tree_entry *entry, struct error *error);
    void *context;
};

bool directory_walk(const struct directory_walk *walk, struct error *error);

#endif
