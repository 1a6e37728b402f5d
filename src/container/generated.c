#include "container/generated.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Only spreads the tests over the threads. */
enum { PRESUMED_TEST_BYTES = 1 << 20 };

struct generated_stream {
    struct stream stream;
    atomic_uint_fast64_t *meter;
    struct generator generator;
};

bool generated_list(struct source *source, struct error *error)
{
    source->kind = SOURCE_GENERATED;
    for (uint64_t test = 1; test <= source->options.recipe->tests; test++) {
        char name[32];
        snprintf(name, sizeof name, "%" PRIu64 ".in", test);
        struct member *member = catalog_add(&source->catalog, name, error);
        if (!member)
            return false;
        member->location.size = PRESUMED_TEST_BYTES;
    }
    return true;
}

static ssize_t read_generated(struct stream *stream, char *bytes, size_t length,
                              struct error *error)
{
    (void)error;
    struct generated_stream *self = (struct generated_stream *)stream;
    size_t got = generator_read(&self->generator, bytes, length);
    if (self->meter)
        atomic_fetch_add_explicit(self->meter, got, memory_order_relaxed);
    return (ssize_t)got;
}

static void close_generated(struct stream *stream)
{
    free(stream);
}

struct stream *generated_open(const struct source *source, const struct member *member,
                              struct error *error)
{
    struct generated_stream *self = stream_new(
        sizeof *self, (struct stream){.read = read_generated, .close = close_generated}, error);
    if (!self)
        return NULL;
    self->meter = source->options.meter;
    generator_start(&self->generator, source->options.recipe, member->index);
    return &self->stream;
}
