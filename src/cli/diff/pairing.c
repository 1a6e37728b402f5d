/* Finds which package and which item of the new source each old one has become. */
#include "cli/diff/diffing.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"

/* A package or an item that is not paired yet. */
struct candidate {
    struct fingerprint key;
    uint32_t index;
    uint32_t side;
};

static int by_key(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    int order = memcmp(&a->key, &b->key, sizeof a->key);
    if (order != 0)
        return order;
    if (a->side != b->side)
        return (int)a->side - (int)b->side;
    return (a->index > b->index) - (a->index < b->index);
}

static void add_candidate(struct vector *candidates, struct candidate candidate)
{
    vector_add(candidates, &candidate, sizeof candidate);
}

/* Among candidates with one key, pairs the first old one with the first new one, and so on.  Frees
 * the list. */
static void match(struct vector *candidates,
                  void (*join)(void *context, uint32_t old, uint32_t new), void *context)
{
    vector_sort(candidates, sizeof(struct candidate), by_key);
    const struct candidate *all = candidates->items;
    for (size_t first = 0, end = 0; first < candidates->count; first = end) {
        size_t olds = 0;
        for (; end < candidates->count && fingerprints_agree(all[end].key, all[first].key); end++)
            olds += all[end].side == OLD;
        for (size_t i = 0; i < olds && first + olds + i < end; i++)
            join(context, all[first + i].index, all[first + olds + i].index);
    }
    vector_free(candidates);
}

static struct fingerprint fingerprint_of_text(const char *text)
{
    return fingerprint_of(text, strlen(text));
}

enum {
    BY_OWN = 1,
    BY_ANSWER = 2,
    BY_NAME = 4,
    BY_FILE_NAME = 8,
    BY_JUDGES_INPUT = 16,
    ANYWHERE = 32
};

static struct fingerprint key_of(struct diffing *self, const struct side *side,
                                 const struct diff_item *item, unsigned by)
{
    struct fingerprint parts[4] = {
        {by & ANYWHERE ? 0 : side->units[item->package], item->kind == DIFF_ITEM_TEST}};
    if (by & BY_OWN)
        parts[1] = item->own.print;
    if (by & BY_JUDGES_INPUT)
        parts[1] = fingerprint_of_stream(item_content_open(side, &item->own),
                                         ODD_CRLF | ODD_LONE_CR | ODD_NO_FINAL_LF, self->error);
    if (by & BY_ANSWER)
        parts[2] = item->answer.print;
    if (by & (BY_NAME | BY_FILE_NAME))
        parts[3] =
            fingerprint_of_text(by & BY_NAME ? item->name + item->skipped : path_base(item->name));
    return fingerprint_of(parts, sizeof parts);
}

static void join_packages(void *context, uint32_t old, uint32_t new)
{
    struct side *sides = ((struct diffing *)context)->sides;
    uint32_t unit = sides[NEW].units[new] != UNPAIRED ? sides[NEW].units[new] : old;
    sides[OLD].counterparts[old] =
        sides[OLD].units[old] == UNPAIRED ? new : sides[OLD].counterparts[old];
    sides[NEW].counterparts[new] =
        sides[NEW].units[new] == UNPAIRED ? old : sides[NEW].counterparts[new];
    sides[OLD].units[old] = sides[NEW].units[new] = unit;
}

static const struct package *package_at(const struct side *side, size_t index)
{
    return dataset_package(side->job->dataset, index);
}

static const char *path_of(const struct side *side, size_t index)
{
    const char *path = package_at(side, index)->path;
    return strlen(path) < side->skipped ? "" : path + side->skipped;
}

static size_t count_tests(const struct side *side, size_t index)
{
    return package_at(side, index)->tests.end - package_at(side, index)->tests.first;
}

/* Loose files that hold no test are paired last. */
static void match_packages(struct diffing *self, unsigned by)
{
    struct vector candidates = {0};
    for (uint32_t s = 0; s < SIDES; s++) {
        const struct side *side = &self->sides[s];
        for (uint32_t i = 0; i < side->job->dataset->packages.count; i++) {
            struct fingerprint parts[2] = {{0}};
            if (side->units[i] != UNPAIRED ||
                (count_tests(side, i) == 0 && ((by & BY_OWN) || !package_at(side, i)->format)))
                continue;
            for (size_t j = side->spans[i].first; (by & BY_OWN) && j < side->spans[i].end &&
                                                  item_at(side, j)->kind == DIFF_ITEM_TEST;
                 j++)
                parts[0].low +=
                    key_of(self, side, item_at(side, j), ANYWHERE | BY_OWN | BY_ANSWER).low;
            if (by & BY_NAME)
                parts[1] = fingerprint_of_text(path_of(side, i));
            add_candidate(&candidates,
                          (struct candidate){fingerprint_of(parts, sizeof parts), i, s});
        }
    }
    size_t packages = self->sides[OLD].job->dataset->packages.count +
                      self->sides[NEW].job->dataset->packages.count;
    /* If nothing else matches, one source's only problem is paired with the other's only problem.
     */
    if (by || (candidates.count == 2 && packages <= (size_t)2 * SIDES))
        match(&candidates, join_packages, self);
    vector_free(&candidates);
}

