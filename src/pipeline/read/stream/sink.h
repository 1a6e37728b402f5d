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

/* Writes bytes to a sink.  Returns false with the error set. */
static inline bool sink_write(struct sink sink, const char *bytes, size_t length,
                              struct error *error)
{
    return sink.write(sink.context, bytes, length, error);
}

/* Writes a text, without its NUL, to a sink. */
bool sink_put(struct sink sink, const char *text, struct error *error);

/* Returns a sink that writes to *fd, which must outlast the sink. */
struct sink sink_of_file(int *fd);

/* Returns a sink that appends to a buffer, which must outlast the sink. */
struct sink sink_of_buffer(struct buffer *buffer);
struct sink sink_of_count(uint64_t *total); /* only adds the lengths to *total */

/* Copies all of a stream to a sink, and closes the stream.  The stream may be NULL after an error.
 */
bool stream_pour(struct stream *stream, struct sink sink, struct error *error);

/* Like stream_pour, but the stream stays open. */
bool stream_pour_rest(struct stream *stream, struct sink sink, struct error *error);

/* Appends all of a stream to a buffer, and closes the stream.  It may be NULL after an error. */
static inline bool stream_read_whole(struct stream *stream, struct buffer *buffer,
                                     struct error *error)
{
    return stream_pour(stream, sink_of_buffer(buffer), error);
}

/* The longest line that stream_each_line passes in one piece. */

enum { LINE_LIMIT = 16800 };

/* Calls `take` with each line, with a NUL in place of its LF, until that returns false.  A line
 * longer than LINE_LIMIT comes in pieces, of which only the last has an end.  The stream may be
 * NULL after an error, and is closed. */
bool stream_each_line(struct stream *stream,
                      bool (*take)(void *context, char *line, size_t length, bool has_end),
                      void *context, struct error *error);

/* A stdio stream into memory, for text that is made with fprintf and the escapers. */

struct printing {
    FILE *out;
    char *text;
    size_t length;
};

/* Opens printing->out. */
void printing_open(struct printing *printing);

/* Closes printing->out.  The text is then complete, and the caller frees it. */
void printing_close(struct printing *printing);

/* Writes a name or a title to a sink, escaped in the given style. */
bool sink_put_escaped(struct sink sink, enum escape_style style, const char *text,
                      struct error *error);

#endif
