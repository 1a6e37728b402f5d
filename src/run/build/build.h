/* Builds one program, in a box. */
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
    struct digest key;             /* of everything that affects the build, if there is a cache */
    bool is_cached;                /* it came from the cache */
    bool is_repeatable; /* nothing suggests that the machine's load or state affected it */

    struct entry_point entry;
    bool needs_own_files;
    int image;           /* a file bundle of all that it needs to run; -1 if it does not compile */
    char *compile_error; /* why it does not; see compile_error_show */
};

/* Builds the sources.  The caller has set `toolchain`, `sandbox`, `cache` and `key`, and the
 * toolchain is available.  `header` may be NULL.  Free the build even after a failure. */
bool build_make(struct build *build, const struct sources *sources,
                const struct precompiled *header, struct error *error);

/* Frees a build. */
void build_free(struct build *build);

#endif
