#include "engine/destination.h"

#include "base/file.h"
#include "base/identity.h"
#include "base/path.h"
#include "base/system.h"
#include "pipeline/read/container/directory.h"
#include "pipeline/read/naming/layout.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/write/earlier.h"
#include "pipeline/write/lock.h"
#include "pipeline/write/staging.h"
#include "pipeline/write/writer.h"
#include "report/terminal/console.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Keeps a run from replacing anything that it reads.  Files are compared by device and inode, so no
 * spelling of a path, link or bind mount can defeat the check. */

/* What publishing would remove: the destinations that exist, and their work folders. */
struct overlap {
    /* Set by the caller. */
    const struct selection *selection;
    bool is_stamped; /* see result.h */

    struct identities replaced;
    struct strings names; /* in the same order */
};

static void add(struct overlap *overlap, const char *path, const char *name)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    identities_add(&overlap->replaced, &status);
    strings_add(&overlap->names, name);
}

/* The path is resolved. */
static void overlap_add_destination(struct overlap *overlap, const char *path)
{
    char work[PATH_MAX + STAGING_NAME_BYTES];
    const char *name = path_base(path);
    staging_work_name(name, mempcpy(work, path, (size_t)(name - path)));
    add(overlap, path, path);
    add(overlap, work, path);
}

/* Returns the destination that the file belongs to, or NULL. */
static const char *find(const struct overlap *overlap, const struct stat *status)
{
    uint32_t number = identities_find(&overlap->replaced, status);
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

/* Refuses a path that publishing would remove.  `what` names it in the message. */
static bool overlap_check_path(const struct overlap *overlap, const char *path, const char *what,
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
    /* The outermost folder to be removed that the walk is in, if the walk came to it without a
     * link. */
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

/* The same for a source and, if it is a directory, each file in it that may be read.  `own` is the
 * source's destination, which may lie in it only as a folder, or as an earlier result. */
static bool overlap_check_source(const struct overlap *overlap, const char *path, const char *own,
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
    struct directory_walk walk = {open(path, FILE_OPEN_FOLDER), visit, &search, false};
    directory_walk(&walk, &failure);
    file_close(&walk.root);
    return !error_is_set(error);
}

static void overlap_free(struct overlap *overlap)
{
    identities_free(&overlap->replaced);
    strings_free(&overlap->names);
}

static bool is_dots(const char *name, size_t length)
{
    return length <= 2 && strspn(name, ".") >= length;
}

/* "a" for a.tar.gz, and the folder's own name for ".". */
static void result_name(const char *source, char name[PATH_MAX])
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", strcmp(source, "-") == 0 ? "stdin" : source);
    name_tidy(path);
    if (is_dots(path_base(path), strlen(path_base(path))) && !realpath(source, path))
        *path = '\0';
    const char *base = *path_base(path) ? path_base(path) : "root";
    size_t length = name_without_archive(base);
    snprintf(name, PATH_MAX, "%.*s", (int)(is_dots(base, length) ? strlen(base) : length), base);
}

/* The folders of a source's path, with a final slash.  Those up to the last ".." are dropped, so
 * that the result stays below --output-dir. */
static void parent_folders(const char *source, char folders[PATH_MAX])
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", source);
    name_tidy(path);
    const char *start = path + (*path == '/'), *end = path_base(path);
    for (const char *at = start; at < end; at = strchr(at, '/') + 1)
        if (strncmp(at, "../", 3) == 0)
            start = at + 3;
    snprintf(folders, PATH_MAX, "%.*s", (int)(end - start), start);
}

bool destination_of(const struct settings *settings, const char *source, char path[PATH_MAX],
                    struct error *error)
{
    char name[PATH_MAX] = "", parents[PATH_MAX] = "";
    const char *folder = settings->output_dir;
    if (folder)
        result_name(source, name);
    if (settings->parents)
        parent_folders(source, parents);
    const char *slash = !folder || path_has_suffix(folder, "/") ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s%s", folder ? folder : settings->output, slash, parents,
                 name) >= PATH_MAX)
        return error_set(error, "the destination's path is too long");
    return true;
}

/* A destination that cannot be resolved keeps its path, and fails when its turn comes. */
static bool resolve(const struct settings *settings, const char *source, char resolved[PATH_MAX],
                    struct error *error)
{
    char path[PATH_MAX];
    if (!destination_of(settings, source, path, error))
        return false;
    if (!path_resolve(path, resolved))
        stpcpy(resolved, path);
    return true;
}

