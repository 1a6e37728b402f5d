#include "pipeline/read/container/scan.h"

#include <assert.h>

/* Enough work to make the cost of a part negligible, and little enough to keep every thread busy.
 */
enum { PART_BYTES = 1 << 20, PART_MEMBERS = 512 };

size_t scan_start(struct scan *scan, struct container *container, size_t first)
{
    const struct catalog *catalog = &container->catalog;
    size_t end = first, count = catalog_count(catalog);
    for (uint64_t bytes = 0; end < count && bytes < PART_BYTES && end - first < PART_MEMBERS; end++)
        bytes += catalog_member(catalog, end)->size;
    *scan = (struct scan){.container = container, .is_first = true, .next = first, .end = end};
    return end < count ? end : 0;
}

void scan_start_whole(struct scan *scan, struct container *container)
{
    *scan = (struct scan){
        .container = container, .is_first = true, .end = catalog_count(&container->catalog)};
}

void scan_start_again(struct scan *scan, struct container *container, size_t end)
{
    assert(container->can_reread);
    *scan = (struct scan){.container = container, .end = end};
}

bool scan_checks(const struct scan *scan)
{
    return scan->is_first && (scan->container->type->is_archive || scan->container->is_compressed);
}

bool scan_locate_error(const struct scan *scan, struct error *error)
{
    if (!scan->member)
        return false;
    const char *name = member_shown_name(scan->member);
    return name != scan->container->scope->label && error_locate(error, name);
}

bool scan_open(struct scan *scan, struct error *error)
{
    assert(!scan->stream);
    if (scan->entries) {
        scan->stream = &scan->entries->stream;
        stream_restart(scan->stream);
        return true;
    }
    scan->stream = scan->container->type->open_member(scan->container, scan->member, error);
    return scan->stream || scan_locate_error(scan, error);
}

/* Damage is reported even in a member that is not wanted. */
static bool check_rest(struct scan *scan, struct error *error)
{
    if (!scan->member || !scan_checks(scan))
        return true;
    if (!scan->stream && !scan_open(scan, error))
        return false;
    return stream_drain(scan->stream, -1, error) || scan_locate_error(scan, error);
}

static bool next_listed(struct scan *scan, struct error *error)
{
    if (!check_rest(scan, error))
        return false;
    stream_close(scan->stream);
    scan->stream = NULL;
    scan->member =
        scan->next < scan->end ? catalog_member(&scan->container->catalog, scan->next++) : NULL;
    return true;
}

static bool next_streamed(struct scan *scan, struct error *error)
{
    struct container *container = scan->container;
    scan->stream = NULL;
    scan->member = NULL;
    if (!scan->is_first && scan->next == scan->end)
        return true;
    if (!scan->entries)
        scan->entries = container->type->open_entries(container, error);
    if (!scan->entries)
        return false;

    struct entry entry;
    do {
        int found = scan->entries->next(scan->entries, &entry, error);
        if (found < 0)
            return false;
        if (found == 0) {
            container->warning = scan->entries->warning;
            return scan->is_first || error_set(error, SOURCE_CHANGED);
        }
        if (scan->is_first && !catalog_add(container, &entry, error))
            return false;
    } while (entry.is_folder);
    scan->member = catalog_member(&container->catalog, scan->next++);
    return scan->member->kind == entry.kind || error_set(error, SOURCE_CHANGED);
}

bool scan_next(struct scan *scan, struct error *error)
{
    return scan->container->type->open_entries ? next_streamed(scan, error)
                                               : next_listed(scan, error);
}

void scan_close(struct scan *scan)
{
    stream_close(scan->entries ? &scan->entries->stream : scan->stream);
    scan->entries = NULL;
    scan->stream = NULL;
}
