#include "engine/overlap.h"

#include "base/file.h"
#include "base/path.h"
#include "container/directory_walk.h"
#include "naming/layout.h"
#include "publish/earlier.h"
#include "publish/staging.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool add(struct overlap *overlap, const char *path, const char *name)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    return identities_add(&overlap->doomed, &status) && strings_add(&overlap->names, name);
}

bool overlap_add_destination(struct overlap *overlap, const char *path, struct error *error)
{
    char work[PATH_MAX + STAGING_NAME_BYTES];
    const char *name = path_base(path);
    staging_work_name(name, mempcpy(work, path, (size_t)(name - path)));
    if (!add(overlap, path, path) || !add(overlap, work, path))
        return error_memory(error);
    return true;
}

/* Returns the destination that the file belongs to, or NULL. */
static const char *find(const struct overlap *overlap, const struct stat *status)
{
    uint32_t number = identities_find(&overlap->doomed, status);
    return number == IDENTITY_ABSENT ? NULL : overlap->names.items[number];
}

static const char *find_above(const struct overlap *overlap, const char *path)
{
    char real[PATH_MAX];
    const char *found = NULL;
    for (bool more = realpath(path, real) != NULL; more && !found; more = path_go_up(real)) {
        struct stat status;
        if (stat(real, &status) == 0)
            found = find(overlap, &status);
    }
    return found;
}

static bool refuse(const char *destination, const char *what, const char *path, struct error *error)
{
    return error_set(error, "%s will not be replaced: that would overwrite %s %s", destination,
                     what, path);
}

bool overlap_check_path(const struct overlap *overlap, const char *path, const char *what,
                        struct error *error)
{
    if (overlap->names.count == 0)
        return true;
    struct stat status;
    bool is_stdin = strcmp(path, "-") == 0;
    const char *found = find_above(overlap, is_stdin ? "/dev/stdin" : path);
    if (!found && is_stdin && fstat(STDIN_FILENO, &status) == 0)
        found = find(overlap, &status);
    return !found || refuse(found, what, path, error);
}

struct search {
    const struct overlap *overlap;
    const char *root;
    bool has_own;
    struct stat own;
    /* The outermost doomed folder that the walk is in, if the walk came to it without a link. */
    const char *destination;
    char folder[PATH_MAX];
    struct error *refusal;
};

static bool may_be_read(const struct selection *selection, const char *path)
{
    if (strlen(path) > NAME_LIMIT)
        return false;
    struct placement placement;
    selection_place(selection, path, &placement);
    return placement.role == ROLE_OTHER ? !layout_ignores(path) : placement.role == ROLE_INPUT;
}

static enum tree_step visit(void *context, const struct tree_entry *entry, struct error *error)
{
    (void)error;
    struct search *search = context;
    if (!entry->behind_link && search->has_own && file_same(&entry->status, &search->own))
        return TREE_PRUNE;
    if (search->destination && strncmp(entry->path, search->folder, strlen(search->folder)) != 0)
        search->destination = NULL;
    const char *found =
        search->destination ? search->destination : find(search->overlap, &entry->status);
    if (S_ISDIR(entry->status.st_mode)) {
        if (found && !search->destination) {
            search->destination = found;
            snprintf(search->folder, sizeof search->folder, "%s/", entry->path);
        }
        return TREE_CONTINUE;
    }
    if (!may_be_read(search->overlap->selection, entry->path))
        return TREE_CONTINUE;
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", search->root, entry->path);
    if (!found && entry->behind_link)
        found = find_above(search->overlap, path);
    return !found || refuse(found, "the source", path, search->refusal) ? TREE_CONTINUE : TREE_FAIL;
}

bool overlap_check_source(const struct overlap *overlap, const char *path, const char *own,
                          struct error *error)
{
    if (!overlap_check_path(overlap, path, "the source", error))
        return false;
    struct stat status;
    if (overlap->names.count == 0 || strcmp(path, "-") == 0 || stat(path, &status) != 0 ||
        !S_ISDIR(status.st_mode))
        return true;
    struct search search = {.overlap = overlap, .root = path, .refusal = error};
    search.has_own = stat(own, &search.own) == 0;
    char root[PATH_MAX];
    if (search.has_own && S_ISREG(search.own.st_mode) && realpath(path, root) &&
        path_leads_into(own, root) && !(overlap->is_stamped && earlier_archive_is_result(own)))
        return refuse(own, "a part of the source", path, error);
    /* A directory that cannot be walked fails when its turn comes, and publishes nothing. */
    struct error failure = {0};
    struct directory_walk walk = {open(path, FILE_OPEN_FOLDER), visit, &search};
    directory_walk(&walk, &failure);
    file_close(&walk.root);
    if (failure.kind == ERROR_MEMORY)
        return error_memory(error);
    return !error_is_set(error);
}

void overlap_free(struct overlap *overlap)
{
    identities_free(&overlap->doomed);
    strings_free(&overlap->names);
}
