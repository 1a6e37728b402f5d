/* What the cache holds of builds and runs, and under which keys.  Without a cache these find and
 * keep nothing. */
#ifndef LUCKYPIPE_RUN_CACHE_ENTRIES_H
#define LUCKYPIPE_RUN_CACHE_ENTRIES_H

#include "run/build/build.h"
#include "run/request.h"

/* The build's first five fields are set.  The first returns whether it has set the rest. */
bool recall_build(struct build *build, const struct sources *sources, struct error *error);
void remember_build(const struct build *build);

/* One run, or two that talk to each other.  All zeros is none. */
struct session {
    size_t count;
    struct {
        const struct build *build;
        const struct request *request;
        struct run *run; /* with its bounds */
    } sides[2];
    int goes_on_at; /* as in struct dialogue, like the next */
    bool interactor_was_first;
    struct digest key; /* set by recall_runs */
};

/* Returns whether it has filled the runs. */
bool recall_runs(struct session *session, struct error *error);
void remember_runs(const struct session *session);

#endif
