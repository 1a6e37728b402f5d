#include "pipeline/read/stream/spool.h"

#include "base/file.h"

#include <string.h>

enum { MEMORY_BYTES = 1 << 20 };

/* Lies wholly in memory or wholly in the file. */
struct piece {
    uint64_t offset, length;
    uint32_t next;
};

struct spool_stream {
    struct stream stream;
    const struct spool *spool;
    struct piece rest;
};

static bool store(struct spool *spool, const char *bytes, size_t length, struct error *error)
{
    if (spool->file < 0 && spool->length + length <= MEMORY_BYTES)
        return buffer_append(&spool->memory, bytes, length) || error_memory(error);
    if (spool->file < 0)
        spool->file = file_temporary(error);
    if (spool->file < 0)
        return false;
    return file_write(spool->file, bytes, length) || file_temporary_failed(error);
}

static bool note_piece(struct spool *spool, struct spooled *text, size_t length)
{
    struct piece *pieces = spool->pieces.items;
    bool opens_file = spool->length == spool->memory.length;
    if (text->last > 0 && text->last == spool->pieces.count && !opens_file) {
        pieces[text->last - 1].length += length;
        return true;
    }
    if (!vector_add(&spool->pieces, &(struct piece){spool->length, length, 0}, sizeof *pieces))
        return false;
    pieces = spool->pieces.items;
    uint32_t number = (uint32_t)spool->pieces.count;
    if (text->last > 0)
        pieces[text->last - 1].next = number;
    else
        text->first = number;
    text->last = number;
    return true;
}

bool spool_add(struct spool *spool, struct spooled *text, const char *bytes, size_t length,
               struct error *error)
{
    if (length == 0)
        return true;
    pthread_mutex_lock(&spool->lock);
    bool ok = store(spool, bytes, length, error);
    if (ok && !note_piece(spool, text, length))
        ok = error_memory(error);
    spool->length += length;
    pthread_mutex_unlock(&spool->lock);
    text->length += length;
    return ok;
}

static bool write_to_spool(void *context, const char *bytes, size_t length, struct error *error)
{
    struct spooling *spooling = context;
    return spool_add(spooling->spool, &spooling->text, bytes, length, error);
}

struct sink spool_sink(struct spooling *spooling)
{
    return (struct sink){write_to_spool, spooling};
}

static ssize_t read_spooled(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct spool_stream *self = (struct spool_stream *)stream;
    struct spool *spool = (struct spool *)self->spool;
    struct piece *rest = &self->rest;
    if (rest->length == 0 && rest->next == 0)
        return 0;
    pthread_mutex_lock(&spool->lock);
    if (rest->length == 0)
        *rest = ((const struct piece *)spool->pieces.items)[rest->next - 1];
    if (rest->length < length)
        length = (size_t)rest->length;
    size_t in_memory = spool->memory.length;
    if (rest->offset < in_memory)
        memcpy(bytes, spool->memory.bytes + rest->offset, length);
    pthread_mutex_unlock(&spool->lock);
    if (rest->offset >= in_memory &&
        !read_exactly(spool->file, rest->offset - in_memory, bytes, length, error))
        return -1;
    rest->offset += length;
    rest->length -= length;
    return (ssize_t)length;
}

struct stream *spool_open(const struct spool *spool, struct spooled text, struct error *error)
{
    struct spool_stream *self = stream_new(
        sizeof *self, (struct stream){.read = read_spooled, .close = stream_free}, error);
    if (!self)
        return NULL;
    self->spool = spool;
    self->rest = (struct piece){.next = text.first};
    return &self->stream;
}

void spool_free(struct spool *spool)
{
    buffer_free(&spool->memory);
    file_close(&spool->file);
    vector_free(&spool->pieces);
}
