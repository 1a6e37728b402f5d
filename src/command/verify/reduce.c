#include "command/verify/reduce.h"

struct reducer {
    unsigned uses;
    struct reduced *reduced;
    struct form_builder right, archived;
};

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)task, (void)member, (void)error;
    struct reducer *reducer = state;
    reducer->uses = reading->uses;
    reducer->reduced = (struct reduced *)reading->record;
    form_start(&reducer->right);
    form_start(&reducer->archived);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct reducer *reducer = state;
    if (reducer->uses & USE_ARCHIVED)
        form_add(&reducer->archived, bytes, length);
    return true;
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    form_add(&((struct reducer *)state)->right, bytes, length);
    return true;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    (void)error;
    struct reducer *reducer = state;
    if (tally) {
        reducer->reduced->right = form_finish(&reducer->right);
        reducer->reduced->hits = tally->hits;
    }
    if (reducer->uses & USE_ARCHIVED)
        reducer->reduced->archived = form_finish(&reducer->archived);
    return true;
}

const struct consumer reduce_consumer = {.state_bytes = sizeof(struct reducer),
                                         .record_bytes = sizeof(struct reduced),
                                         .begin = begin,
                                         .content = take_content,
                                         .answers = take_answers,
                                         .end = end};
