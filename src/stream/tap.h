/* A stream that passes on another's bytes, and shows them to a watcher on the way. */
#ifndef LUCKYPIPE_STREAM_TAP_H
#define LUCKYPIPE_STREAM_TAP_H

#include "stream/stream.h"

struct tap {
    /* Returning false, with the error set, fails the read.  May be NULL. */
    bool (*watch)(void *context, const char *bytes, size_t length, struct error *error);
    void *context;
    bool borrows;          /* the stream under it is not closed with it */
    struct error *failure; /* if set, gets a copy of an error of the stream under it */
};

/* Unless the tap borrows it, takes over `under`, even on failure.  Passes on a NULL. */
struct stream *stream_tap(struct stream *under, struct tap tap, struct error *error);

#endif
