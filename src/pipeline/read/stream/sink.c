#include "pipeline/read/stream/sink.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { POUR_BYTES = 64 << 10 };

bool sink_put(struct sink sink, const char *text, struct error *error)
{
    return sink_write(sink, text, strlen(text), error);
}

static bool write_to_file(void *fd, const char *bytes, size_t length, struct error *error)
{
    return file_write(*(const int *)fd, bytes, length) || error_errno(error, "cannot write");
}

struct sink sink_of_file(int *fd)
{
    return (struct sink){write_to_file, fd};
}

static bool write_to_buffer(void *buffer, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    buffer_append(buffer, bytes, length);
    return true;
}

static bool count_bytes(void *total, const char *bytes, size_t length, struct error *error)
{
    (void)bytes, (void)error;
    *(uint64_t *)total += length;
    return true;
}

struct sink sink_of_count(uint64_t *total)
{
    return (struct sink){count_bytes, total};
}

struct sink sink_of_buffer(struct buffer *buffer)
{
    return (struct sink){write_to_buffer, buffer};
}

bool stream_pour_rest(struct stream *stream, struct sink sink, struct error *error)
{
    char bytes[POUR_BYTES];
    ssize_t got;
    while ((got = stream_read(stream, bytes, sizeof bytes, error)) > 0)
        if (!sink_write(sink, bytes, (size_t)got, error))
            return false;
    return got == 0;
}

bool stream_pour(struct stream *stream, struct sink sink, struct error *error)
{
    bool ok = stream && stream_pour_rest(stream, sink, error);
    stream_close(stream);
    return ok;
}

bool stream_each_line(struct stream *stream,
                      bool (*take)(void *context, char *line, size_t length, bool has_end),
                      void *context, struct error *error)
{
    char text[LINE_LIMIT + 1];
    size_t length = 0;
    for (bool goes_on = stream != NULL; goes_on;) {
        ssize_t got = stream_read(stream, text + length, LINE_LIMIT - length, error);
        if (got < 0 || length + (size_t)got == 0)
            break;
        length += (size_t)got;
        char *line = text;
        for (char *end; goes_on && (end = memchr(line, '\n', length)); line = end + 1) {
            *end = '\0';
            length -= (size_t)(end + 1 - line);
            goes_on = take(context, line, (size_t)(end - line), true);
        }
        if (line == text) {
            text[length] = '\0';
            goes_on = take(context, text, length, false);
            length = 0;
        }
        memmove(text, line, length);
    }
    stream_close(stream);
    return !error_is_set(error);
}

void printing_open(struct printing *printing)
{
    *printing = (struct printing){0};
    printing->out = open_memstream(&printing->text, &printing->length);
    if (!printing->out)
        memory_exhausted();
}

void printing_close(struct printing *printing)
{
    if (!file_stream_close(printing->out) || !printing->text)
        memory_exhausted();
}

bool sink_put_escaped(struct sink sink, enum escape_style style, const char *text,
                      struct error *error)
{
    struct printing printing;
    printing_open(&printing);
    escape_print(printing.out, style, text);
    printing_close(&printing);
    bool ok = sink_write(sink, printing.text, printing.length, error);
    free(printing.text);
    return ok;
}
