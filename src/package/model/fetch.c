#include "package/model/fetch.h"

#include <assert.h>
#include <stdlib.h>

/* How many half-fetched groups may each have a temporary file of their own.  If a source mixes the
 * files of more groups, the rest go to the store that is kept until the end. */
enum { OPEN_LIMIT = 32 };

struct fetched_file {
    struct blob blob;
    uint32_t group;
    bool is_wanted;
    bool is_fetched;
    bool is_written; /* see fetch_count_copy */
};

struct fetch_group {
    struct store store;
    size_t missing; /* how many of its own files have not been fetched */
    bool is_wanted; /* and has not been returned yet */
    bool is_open;   /* its files go to its own store */
};

/* Returns NULL if there is no such content. */
static struct fetched_file *file_of(const struct fetcher *self, const struct member *member)
{
    const struct member *content = member ? dataset_content(self->dataset, member) : NULL;
    return content && self->files ? &self->files[content->id] : NULL;
}

static void make_room_for_files(struct fetcher *self)
{
    if (!self->files)
        self->files = xcalloc(self->dataset->id_room, sizeof *self->files);
}

void fetch_want_group(struct fetcher *fetcher, uint32_t group)
{
    make_room_for_files(fetcher);
    if (!fetcher->groups) {
        fetcher->groups = xcalloc(fetcher->group_count, sizeof *fetcher->groups);
        for (size_t i = 0; i < fetcher->group_count; i++)
            fetcher->groups[i].store = STORE_ON_DISK;
    }
    fetcher->groups[group].is_wanted = true;
}

void fetch_want_for(struct fetcher *fetcher, uint32_t group, const struct member *member)
{
    make_room_for_files(fetcher);
    struct fetched_file *file = file_of(fetcher, member);
    if (!file || (file->is_wanted && (file->group == group || file->group == FETCH_KEPT)))
        return;
    if (file->is_wanted) {
        fetcher->groups[file->group].missing--;
        group = FETCH_KEPT;
    }
    file->is_wanted = true;
    file->group = group;
    if (group == FETCH_KEPT)
        fetcher->wants_kept = true;
    else
        fetcher->groups[group].missing++;
}

void fetch_want(struct fetcher *fetcher, const struct member *member)
{
    if (member)
        fetch_want_for(fetcher, FETCH_KEPT, member);
}

/* The kept files come first, in a pass of their own. */
static bool is_wanted_now(const void *context, const struct member *member)
{
    const struct fetcher *self = context;
    const struct fetched_file *file = &self->files[member->id];
    return file->is_wanted && !file->is_fetched && self->wants_kept == (file->group == FETCH_KEPT);
}

/* Moves the reader to the next wanted file, and returns that; or NULL after the last, and after an
 * error.  An archive that is wanted whole, and for one of its members too, takes a pass for each.
 */
static struct fetched_file *find_next_file(struct fetcher *self, struct error *error)
{
    while (self->files && !error_is_set(error)) {
        if (!self->is_reading) {
            self->has_progressed = false;
            self->is_reading = reader_start_again(&self->reader, self->dataset->source->root,
                                                  (struct member_filter){is_wanted_now, self});
        }
        if (!self->is_reading)
            break;
        if (reader_next(&self->reader, error) && self->reader.member) {
            self->has_progressed = true;
            return &self->files[self->reader.member->id];
        }
        reader_close(&self->reader);
        self->is_reading = false;
        if (!self->has_progressed)
            error_set(error, SOURCE_CHANGED);
    }
    return NULL;
}

/* Stores the file that the reader is at. */
static bool read_file(struct fetcher *self, struct store *store, struct fetched_file *file,
                      struct error *error)
{
    struct blob_writer writer = {.store = store};
    char bytes[64 << 10];
    ssize_t got;
    do
        got = reader_read(&self->reader, bytes, sizeof bytes, error);
    while (got > 0 && blob_write(&writer, bytes, (size_t)got, error));
    file->blob = blob_finish(&writer);
    file->is_fetched = true;
    return got == 0;
}

bool fetch_all(struct fetcher *fetcher, struct error *error)
{
    for (struct fetched_file *file; fetcher->wants_kept && (file = find_next_file(fetcher, error));)
        read_file(fetcher, fetcher->kept, file, error);
    fetcher->wants_kept = false;
    return !error_is_set(error);
}

/* Returns the next group that has no files of its own, or FETCH_DONE. */
static size_t next_empty_group(struct fetcher *self)
{
    for (; self->groups && self->next_empty < self->group_count; self->next_empty++) {
        struct fetch_group *group = &self->groups[self->next_empty];
        if (group->is_wanted && group->missing == 0) {
            group->is_wanted = false;
            return self->next_empty;
        }
    }
    return FETCH_DONE;
}

size_t fetch_next_group(struct fetcher *fetcher, struct error *error)
{
    if (!fetch_all(fetcher, error))
        return FETCH_DONE;
    size_t empty = next_empty_group(fetcher);
    if (empty != FETCH_DONE)
        return empty;

    for (struct fetched_file *file; (file = find_next_file(fetcher, error));) {
        struct fetch_group *group = &fetcher->groups[file->group];
        if (!group->is_open && fetcher->open_groups < OPEN_LIMIT) {
            group->is_open = true;
            fetcher->open_groups++;
        }
        struct store *store = group->is_open ? &group->store : fetcher->kept;
        if (read_file(fetcher, store, file, error) && --group->missing == 0) {
            fetcher->open_groups -= group->is_open;
            group->is_wanted = false;
            return file->group;
        }
    }
    return FETCH_DONE;
}

bool fetch_find(const struct fetcher *fetcher, uint32_t group, const struct member *member,
                struct blob *blob)
{
    const struct fetched_file *file = file_of(fetcher, member);
    if (!file || !file->is_wanted || (file->group != group && file->group != FETCH_KEPT))
        return false;
    *blob = file->blob;
    return true;
}

struct blob fetch_blob(const struct fetcher *fetcher, const struct member *member)
{
    const struct fetched_file *file = file_of(fetcher, member);
    assert(file && file->is_fetched);
    return file->blob;
}

bool fetch_count_copy(struct fetcher *fetcher, const struct member *member, struct error *error)
{
    struct fetched_file *file = file_of(fetcher, member);
    assert(file && file->is_fetched);
    if (file->is_written)
        fetcher->repeated_bytes += file->blob.length;
    else
        fetcher->distinct_bytes += file->blob.length;
    file->is_written = true;
    return links_admit_copies(fetcher->distinct_bytes, fetcher->repeated_bytes, error);
}

struct store *fetch_store(const struct fetcher *fetcher, uint32_t group)
{
    return group == FETCH_KEPT ? fetcher->kept : &fetcher->groups[group].store;
}

void fetch_drop(const struct fetcher *fetcher, uint32_t group)
{
    store_free(&fetcher->groups[group].store);
}

void fetcher_free(struct fetcher *fetcher)
{
    if (fetcher->is_reading)
        reader_close(&fetcher->reader);
    for (uint32_t i = 0; fetcher->groups && i < fetcher->group_count; i++)
        fetch_drop(fetcher, i);
    free(fetcher->groups);
    free(fetcher->files);
    *fetcher = (struct fetcher){0};
}
