#include "pipeline/solve/generator.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "base/mix.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct generator *generator_new(const struct recipe *recipe, uint64_t test)
{
    size_t state_bytes = recipe->problem->generator_state_bytes;
    struct generator *generator =
        xmalloc(sizeof *generator + state_bytes + recipe->problem->generator_line_bytes);
    /* Mixed twice, so that neither near seeds nor near tests share a sequence. */
    uint64_t random = recipe->seed;
    random = mix_next(&random) + test;
    *generator = (struct generator){.recipe = recipe,
                                    .test = test,
                                    .random = mix_next(&random),
                                    .state = generator->storage,
                                    .line = (char *)generator->storage + state_bytes};
    return generator;
}

static bool next_line(struct generator *generator)
{
    const struct problem *problem = generator->recipe->problem;
    bool is_strong = generator->recipe->is_strong;
    char *end;
    if (!generator->started) {
        generator->started = true;
        end = (is_strong ? problem->strong->header : problem->generate_header)(generator,
                                                                               generator->line);
    } else if (generator->item < generator->items) {
        end = (is_strong ? problem->strong->item : problem->generate_item)(generator,
                                                                           generator->line);
        generator->item++;
    } else {
        return false;
    }
    generator->taken = 0;
    generator->length = (size_t)(end - generator->line);
    assert(generator->length <= problem->generator_line_bytes);
    return true;
}

size_t generator_read(struct generator *generator, char *out, size_t length)
{
    size_t done = 0;
    while (done < length && (generator->taken < generator->length || next_line(generator))) {
        size_t step = size_min(length - done, generator->length - generator->taken);
        memcpy(out + done, generator->line + generator->taken, step);
        generator->taken += step;
        done += step;
    }
    return done;
}

uint64_t generator_between(struct generator *generator, uint64_t least, uint64_t most)
{
    return least + mix_next(&generator->random) % (most - least + 1);
}

uint64_t generator_any_magnitude(struct generator *generator, uint64_t most)
{
    uint64_t least =
        UINT64_C(1) << generator_between(generator, 0, 63 - (uint64_t)__builtin_clzll(most));
    return generator_between(generator, least, 2 * least <= most ? 2 * least - 1 : most);
}

void generator_plan_items(struct generator *generator, uint64_t items)
{
    generator->items = generator->recipe->queries > 0 ? generator->recipe->queries : items;
}

char *generator_put(char *out, uint64_t value, char separator)
{
    out = put_decimal(out, value);
    *out++ = separator;
    return out;
}
