/* Builds one program, in a cell. */
#ifndef LUCKYPIPE_RUN_BUILD_BUILD_H
#define LUCKYPIPE_RUN_BUILD_BUILD_H

#include "run/build/sources.h"
#include "run/build/toolchain.h"
#include "run/cache.h"

#include <stdatomic.h>

/* A system header that the first line of a source includes, compiled beforehand. */
struct precompiled {
    char name[64];
    int fd; /* -1 if there is none */
};

struct build {
    const struct toolchain *toolchain;
    const struct sandbox *sandbox; /* or NULL */
    struct cache *cache;           /* or NULL */
    struct digest key;             /* of all that decides it, if there is a cache */
    bool is_cached;                /* from there */
    bool is_repeatable; /* nothing shows that the machine's load or state had a part in it */

    struct entry_point entry;
    bool needs_own_files;
    int image;           /* a parcel of all that it runs with; -1 if it does not build */
    char *compile_error; /* why not; see compile_error_show */
};

/* The first five fields are set, and the toolchain lacks nothing.  `header` may be NULL.  Free the
 * build in any case. */
bool build_make(struct build *build, const struct sources *sources,
                const struct precompiled *header, struct error *error);
void build_free(struct build *build);

#endif