/* `inner` is `outer` or lies in it. */
static bool refuse_clash(const struct settings *settings, const char *outer, const char *inner,
                         struct error *error)
{
    const char *outer_source = NULL, *inner_source = NULL;
    char path[PATH_MAX];
    for (size_t i = 0; i < settings->sources.count; i++) {
        const char *source = settings->sources.items[i];
        resolve(settings, source, path, error);
        if (!outer_source && strcmp(path, outer) == 0)
            outer_source = source;
        else if (!inner_source && strcmp(path, inner) == 0)
            inner_source = source;
    }
    if (!outer_source || !inner_source || !destination_of(settings, outer_source, path, error))
        return error_set(error, "two results clash at %s", outer);
    return error_set(error, "%s and %s clash: both would be written to %s", outer_source,
                     inner_source, path);
}

static bool check_clashes(const struct settings *settings, struct strings *all, struct error *error)
{
    strings_sort(all);
    for (size_t i = 0; i < all->count; i++) {
        if (i > 0 && strcmp(all->items[i - 1], all->items[i]) == 0)
            return refuse_clash(settings, all->items[i], all->items[i], error);
        char above[PATH_MAX];
        for (stpcpy(above, all->items[i]); path_go_up(above);)
            if (strings_contain(all, above))
                return refuse_clash(settings, above, all->items[i], error);
    }
    return true;
}

static bool list_destinations(const struct settings *settings, struct strings *all,
                              struct overlap *overlap, struct error *error)
{
    for (size_t i = 0; i < settings->sources.count; i++) {
        char path[PATH_MAX];
        if (!resolve(settings, settings->sources.items[i], path, error))
            return false;
        overlap_add_destination(overlap, path);
        strings_add(all, path);
    }
    return true;
}

static bool check_overlap(const struct settings *settings, const struct overlap *overlap,
                          struct error *error)
{
    /* A shell would be left in the directory that was replaced, and see nothing. */
    if (!overlap_check_path(overlap, ".", "the current directory", error))
        return false;
    if (settings->files_from &&
        !overlap_check_path(overlap, settings->files_from, "the list", error))
        return false;
    for (size_t i = 0; i < settings->solutions.count; i++)
        if (!overlap_check_path(overlap, settings->solutions.items[i], "the submissions", error))
            return false;
    for (size_t i = 0; !settings->recipe.problem && i < settings->sources.count; i++) {
        const char *source = settings->sources.items[i];
        char own[PATH_MAX];
        if (!resolve(settings, source, own, error) ||
            !overlap_check_source(overlap, source, own, error))
            return false;
    }
    return true;
}

static bool check(const struct settings *settings, bool is_stamped, struct error *error)
{
    if (settings->output && !pack_format_check(settings->output, error))
        return false;
    struct strings all = {0};
    struct overlap overlap = {.selection = &settings->selection, .is_stamped = is_stamped};
    bool ok = list_destinations(settings, &all, &overlap, error) &&
              check_clashes(settings, &all, error) && check_overlap(settings, &overlap, error);
    strings_free(&all);
    overlap_free(&overlap);
    return ok;
}

static bool lock_folder(const struct settings *settings, struct error *error)
{
    char path[PATH_MAX + 1];
    if (!path_resolve(settings->output_dir, path))
        return error_errno(error, "cannot create %s", settings->output_dir);
    stpcpy(path + strlen(path), "/");
    if (!file_make_parents(AT_FDCWD, path))
        return error_errno(error, "cannot create %s", path);
    int folder = open(path, FILE_OPEN_FOLDER);
    if (folder < 0)
        return error_errno(error, "cannot open %s", settings->output_dir);
    /* Where directories cannot be locked, each result's own lock still keeps it safe. */
    if (settings->shared || system_lock(folder) || errno != EWOULDBLOCK)
        return true;
    return error_set(error, "%s: " LOCK_HELD, settings->output_dir);
}

bool destination_prepare(const struct settings *settings, bool is_stamped)
{
    struct error error = {0};
    bool ok = check(settings, is_stamped, &error);
    if (ok && settings->output_dir && !settings->dry_run)
        ok = lock_folder(settings, &error);
    if (!ok)
        console_say("%s", error.text);
    return ok;
}
