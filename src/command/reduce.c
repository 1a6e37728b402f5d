#include "command/reduce.h"

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)task, (void)member, (void)error;
    struct reducer *reducer = state;
    reducer->uses = reading->uses;
    reducer->reduced = (struct reduced *)reading->record;
    reducer->shares_hash = (reducer->uses & USE_ARCHIVED) && (reducer->uses & USE_SHA256);
    form_start(&reducer->right);
    form_start(&reducer->archived);
    sha256_start(&reducer->sha256);
    stripper_start(&reducer->stripper, reducer->uses & USE_MD5);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct reducer *reducer = state;
    if (reducer->uses & USE_ARCHIVED)
        form_add(&reducer->archived, bytes, length);
    if (reducer->shares_hash)
        reducer->shares_hash = form_share_hash(&reducer->archived, &reducer->sha256);
    if ((reducer->uses & USE_SHA256) && !reducer->shares_hash)
        sha256_add(&reducer->sha256, bytes, length);
    if (reducer->uses & (USE_SIZE | USE_MD5))
        stripper_add(&reducer->stripper, bytes, length);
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
    struct reduced *reduced = reducer->reduced;
    if (reducer->uses & USE_ANSWERS) {
        reduced->right = form_finish(&reducer->right);
        reduced->hits = tally->hits;
    }
    if (reducer->uses & USE_ARCHIVED)
        reduced->archived = form_finish(&reducer->archived);
    if (reducer->uses & USE_SHA256)
        reduced->sha256 = sha256_finish(&reducer->sha256);
    if (reducer->uses & (USE_SIZE | USE_MD5))
        reduced->stripped = stripper_finish(&reducer->stripper);
    return true;
}

const struct consumer reduce_consumer = {.state_bytes = sizeof(struct reducer),
                                         .record_bytes = sizeof(struct reduced),
                                         .begin = begin,
                                         .content = take_content,
                                         .answers = take_answers,
                                         .end = end};
