#include "pipeline/read/container/links.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "base/path.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/read/naming/name.h"

#include <stdio.h>
#include <stdlib.h>

/* One act of unpacking. */
struct event {
    const char *name;
    const struct member *member; /* NULL for a folder */
    uint64_t time;
};

#define IN_THE_END UINT64_MAX

struct history {
    struct vector events; /* by name, then by time */
    /* By position: the file or soft link that each member is, once hard links are seen through.
     * NULL for a hard link to nothing. */
    const struct member **inodes;
    struct arena *texts;
    size_t root_length; /* of the container's own name, which starts every name */
};

/* Where a link has led so far. */
struct walk {
    const struct history *history;
    uint64_t time;
    unsigned hops, steps;
    const struct member *member; /* at `path`; NULL for a folder */
    size_t length;
    char path[NAME_BYTES];
};

static uint64_t time_of(const struct member *member)
{
    return 2 * (uint64_t)member->position + 1;
}

static int compare_events(const void *left, const void *right)
{
    const struct event *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->time > b->time) - (a->time < b->time);
}

static void record_events(struct history *history, const struct container *container)
{
    const struct catalog *catalog = &container->catalog;
    for (size_t i = 0; i < catalog_count(catalog); i++) {
        const struct member *member = catalog_member(catalog, i);
        struct event event = {member->name, member, time_of(member)};
        vector_add(&history->events, &event, sizeof event);
    }
    struct listed_folder folder;
    for (size_t at = 0; catalog_next_folder(container, &at, &folder);) {
        struct event event = {folder.name, NULL, 2 * (uint64_t)folder.before};
        vector_add(&history->events, &event, sizeof event);
    }
    vector_sort(&history->events, sizeof(struct event), compare_events);
}

