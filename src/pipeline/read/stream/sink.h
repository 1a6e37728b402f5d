/* Where bytes go. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_SINK_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_SINK_H

#include "base/escape.h"
#include "pipeline/read/stream/stream.h"

struct sink {
    /* Returns false with the error set. */
    bool (*write)(void *context, const char *bytes, size_t length, struct error *error);
    void *context;
};

static inline bool sink_write(struct sink sink, const char *bytes, size_t length,
                              struct error *error)
{
    return sink.write(sink.context, bytes, length, error);
}

bool sink_put(struct sink sink, const char *text, struct error *error);

/* What the arguments point to must outlast the sink. */
struct sink sink_of_file(int *fd);
struct sink sink_of_buffer(struct buffer *buffer);
struct sink sink_of_count(uint64_t *total); /* only adds up the lengths */

/* Writes all of a stream, which may be NULL after an error, to a sink, and closes it. */
bool stream_pour(struct stream *stream, struct sink sink, struct error *error);

/* The same, but the stream stays open. */
bool stream_pour_rest(struct stream *stream, struct sink sink, struct error *error);

/* Appends all of a stream, which may be NULL after an error, to a buffer, and closes it. */
static inline bool stream_read_whole(struct stream *stream, struct buffer *buffer,
                                     struct error *error)
{
    return stream_pour(stream, sink_of_buffer(buffer), error);
}

/* A stream, a line at a time. */

enum { LINE_LIMIT = 16800 };

/* Hands over each line, with a NUL in place of its LF, until `take` returns false.  A longer line
 * than the limit comes in pieces; only the last has an end.  The stream may be NULL after an error,
 * and is closed. */
bool stream_each_line(struct stream *stream,
                      bool (*take)(void *context, char *line, size_t length, bool has_end),
                      void *context, struct error *error);

/* A stdio stream into memory, for text that is made with fprintf and the escapers. */

struct printing {
    FILE *out;
    char *text;
    size_t length;
};

void printing_open(struct printing *printing);

/* Afterwards the text is complete and the caller frees it, whatever is returned. */
void printing_close(struct printing *printing);

/* Writes a name or a title to a sink through the escaper. */
bool sink_put_escaped(struct sink sink, enum escape_style style, const char *text,
                      struct error *error);

#endif
