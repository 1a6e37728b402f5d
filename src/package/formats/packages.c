#include "package/formats/packages.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/system.h"
#include "package/formats/builder_steps.h"

#include <stdlib.h>

/* Where two would take one file, the first does. */
static const struct package_format *const formats[] = {
    &format_sinol,   &format_tps,   &format_domjudge, &format_luogu, &format_hydro,
    &format_kattis,  &format_qduoj, &format_hustoj,   &format_dmoj,  &format_library_checker,
    &format_polygon, &format_lemon, &format_cms,      &format_uoj,   &format_syzoj,
};

/* A folder's own files come before those of its subfolders, which they may be about. */
static int by_folder(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    /* Any configuration outranks the mere shape of a package. */
    if (member_may_configure(a) != member_may_configure(b))
        return member_may_configure(a) ? -1 : 1;
    char first[NAME_BYTES], second[NAME_BYTES];
    int order = system_compare_naturally(name_folder(a->name, first), name_folder(b->name, second));
    return order != 0 ? order : strcmp(a->name, b->name);
}

static bool try_format(struct dataset *dataset, const struct package_format *format,
                       const struct member *marker, size_t folder_length, struct error *error)
{
    struct builder builder,
        model = {.dataset = dataset, .error = error, .package.format = format, .list = marker};
    memcpy(model.folder, marker->name, folder_length);
    builder_begin(&builder, &model);
    bool is_read = format->read(&builder, marker->name + folder_length);
    if (is_read)
        builder_finish(&builder);
    builder_release(&builder);
    if (is_read)
        return true;
    dataset->groups.nodes.count = builder.package.nodes.first;
    dataset->defects.count = builder.first_defect;
    dataset->parts[marker->id] = PART_NONE;
    return false;
}

/* Kattis's format can do without configuration: an answer in data/secret/ then marks the package.
 * Returns that part of the member's name, or NULL. */
static const char *secret_answer(const struct member *member)
{
    if (member->role != ROLE_ANSWER || !path_has_suffix(member->name, ".ans"))
        return NULL;
    const char *found = strstr(member->name, "/" KATTIS_SECRET);
    if (strncmp(member->name, KATTIS_SECRET, strlen(KATTIS_SECRET)) == 0)
        return member->name;
    return found ? found + 1 : NULL;
}

static void try_formats(struct dataset *dataset, const struct member *marker, struct error *error)
{
    const char *secret = secret_answer(marker);
    if (secret && !dataset_owner(dataset, marker))
        try_format(dataset, &format_kattis, marker, (size_t)(secret - marker->name), error);
    for (size_t i = 0; !secret && i < COUNT_OF(formats); i++)
        if (try_format(dataset, formats[i], marker,
                       (size_t)(path_base(marker->name) - marker->name), error))
            return;
}

bool packages_are_understood(const struct dataset *dataset, struct error *error)
{
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (package->format && package->format->is_unread)
            return error_set(error,
                             "%s%sit is a %s package, which luckypipe does not read; to take its "
                             "tests as loose files, leave out its configuration with --exclude",
                             package->path, *package->path ? ": " : "", package->format->title);
    }
    return true;
}

static bool lies_in_unread_package(const struct dataset *dataset, const struct member *member)
{
    const struct package *owner = dataset_owner(dataset, member);
    char folder[NAME_BYTES];
    name_tidy(name_folder(member->name, folder));
    return owner && owner->format->is_unread && strcmp(folder, owner->path) == 0;
}

bool packages_add(struct dataset *dataset, struct error *error)
{
    struct vector markers = {0};
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (member_may_configure(member) || secret_answer(member))
            dataset_add(dataset, &markers, &member, sizeof(struct member *));
    }
    if (markers.count > 0) {
        dataset_index(dataset);
        dataset->owners = xcalloc(dataset->id_room, sizeof *dataset->owners);
        qsort(markers.items, markers.count, sizeof(struct member *), by_folder);
    }
    for (size_t i = 0; i < markers.count && !error_is_set(error); i++) {
        const struct member *marker = member_at(&markers, i);
        if (cancel_check(error) && dataset_is_whole(dataset, error) &&
            dataset->parts[marker->id] == PART_NONE && !lies_in_unread_package(dataset, marker) &&
            dataset_find(dataset, marker->name) == marker)
            try_formats(dataset, marker, error);
    }
    vector_free(&markers);
    return dataset_is_whole(dataset, error) && !error_is_set(error);
}
