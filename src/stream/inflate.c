#include "stream/inflate.h"

#include "base/array.h"

#include <stdlib.h>

/* Each call of ISA-L goes through 32 KiB of history twice, so calls should be few. */
enum { PACKED_BYTES = 512 << 10 };

enum phase { IN_MEMBER, AFTER_MEMBER, IN_PADDING };

struct inflate_stream {
    struct stream stream;
    struct stream *packed;
    struct inflater *inflater;
    enum inflate_format format;
    enum phase phase;
    struct inflate_window window;
    unsigned char buffer[PACKED_BYTES];
};

static bool damaged(const struct inflate_stream *self, const char *how, struct error *error)
{
    return error_damaged(error, self->format == INFLATE_GZIP ? "gzip" : "zip", how);
}

static bool refill(struct inflate_stream *self, struct error *error)
{
    if (self->window.in_length > 0)
        return true;
    ssize_t got = stream_read(self->packed, (char *)self->buffer, sizeof self->buffer, error);
    self->window.in = self->buffer;
    self->window.in_length = got > 0 ? (uint32_t)got : 0;
    return got >= 0;
}

static bool step(struct inflate_stream *self, struct error *error)
{
    struct inflate_window before = self->window;
    enum inflate_status status = inflater_step(self->inflater, &self->window);
    if (status == INFLATE_NO_MEMORY)
        return error_memory(error);
    if (status == INFLATE_BAD)
        return damaged(self, "it is corrupt or fails its CRC check", error);
    if (status == INFLATE_END)
        self->phase = AFTER_MEMBER;
    else if (before.in_length == 0 && before.out_length == self->window.out_length)
        return damaged(self, "it is truncated", error); /* neither library calls that an error */
    return true;
}

static bool pass_between_members(struct inflate_stream *self, struct error *error)
{
    struct inflate_window *window = &self->window;
    if (self->phase == AFTER_MEMBER && *window->in == 0x1f) {
        inflater_restart(self->inflater);
        self->phase = IN_MEMBER;
        return true;
    }
    self->phase = IN_PADDING;
    for (; window->in_length > 0; window->in_length--)
        if (*window->in++ != 0)
            return damaged(self, "there is trailing garbage after its end", error);
    return true;
}

static ssize_t read_inflated(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct inflate_stream *self = (struct inflate_stream *)stream;
    uint32_t room = (uint32_t)size_min(length, 1 << 30);
    self->window.out = (unsigned char *)bytes;
    self->window.out_length = room;
    while (self->window.out_length == room) {
        if (!refill(self, error))
            return -1;
        if (self->phase != IN_MEMBER &&
            (self->format == INFLATE_RAW || self->window.in_length == 0))
            return 0;
        if (!(self->phase == IN_MEMBER ? step(self, error) : pass_between_members(self, error)))
            return -1;
    }
    return room - self->window.out_length;
}

static void close_inflated(struct stream *stream)
{
    struct inflate_stream *self = (struct inflate_stream *)stream;
    inflater_free(self->inflater);
    stream_close(self->packed);
    free(self);
}

struct stream *stream_inflate(struct stream *packed, enum inflate_format format,
                              struct error *error)
{
    struct inflate_stream *self = stream_new(
        sizeof *self, (struct stream){.read = read_inflated, .close = close_inflated}, error);
    struct inflater *inflater = self ? inflater_new(format) : NULL;
    if (!inflater) {
        error_memory(error);
        stream_close(packed);
        free(self);
        return NULL;
    }
    self->packed = packed;
    self->inflater = inflater;
    self->format = format;
    self->phase = IN_MEMBER;
    self->window = (struct inflate_window){0};
    return &self->stream;
}
