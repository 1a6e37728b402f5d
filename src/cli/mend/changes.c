#include "cli/mend/changes.h"

#include "base/path.h"
#include "package/model/aliases.h"

struct change *changes_add(struct mending *mending, struct change change)
{
    struct dataset *dataset = mending->job->dataset;
    struct change *kept = arena_take(&dataset->texts, sizeof *kept);
    char real[NAME_BYTES];
    change.name = arena_copy(&dataset->texts, aliases_resolve(dataset, change.name, real));
    if (change.input && change.input->is_alias)
        change.input = dataset_find(dataset, aliases_resolve(dataset, change.input->name, real));
    vector_add(&mending->changes, &kept, sizeof(struct change *));
    *kept = change;
    if (change_is_new(&change))
        vector_add(&mending->new_files, &kept, sizeof(struct change *));
    table_add(&mending->by_name, table_hash(change.name, strlen(change.name)),
              (uint32_t)mending->changes.count - 1);
    changes_touch(mending, change.container);
    return kept;
}

struct change *changes_find(const struct mending *mending, const char *name)
{
    char real[NAME_BYTES];
    name = aliases_resolve(mending->job->dataset, name, real);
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

static int by_name(const void *left, const void *right)
{
    return strcmp((*(struct change *const *)left)->name, (*(struct change *const *)right)->name);
}

void changes_sort(struct mending *mending)
{
    for (size_t i = mending->sorted.count; i < mending->changes.count; i++)
        vector_add(&mending->sorted, &(struct change *){change_at(&mending->changes, i)},
                   sizeof(struct change *));
    vector_sort(&mending->sorted, sizeof(struct change *), by_name);
    vector_sort(&mending->new_files, sizeof(struct change *), by_container);
}

struct span changes_below(const struct mending *mending, const char *prefix, size_t length)
{
    size_t first = 0, end = mending->sorted.count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (strncmp(change_at(&mending->sorted, middle)->name, prefix, length) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    while (end < mending->sorted.count &&
           strncmp(change_at(&mending->sorted, end)->name, prefix, length) == 0)
        end++;
    return (struct span){first, end};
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
    return (struct span){count_below(&mending->new_files, rank),
                         count_below(&mending->new_files, rank + 1)};
}

bool changes_agree(const struct change *a, const struct change *b)
{
    if (!a || !b)
        return a == b;
    return digest_compare(&a->facts.sha256, &b->facts.sha256) == 0;
}

bool name_lies_outside(const struct mending *mending, const char *name)
{
    char path[PATH_MAX + NAME_BYTES];
    snprintf(path, sizeof path, "%s/%s", mending->root, name);
    return !path_leads_into(path, mending->root);
}

bool member_lies_outside(const struct mending *mending, const struct member *member)
{
    while (member->container->outer)
        member = member->container->outer;
    return member->is_behind_link && name_lies_outside(mending, member->name);
}

static bool take_bytes(void *context, const char *bytes, size_t length, struct error *error)
{
    struct making *making = context;
    sha256_add(&making->sha256, bytes, length);
    if (making->stripper.hashes)
        stripper_add(&making->stripper, bytes, length);
    return sink_write(blob_writer_sink(&making->writer), bytes, length, error);
}

struct sink making_start(struct making *making, struct mending *mending, bool is_test)
{
    making->writer = (struct blob_writer){.store = &mending->job->store};
    sha256_start(&making->sha256);
    stripper_start(&making->stripper, is_test);
    return (struct sink){take_bytes, making};
}

void making_finish(struct making *making, struct change *change)
{
    change->text = blob_finish(&making->writer);
    change->facts =
        (struct file_facts){sha256_finish(&making->sha256), stripper_finish(&making->stripper)};
}
