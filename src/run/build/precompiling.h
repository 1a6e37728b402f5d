/* Most of the time that a contestant's C++ takes to compile goes into its first header.  Once
 * enough programs begin with the same one, that is compiled once for all of them. */
#ifndef LUCKYPIPE_RUN_BUILD_PRECOMPILING_H
#define LUCKYPIPE_RUN_BUILD_PRECOMPILING_H

#include <pthread.h>

#include "run/build/build.h"

enum { PRECOMPILED_LIMIT = 4, HEADER_PROGRAM_LIMIT = 64, REQUESTED_HEADERS = 16 };

struct precompiling {
    size_t threshold;       /* how many programs must share a header for precompiling to pay */
    pthread_mutex_t lock;   /* guards the counts */
    pthread_mutex_t making; /* held while a header is compiled, and guards the rest */
    size_t count, made;
    struct header_request {
        struct precompiled header;
        struct digest flags;
        uint64_t programs[HEADER_PROGRAM_LIMIT]; /* the start of each one's key */
        size_t count;
        bool is_tried;
    } requests[REQUESTED_HEADERS];
};

/* Prepares for a run with this many threads. */
void precompiling_start(struct precompiling *self, size_t threads);

/* Records that a program will be compiled.  Returns the request for its first header if enough
 * other programs share that, and otherwise NULL. */
struct header_request *precompiling_expect(struct precompiling *self, const struct sources *sources,
                                           const struct digest *key, struct error *error);

/* Compiles the header, or waits for the thread that does.  `build` has the fields that build_make
 * needs. */
const struct precompiled *precompiling_get(struct precompiling *self,
                                           struct header_request *request,
                                           const struct build *build,
                                           const struct sources *sources);

/* Closes the precompiled headers. */
void precompiling_free(struct precompiling *self);

#endif
