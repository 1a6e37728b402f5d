/* What the cache holds of builds and runs, and under which keys.  Without a cache, these functions
 * find and store nothing. */
#ifndef LUCKYPIPE_RUN_CACHE_ENTRIES_H
#define LUCKYPIPE_RUN_CACHE_ENTRIES_H

#include "run/build/build.h"
#include "run/request.h"

/* Sets a build's key, and fills in its result from the cache.  Returns false for a miss.  The
 * caller has set `toolchain`, `sandbox` and `cache`. */
bool cache_load_build(struct build *build, const struct sources *sources, struct error *error);

/* Stores a build, if it is repeatable. */
void cache_store_build(const struct build *build);

/* One run, or two that talk to each other.  All zeros means none. */
struct run_group {
    size_t count;
    struct {
        const struct build *build;
        const struct request *request;
        struct run *run; /* with its bounds */
    } sides[2];
    int continues_on_status; /* as in struct interaction, like the next */
    bool interactor_was_first;
    struct digest key; /* set by cache_load_runs */
};

/* Sets the group's key, and fills in its runs from the cache.  Returns false for a miss. */
bool cache_load_runs(struct run_group *group, struct error *error);

/* Stores the runs, if they are repeatable. */
void cache_store_runs(const struct run_group *group);

#endif
