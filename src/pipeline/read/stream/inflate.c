#include "pipeline/read/stream/inflate.h"

#include "base/array.h"
#include "pipeline/read/stream/inflating.h"
#include "pipeline/read/stream/split/splitter.h"

#include <stdlib.h>
#include <string.h>

struct inflate_stream {
    struct stream stream;
    struct stream *packed;
    struct inflating inflating;
    bool needs_piece;

    struct split split;
    struct adopted adopted; /* what is left of it comes before any more is inflated */

    size_t piece_bytes;
    unsigned char piece[];
};

static bool damaged(const struct inflate_stream *self, const char *how, struct error *error)
{
    return error_damaged(error, self->inflating.format == INFLATE_GZIP ? "gzip" : "zip", how);
}

/* Loads the next piece, or takes over what has been inflated from it on.  Returns false at the end,
 * and on error. */
static bool go_on(struct inflate_stream *self, struct error *error)
{
    if (split_arrive(&self->split, &self->inflating, &self->adopted)) {
        stream_skip(self->packed, self->adopted.packed_bytes);
        return true;
    }
    ssize_t got = stream_read(self->packed, (char *)self->piece, self->piece_bytes, error);
    if (got == 0 && self->inflating.phase == IN_MEMBER)
        return damaged(self, "it is truncated", error); /* neither library calls that an error */
    if (got <= 0)
        return false;
    self->inflating.window.in = self->piece;
    self->inflating.window.in_length = (uint32_t)got;
    self->needs_piece = false;
    return true;
}

static ssize_t give_adopted(struct inflate_stream *self, char *bytes, size_t length)
{
    struct adopted *adopted = &self->adopted;
    length = size_min(length, adopted->length);
    memcpy(bytes, adopted->bytes, length);
    adopted->bytes += length;
    adopted->length -= length;
    return (ssize_t)length;
}

static ssize_t read_inflated(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct inflate_stream *self = (struct inflate_stream *)stream;
    struct inflate_window *window = &self->inflating.window;
    uint32_t room = (uint32_t)size_min(length, 1 << 30);
    for (;;) {
        if (self->adopted.length > 0)
            return give_adopted(self, bytes, length);
        if (self->needs_piece) {
            if (!go_on(self, error))
                return error_is_set(error) ? -1 : 0;
            continue;
        }
        window->out = (unsigned char *)bytes;
        window->out_length = room;
        enum inflating_stop stop = inflating_advance(&self->inflating);
        if (stop == INFLATING_NO_MEMORY)
            error_memory(error);
        else if (stop == INFLATING_CORRUPT)
            damaged(self, "it is corrupt or fails its CRC check", error);
        else if (stop == INFLATING_GARBAGE)
            damaged(self, "there is trailing garbage after its end", error);
        else if (stop == INFLATING_USED_UP)
            self->needs_piece = true;
        if (stop > INFLATING_END)
            return -1;
        if (window->out_length < room || stop == INFLATING_END)
            return room - window->out_length;
    }
}

static void close_inflated(struct stream *stream)
{
    struct inflate_stream *self = (struct inflate_stream *)stream;
    split_close(&self->split);
    inflater_free(self->inflating.inflater);
    stream_close(self->packed);
    free(self);
}

struct stream *stream_inflate(struct stream *packed, enum inflate_format format)
{
    struct extent file = {0};
    if (format == INFLATE_GZIP)
        stream_rest_of_file(packed, &file);
    size_t piece_bytes = splitter_piece_bytes(file.splitter);
    struct inflate_stream *self =
        stream_new(sizeof *self + piece_bytes,
                   (struct stream){.read = read_inflated, .close = close_inflated});
    struct inflater *inflater = inflater_new(format);
    *self = (struct inflate_stream){.stream = self->stream,
                                    .packed = packed,
                                    .inflating = {.inflater = inflater, .format = format},
                                    .needs_piece = true,
                                    .piece_bytes = piece_bytes};
    split_open(&self->split, file);
    return &self->stream;
}
