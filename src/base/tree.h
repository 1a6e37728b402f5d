/* Walks a directory tree in natural order (2 before 10), holding no descriptor per level. */
#ifndef LUCKYPIPE_BASE_TREE_H
#define LUCKYPIPE_BASE_TREE_H

#include "base/error.h"

#include <sys/stat.h>

/* Begins the name of a folder in which a run assembles its result. */
#define TREE_WORK_PREFIX ".luckypipe-"

enum tree_step {
    TREE_CONTINUE,
    TREE_PRUNE, /* do not enter this folder */
    TREE_FAIL,  /* the visitor has set the error */
};

struct tree_walk {
    int root;
    /* When links are followed, one that dangles or leads to a folder above it is still shown to
     * the visitor as a link. */
    bool follow_links;
    /* Paths are relative to the root. */
    enum tree_step (*visit)(const struct tree_walk *walk, const char *path,
                            const struct stat *status);
    void (*leave)(const struct tree_walk *walk, const char *folder); /* optional */
    void *context;
    struct error *error;
};

bool tree_walk(const struct tree_walk *walk);

/* Removes a file, or a folder and all below it.  True if nothing by that name is left. */
bool tree_remove(int parent, const char *name);

#endif