/* How many inputs two packages share. */
struct shared_inputs {
    uint32_t old, new, count;
    bool has_same_path;
};

struct shared_input_counter {
    struct diffing *diffing;
    struct vector pairs;
};

static void count_shared_input(void *context, uint32_t old, uint32_t new)
{
    struct shared_input_counter *counter = context;
    const struct side *sides = counter->diffing->sides;
    struct shared_inputs shared = {item_at(&sides[OLD], old)->package,
                                   item_at(&sides[NEW], new)->package, 1, false};
    shared.has_same_path =
        strcmp(path_of(&sides[OLD], shared.old), path_of(&sides[NEW], shared.new)) == 0;
    vector_add(&counter->pairs, &shared, sizeof shared);
}

static int by_shared_inputs(const void *left, const void *right)
{
    const struct shared_inputs *a = left, *b = right;
    if (a->count != b->count || a->has_same_path != b->has_same_path)
        return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                    : b->has_same_path - a->has_same_path;
    return a->old != b->old ? (a->old > b->old) - (a->old < b->old)
                            : (a->new > b->new) - (a->new < b->new);
}

/* Loose tests may be of several problems, each of which has become a package. */
static bool is_free(const struct side *side, uint32_t package)
{
    return side->units[package] == UNPAIRED || !package_at(side, package)->format;
}

static void pair_by_shared_inputs(struct diffing *self)
{
    struct side *sides = self->sides;
    struct shared_input_counter counter = {.diffing = self};
    struct vector candidates = {0};
    for (uint32_t s = 0; s < SIDES; s++)
        for (uint32_t i = 0; i < sides[s].items.count; i++)
            if (item_at(&sides[s], i)->kind == DIFF_ITEM_TEST &&
                sides[s].units[item_at(&sides[s], i)->package] == UNPAIRED)
                add_candidate(&candidates,
                              (struct candidate){item_at(&sides[s], i)->own.print, i, s});
    match(&candidates, count_shared_input, &counter);
    vector_sort(&counter.pairs, sizeof(struct shared_inputs), by_shared_inputs);
    struct shared_inputs *pairs = counter.pairs.items;
    size_t count = 0;
    for (size_t i = 0; i < counter.pairs.count; i++) {
        if (count > 0 && pairs[count - 1].old == pairs[i].old &&
            pairs[count - 1].new == pairs[i].new)
            pairs[count - 1].count++;
        else
            pairs[count++] = pairs[i];
    }
    counter.pairs.count = count;
    vector_sort(&counter.pairs, sizeof(struct shared_inputs), by_shared_inputs);
    for (size_t i = 0; i < count; i++) {
        struct shared_inputs shared = pairs[i];
        if (is_free(&sides[OLD], shared.old) && is_free(&sides[NEW], shared.new) &&
            (sides[OLD].units[shared.old] == UNPAIRED ||
             sides[NEW].units[shared.new] == UNPAIRED) &&
            (shared.has_same_path ||
             2 * (size_t)shared.count >= size_min(count_tests(&sides[OLD], shared.old),
                                                  count_tests(&sides[NEW], shared.new))))
            join_packages(self, shared.old, shared.new);
    }
    vector_free(&counter.pairs);
}

static bool pair_packages(struct diffing *self)
{
    uint32_t loose[SIDES];
    for (size_t s = 0; s < SIDES; s++) {
        struct side *side = &self->sides[s];
        size_t count = side->job->dataset->packages.count;
        side->counterparts = xcalloc(count, sizeof *side->counterparts);
        side->units = xmalloc(count * sizeof *side->units);
        memset(side->units, 0xff, count * sizeof *side->units);
        loose[s] = (uint32_t)count - 1;
    }
    match_packages(self, BY_OWN | BY_NAME);
    match_packages(self, BY_OWN);
    pair_by_shared_inputs(self);
    match_packages(self, BY_NAME);
    match_packages(self, 0);
    if (self->sides[OLD].units[loose[OLD]] == UNPAIRED &&
        self->sides[NEW].units[loose[NEW]] == UNPAIRED)
        join_packages(self, loose[OLD], loose[NEW]);
    return !error_is_set(self->error);
}

const struct package *counterpart_of(const struct diffing *self, size_t side, uint32_t package)
{
    const struct side *own = &self->sides[side];
    return own->units[package] == UNPAIRED
               ? NULL
               : package_at(&self->sides[!side], own->counterparts[package]);
}

bool crosses_judges(const struct diffing *self, size_t side, const struct diff_item *item)
{
    if (!counterpart_of(self, side, item->package))
        return false;
    return self->is_conversion[new_package_of(self, side, item->package)];
}

