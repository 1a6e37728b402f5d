#include "stream/tap.h"

#include <stdlib.h>

struct tapped {
    struct stream stream;
    struct stream *under;
    struct tap tap;
};

static ssize_t read_tapped(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    const struct tapped *self = (const struct tapped *)stream;
    ssize_t got = stream_read(self->under, bytes, length, error);
    if (got < 0 && self->tap.failure)
        error_copy(self->tap.failure, error);
    if (got > 0 && self->tap.watch &&
        !self->tap.watch(self->tap.context, bytes, (size_t)got, error))
        return -1;
    return got;
}

static void close_tapped(struct stream *stream)
{
    const struct tapped *self = (const struct tapped *)stream;
    if (!self->tap.borrows)
        stream_close(self->under);
    free(stream);
}

struct stream *stream_tap(struct stream *under, struct tap tap, struct error *error)
{
    if (!under)
        return NULL;
    struct tapped *self = stream_new(
        sizeof *self, (struct stream){.read = read_tapped, .close = close_tapped}, error);
    if (!self) {
        stream_close(tap.borrows ? NULL : under);
        return NULL;
    }
    self->under = under;
    self->tap = tap;
    return &self->stream;
}
