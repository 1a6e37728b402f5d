#include "engine/missing_files.h"

#include "base/table.h"

#include <string.h>

/* The missing files of one folder or archive. */
struct loss {
    const char *place;
    size_t defect; /* the index of the one that is kept */
    size_t files;
};

struct merger {
    struct dataset *dataset;
    struct vector losses;
    struct table by_place;
};

static bool is_damaged_archive(const struct dataset *dataset, const char *name)
{
    const struct member *member = dataset_find(dataset, name);
    const struct container *inner = member ? member_inner(member) : NULL;
    return inner && inner->failure && !inner->is_unsupported;
}

/* Sets `place` to the first folder or archive on a missing file's path that holds nothing, or else
 * to the file itself. */
static void find_place(const struct dataset *dataset, const char *file, char place[NAME_BYTES])
{
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(place, NAME_BYTES, "%.*s", (int)(slash + 1 - file), file);
        struct span below = dataset_below(dataset, place);
        if (below.first == below.end) {
            place[slash - file] = '\0';
            return;
        }
    }
    snprintf(place, NAME_BYTES, "%s", file);
}

/* Counts a missing file.  Returns whether it is the first of its place, and so keeps its defect. */
static bool count_file(struct merger *self, const char *place, size_t defect)
{
    struct loss *losses = self->losses.items;
    uint32_t hash = table_hash(place, strlen(place));
    struct table_search search = table_search(&self->by_place, hash);
    for (uint32_t i; losses && (i = table_next(&search)) != TABLE_ABSENT;) {
        if (strcmp(losses[i].place, place) == 0) {
            losses[i].files++;
            return false;
        }
    }
    table_add(&self->by_place, hash, (uint32_t)self->losses.count);
    vector_add(&self->losses, &(struct loss){dataset_keep(self->dataset, place), defect, 1},
               sizeof(struct loss));
    return true;
}

static bool is_kept(struct merger *self, const struct defect *defect, size_t new_index)
{
    if (defect->kind != FAULT_CHECKSUM)
        return true;
    if (!defect->missing_from)
        return !is_damaged_archive(self->dataset, defect->file);
    char place[NAME_BYTES];
    find_place(self->dataset, defect->file, place);
    return !is_damaged_archive(self->dataset, place) && count_file(self, place, new_index);
}

void missing_files_merge(struct dataset *dataset)
{
    struct merger self = {.dataset = dataset};
    struct defect *defects = dataset->defects.items;
    size_t kept = 0;
    if (dataset->defects.count > 0)
        dataset_index(dataset);
    for (size_t i = 0; i < dataset->defects.count; i++)
        if (is_kept(&self, &defects[i], kept))
            defects[kept++] = defects[i];
    dataset->defects.count = kept;

    for (size_t i = 0; i < self.losses.count; i++) {
        const struct loss *loss = (const struct loss *)self.losses.items + i;
        struct defect *defect = &defects[loss->defect];
        if (loss->files == 1)
            continue;
        defect->message = arena_format(
            &dataset->texts, "all of it is missing, though %s lists %zu files there, such as %s",
            defect->missing_from, loss->files, defect->file);
        defect->file = loss->place;
    }
    vector_free(&self.losses);
    table_free(&self.by_place);
}