static size_t count_events_before(const struct history *history, const char *name, uint64_t time)
{
    const struct event *events = history->events.items, wanted = {name, NULL, time};
    size_t low = 0, high = history->events.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_events(&events[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* What last took the name before a time, or NULL. */
static const struct event *find_event(const struct history *history, const char *name,
                                      uint64_t time)
{
    const struct event *events = history->events.items;
    size_t count = count_events_before(history, name, time);
    return count > 0 && strcmp(events[count - 1].name, name) == 0 ? &events[count - 1] : NULL;
}

static bool has_names_below(const struct history *history, const char *name)
{
    const struct event *events = history->events.items;
    char prefix[NAME_BYTES];
    size_t length = (size_t)(stpcpy(stpcpy(prefix, name), "/") - prefix);
    size_t first = count_events_before(history, prefix, 0);
    return first < history->events.count && strncmp(events[first].name, prefix, length) == 0;
}

static bool go_up(struct walk *walk)
{
    if (walk->length == walk->history->root_length)
        return false;
    const char *slash = memrchr(walk->path, '/', walk->length);
    walk->length = slash ? (size_t)(slash - walk->path) : 0;
    walk->path[walk->length] = '\0';
    walk->member = NULL;
    return true;
}

static bool go_down(struct walk *walk, const char *name, size_t length)
{
    if (walk->length + 1 + length > NAME_LIMIT)
        return false;
    if (walk->length > 0)
        walk->path[walk->length++] = '/';
    *(char *)mempcpy(walk->path + walk->length, name, length) = '\0';
    walk->length += length;
    const struct event *event = find_event(walk->history, walk->path, walk->time);
    if (!event)
        return has_names_below(walk->history, walk->path);
    walk->member = event->member ? walk->history->inodes[event->member->position] : NULL;
    return !event->member || walk->member;
}

static bool follow_path(struct walk *walk, const char *path, bool follows_last);

/* Does nothing unless the walk stands on a soft link. */
static bool follow_soft_link(struct walk *walk)
{
    const struct member *link = walk->member;
    if (!link || link->kind != MEMBER_SOFT_LINK)
        return true;
    const char *target = member_target(link);
    if (++walk->hops > LINK_HOP_LIMIT || *target == '\0' || *target == '/')
        return false;
    return go_up(walk) && follow_path(walk, target, true);
}

static bool follow_path(struct walk *walk, const char *path, bool follows_last)
{
    while (*path) {
        size_t length = strcspn(path, "/");
        if (walk->member || ++walk->steps > LINK_STEP_LIMIT)
            return false;
        bool ok = true;
        if (length == 2 && strncmp(path, "..", 2) == 0)
            ok = go_up(walk);
        else if (length > (*path == '.' ? 1 : 0))
            ok = go_down(walk, path, length);
        path += length;
        if (!ok || ((*path || follows_last) && !follow_soft_link(walk)))
            return false;
        /* A final slash demands a folder. */
        if (*path == '/' && *++path == '\0')
            return !walk->member;
    }
    return true;
}

static void start_walk(struct walk *walk, const struct history *history, const struct member *link,
                       size_t length, uint64_t time)
{
    walk->history = history;
    walk->time = time;
    walk->hops = walk->steps = 0;
    walk->member = NULL;
    walk->length = length;
    *(char *)mempcpy(walk->path, link->name, length) = '\0';
}

static const struct member *find_inode(const struct history *history, const struct member *member)
{
    if (member->kind != MEMBER_HARD_LINK)
        return member;
    struct walk walk;
    start_walk(&walk, history, member, history->root_length, time_of(member));
    /* The target is nearly always an earlier name as it stands, however deep. */
    const char *target = member_target(member);
    if (go_down(&walk, target, strlen(target)) && walk.member)
        return walk.member;
    start_walk(&walk, history, member, history->root_length, time_of(member));
    return *target != '/' && follow_path(&walk, target, false) ? walk.member : NULL;
}

static struct link_end find_end(const struct history *history, const struct member *link)
{
    struct walk walk;
    start_walk(&walk, history, link, strlen(link->name), IN_THE_END);
    walk.member = history->inodes[link->position];
    if (!walk.member || !follow_soft_link(&walk))
        return (struct link_end){.outcome =
                                     walk.steps > LINK_STEP_LIMIT ? LINK_TOO_LONG : LINK_DANGLES};
    if (walk.member)
        return (struct link_end){.member = walk.member, .outcome = LINK_TO_MEMBER};
    if (path_lies_in(link->name, walk.path))
        return (struct link_end){.outcome = LINK_TO_ANCESTOR};
    const char *folder = arena_copy(history->texts, walk.path);
    return (struct link_end){.folder = folder, .outcome = LINK_TO_FOLDER};
}

static bool follow_all(struct history *history, const struct catalog *catalog,
                       struct link_end *ends, struct error *error)
{
    bool is_unsure = false;
    for (size_t i = 0; i < catalog_count(catalog) && cancel_check(error); i++) {
        const struct member *member = catalog_member(catalog, i);
        const struct member *inode = history->inodes[i] = find_inode(history, member);
        if (inode && inode->kind == MEMBER_SOFT_LINK && has_names_below(history, member->name))
            is_unsure = true;
    }
    for (size_t i = 0; i < catalog_count(catalog) && cancel_check(error); i++) {
        const struct member *member = catalog_member(catalog, i);
        if (member_is_link(member))
            ends[member->id] =
                is_unsure ? (struct link_end){.outcome = LINK_UNSURE} : find_end(history, member);
    }
    return !error_is_set(error);
}

bool links_follow(const struct container *container, struct link_end *ends, struct arena *texts,
                  struct error *error)
{
    const struct catalog *catalog = &container->catalog;
    struct history history = {.inodes = xcalloc(catalog_count(catalog), sizeof(struct member *)),
                              .texts = texts};
    history.root_length = container->outer ? strlen(container->outer->name) : 0;
    record_events(&history, container);
    bool ok = follow_all(&history, catalog, ends, error);
    free(history.inodes);
    vector_free(&history.events);
    return ok;
}

bool links_admit_copies(uint64_t distinct_bytes, uint64_t repeated_bytes, struct error *error)
{
    enum { ALLOWANCE_MIB = 256, FACTOR = 100 };
    if (repeated_bytes <= ((uint64_t)ALLOWANCE_MIB << 20) + FACTOR * distinct_bytes)
        return true;
    return error_set(
        error,
        "its links repeat the same tests too often: the limit is %d MiB of output, and "
        "%d times that of the tests themselves (solve --manifest-only has no limit)",
        ALLOWANCE_MIB, FACTOR);
}

const char *link_outcome_text(enum link_outcome outcome)
{
    _Static_assert(LINK_STEP_LIMIT == 256, "the message gives the limit");
    switch (outcome) {
    case LINK_TO_FOLDER:
    case LINK_TO_ANCESTOR:
        return "not a regular file";
    case LINK_TOO_LONG:
        return "a link that takes more steps to follow than the limit of 256";
    case LINK_UNSURE:
        return "a link in an archive that writes through a link, so its content is uncertain";
    default:
        return "a link to something that is not a file of this source";
    }
}
