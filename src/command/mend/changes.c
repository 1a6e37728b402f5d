#include "command/mend/changes.h"

#include <stdlib.h>

/* A zip's clock has steps of two seconds. */
enum { LATER_SECONDS = 2 };

struct change *changes_add(struct mending *mending, struct change change)
{
    struct dataset *dataset = mending->job->dataset;
    struct change *kept = arena_take(&dataset->texts, sizeof *kept);
    change.name = arena_copy(&dataset->texts, change.name);
    bool ok = kept && change.name && vector_add(&mending->changes, &kept, sizeof(struct change *));
    if (ok)
        *kept = change;
    if (ok && change.kind == CHANGE_NEW_ANSWER)
        ok = vector_add(&mending->new_answers, &kept, sizeof(struct change *));
    if (!ok || !table_add(&mending->by_name, table_hash(change.name, strlen(change.name)),
                          (uint32_t)mending->changes.count - 1)) {
        error_memory(mending->job->error);
        return NULL;
    }
    changes_touch(mending, change.container);
    return kept;
}

struct change *changes_find(const struct mending *mending, const char *name)
{
    struct table_search search = table_search(&mending->by_name, table_hash(name, strlen(name)));
    for (uint32_t index; (index = table_next(&search)) != TABLE_ABSENT;)
        if (strcmp(change_at(&mending->changes, index)->name, name) == 0)
            return change_at(&mending->changes, index);
    return NULL;
}

const struct change *changes_of(const struct mending *mending, const struct member *member)
{
    const struct change *change = changes_find(mending, member->name);
    return change && dataset_find(mending->job->dataset, member->name) == member ? change : NULL;
}

void changes_touch(struct mending *mending, const struct container *container)
{
    for (; container->outer; container = container->outer->container)
        mending->holds_change[container->outer->id] = true;
}

static uint64_t rank_of(const struct container *container)
{
    return container->outer ? (uint64_t)container->outer->id + 1 : 0;
}

static int by_container(const void *left, const void *right)
{
    const struct change *a = *(struct change *const *)left, *b = *(struct change *const *)right;
    if (a->container != b->container)
        return rank_of(a->container) < rank_of(b->container) ? -1 : 1;
    if (a->input->position != b->input->position)
        return a->input->position < b->input->position ? -1 : 1;
    return strcmp(a->name, b->name);
}

void changes_sort_new(struct mending *mending)
{
    if (mending->new_answers.count > 0)
        qsort(mending->new_answers.items, mending->new_answers.count, sizeof(struct change *),
              by_container);
}

static size_t count_below(const struct vector *changes, uint64_t rank)
{
    size_t low = 0, high = changes->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rank_of(change_at(changes, middle)->container) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct span changes_new_in(const struct mending *mending, const struct container *container)
{
    uint64_t rank = rank_of(container);
    return (struct span){count_below(&mending->new_answers, rank),
                         count_below(&mending->new_answers, rank + 1)};
}

bool changes_agree(const struct change *a, const struct change *b)
{
    if (!a || !b)
        return a == b;
    return digest_compare(&a->facts.sha256, &b->facts.sha256) == 0;
}

static struct item changes_item(const struct change *change, struct item original)
{
    return (struct item){.name = original.name,
                         .mode = original.kind == ITEM_SOFT_LINK ? 0 : original.mode,
                         .time = original.time != 0 ? original.time + LATER_SECONDS : 0,
                         .size = change->text.length};
}

bool changes_write(struct mending *mending, const struct change *change, struct item original,
                   struct writer *writer)
{
    struct job *job = mending->job;
    struct item item = changes_item(change, original);
    return writer_add_stream(writer, &item, spool_open(&job->spool, change->text, job->error),
                             job->error);
}

static bool take_bytes(void *context, const char *bytes, size_t length, struct error *error)
{
    struct making *making = context;
    sha256_add(&making->sha256, bytes, length);
    if (making->stripper.hashes)
        stripper_add(&making->stripper, bytes, length);
    return sink_write(spool_sink(&making->spooling), bytes, length, error);
}

struct sink making_start(struct making *making, struct mending *mending, bool is_test)
{
    making->spooling = (struct spooling){.spool = &mending->job->spool};
    sha256_start(&making->sha256);
    stripper_start(&making->stripper, is_test);
    return (struct sink){take_bytes, making};
}

void making_finish(struct making *making, struct change *change)
{
    change->text = making->spooling.text;
    change->facts =
        (struct file_facts){sha256_finish(&making->sha256), stripper_finish(&making->stripper)};
}
