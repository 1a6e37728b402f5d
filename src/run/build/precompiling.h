/* Most of the time that a contestant's C++ takes to compile goes into its first header.  Once
 * enough programs begin with the same one, that is compiled once for all of them. */
#ifndef LUCKYPIPE_RUN_BUILD_PRECOMPILING_H
#define LUCKYPIPE_RUN_BUILD_PRECOMPILING_H

#include <pthread.h>

#include "run/build/build.h"

enum { PRECOMPILED_LIMIT = 4, HEADER_PROGRAM_LIMIT = 64, REQUESTED_HEADERS = 16 };

struct precompiling {
    size_t threshold;       /* of programs, from which a header pays */
    pthread_mutex_t lock;   /* guards the counts */
    pthread_mutex_t making; /* held while one is compiled, and guards the rest */
    size_t count, made;
    struct header_request {
        struct precompiled header;
        struct digest flags;
        uint64_t programs[HEADER_PROGRAM_LIMIT]; /* the start of each one's key */
        size_t count;
        bool is_tried;
    } requests[REQUESTED_HEADERS];
};

void precompiling_start(struct precompiling *self, size_t threads);

/* Notes that a program will be compiled.  Returns its demand, if enough others share that; or NULL.
 */
struct header_request *precompiling_expect(struct precompiling *self, const struct sources *sources,
                                           const struct digest *key, struct error *error);

/* Makes the header, or waits for it.  `build` has the fields that build_make needs. */
const struct precompiled *precompiling_get(struct precompiling *self,
                                           struct header_request *request,
                                           const struct build *build,
                                           const struct sources *sources);

void precompiling_free(struct precompiling *self);

#endif