/* convert writes Kattis's legacy format, so that and a later version count as two judges. */
static bool are_of_two_judges(const struct package *old, const struct package *new)
{
    return old->format != new->format || (old->is_of_later_version && !new->is_of_later_version);
}

/* Counts a package's items that have no partner so far, and gives the name of the last. */
static size_t count_unpaired(const struct side *side, uint32_t package, const char **name)
{
    size_t count = 0;
    for (size_t i = side->spans[package].first; i < side->spans[package].end; i++) {
        const struct diff_item *item = item_at(side, i);
        if (item->partner == UNPAIRED) {
            count++;
            *name = item->name + item->skipped;
        }
    }
    return count;
}

/* Call this while only the items with equal names and bytes are paired.  A package that has changed
 * its judge by a change to one file was edited, and not converted. */
static void find_conversions(struct diffing *self)
{
    const struct side *old = &self->sides[OLD], *new = &self->sides[NEW];
    for (uint32_t i = 0; i < new->job->dataset->packages.count; i++) {
        const struct package *original = counterpart_of(self, NEW, i);
        if (!original || !are_of_two_judges(original, package_at(new, i)))
            continue;
        const char *old_name = "", *new_name = "";
        size_t gone = count_unpaired(old, new->counterparts[i], &old_name),
               come = count_unpaired(new, i, &new_name);
        self->is_conversion[i] = gone + come > (strcmp(old_name, new_name) == 0 ? 2U : 1U);
    }
}

static void join_items(void *context, uint32_t old, uint32_t new)
{
    const struct side *sides = ((struct diffing *)context)->sides;
    item_at(&sides[OLD], old)->partner = new;
    item_at(&sides[NEW], new)->partner = old;
}

static bool is_single(const struct side *side, const struct diff_item *item)
{
    return item->partner == UNPAIRED && side->units[item->package] != UNPAIRED;
}

/* Two judges' files of one name have nothing to do with each other. */
static void match_items(struct diffing *self, unsigned by)
{
    struct vector candidates = {0};
    for (uint32_t s = 0; s < SIDES; s++) {
        const struct side *side = &self->sides[s];
        for (uint32_t i = 0; i < side->items.count && !error_is_set(self->error); i++) {
            const struct diff_item *item = item_at(side, i);
            bool is_file = item->kind != DIFF_ITEM_TEST,
                 is_apart =
                     is_file && (!(by & (BY_OWN | BY_NAME)) ||
                                 (crosses_judges(self, s, item) &&
                                  (item->kind == DIFF_ITEM_CONFIGURATION || !(by & BY_OWN))));
            if (is_single(side, item) && !is_apart)
                add_candidate(&candidates, (struct candidate){key_of(self, side, item, by), i, s});
        }
    }
    match(&candidates, join_items, self);
}

/* A judge that cannot list a test twice is given two copies of it. */
static void match_copies(struct diffing *self, uint32_t s)
{
    const struct side *side = &self->sides[s];
    struct vector equals = {0};
    for (uint32_t i = 0; i < side->items.count; i++) {
        const struct diff_item *item = item_at(side, i);
        if (item->kind == DIFF_ITEM_TEST && crosses_judges(self, s, item))
            add_candidate(&equals, (struct candidate){key_of(self, side, item, BY_OWN | BY_ANSWER),
                                                      i, item->partner == UNPAIRED});
    }
    vector_sort(&equals, sizeof(struct candidate), by_key);
    const struct candidate *all = equals.items;
    for (size_t i = 1; i < equals.count; i++) {
        struct diff_item *item = item_at(side, all[i].index);
        if (item->partner != UNPAIRED || !fingerprints_agree(all[i].key, all[i - 1].key))
            continue;
        item->partner = item_at(side, all[i - 1].index)->partner;
        item->is_copy = item->partner != UNPAIRED;
    }
    vector_free(&equals);
}

bool pairing_begin(struct diffing *self)
{
    if (!pair_packages(self))
        return false;
    match_items(self, BY_OWN | BY_ANSWER | BY_NAME);
    find_conversions(self);
    match_items(self, BY_OWN | BY_NAME);
    match_items(self, BY_OWN | BY_ANSWER);
    match_copies(self, OLD);
    match_copies(self, NEW);
    match_items(self, BY_OWN);
    return !error_is_set(self->error);
}

bool pairing_finish(struct diffing *self)
{
    static const unsigned rounds[] = {BY_JUDGES_INPUT | BY_FILE_NAME, BY_JUDGES_INPUT, BY_NAME,
                                      BY_FILE_NAME};
    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        match_items(self, rounds[i]);
    match_copies(self, OLD);
    match_copies(self, NEW);
    if (self->sides[OLD].job->task->source.root->type->is_lone_file &&
        self->sides[NEW].job->task->source.root->type->is_lone_file)
        match_items(self, 0);
    return !error_is_set(self->error);
}
