/* Walks a directory tree in natural order (2 before 10).  Each entry is reached from its own
 * folder's descriptor, so depth costs no time, and only a followed link keeps one open. */
#ifndef LUCKYPIPE_BASE_TREE_H
#define LUCKYPIPE_BASE_TREE_H

#include "base/error.h"

#include <stddef.h>
#include <sys/stat.h>

/* The name of a folder in which a run assembles its result starts with this. */
#define TREE_WORK_PREFIX ".luckypipe-"

/* Whether a name is TREE_WORK_PREFIX followed by 16 hex digits. */
bool tree_is_work_folder(const char *name);

/* Holds the entries of --cache. */
#define TREE_CACHE_FOLDER "luckypipe-cache"

enum tree_step {
    TREE_CONTINUE,
    TREE_PRUNE, /* do not enter this folder */
    TREE_FAIL,  /* the visitor has set the error */
};

struct tree_entry {
    int folder;       /* that holds it */
    const char *name; /* within that folder */
    const char *path; /* from the root */
    /* If links are followed, this describes a link's target.  A link that dangles or leads to a
     * folder above it is still described as a link. */
    struct stat status;
    bool is_link;     /* even if followed */
    bool is_loop;     /* a link to a folder above it, even one above the root */
    bool behind_link; /* it is a followed link, or lies below one */
};

struct tree_walk {
    int root;
    bool follow_links;
    enum tree_step (*visit)(const struct tree_walk *walk, const struct tree_entry *entry);
    /* Optional.  Called for a folder after all that it holds. */
    void (*leave)(const struct tree_walk *walk, const struct tree_entry *entry);
    void *context;
    struct error *error;
};

/* Calls `visit` for each entry below the root.  Returns false, with the error set, on failure. */
bool tree_walk(const struct tree_walk *walk);

/* Whether the entry is a folder on another file system than the folder that holds it. */
bool tree_is_mount_point(const struct tree_entry *entry);

#endif
