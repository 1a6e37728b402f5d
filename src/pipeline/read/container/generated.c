#include "pipeline/read/container/generated.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Only spreads the tests over the threads. */
enum { PRESUMED_TEST_BYTES = 1 << 20 };

struct generated_stream {
    struct stream stream;
    atomic_uint_fast64_t *meter;
    struct generator *generator;
};

static ssize_t read_generated(struct stream *stream, char *bytes, size_t length,
                              struct error *error)
{
    (void)error;
    struct generated_stream *self = (struct generated_stream *)stream;
    size_t got = generator_read(self->generator, bytes, length);
    if (self->meter)
        atomic_fetch_add_explicit(self->meter, got, memory_order_relaxed);
    return (ssize_t)got;
}

static void close_generated(struct stream *stream)
{
    free(((struct generated_stream *)stream)->generator);
    free(stream);
}

static struct stream *open_member(struct container *container, const struct member *member,
                                  struct error *error)
{
    (void)error;
    struct generated_stream *self =
        stream_new(sizeof *self, (struct stream){.read = read_generated, .close = close_generated});
    self->meter = container->scope->meter;
    self->generator = generator_new(container->state, member->position);
    return &self->stream;
}

static bool list(struct container *container, const struct recipe *recipe, struct error *error)
{
    struct recipe *copy = container_add_state(container, sizeof *copy);
    *copy = *recipe;
    for (uint64_t test = 1; test <= recipe->tests; test++) {
        char name[32];
        snprintf(name, sizeof name, "%" PRIu64 ".in", test);
        if (!catalog_add(container, &(struct entry){.name = name, .size = PRESUMED_TEST_BYTES},
                         error))
            return false;
    }
    return true;
}

struct container *generated_open(struct container_scope *scope, const struct recipe *recipe,
                                 struct error *error)
{
    static const struct container_type type = {.open_member = open_member};
    struct container *container = container_new(&type, scope);
    if (list(container, recipe, error))
        return container;
    container_close(container);
    return NULL;
}
