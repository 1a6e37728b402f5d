/* What the cache holds of builds and runs, and under which keys.  Without a cache these find and
 * keep nothing. */
#ifndef LUCKYPIPE_RUN_CACHE_ENTRIES_H
#define LUCKYPIPE_RUN_CACHE_ENTRIES_H

#include "run/build/build.h"
#include "run/request.h"

/* The build's first five fields are set.  The first returns whether it has set the rest. */
bool cache_load_build(struct build *build, const struct sources *sources, struct error *error);
void cache_store_build(const struct build *build);

/* One run, or two that talk to each other.  All zeros is none. */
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

/* Returns whether it has filled the runs. */
bool cache_load_runs(struct run_group *group, struct error *error);
void cache_store_runs(const struct run_group *group);

#endif
