#include "engine/destination.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "engine/overlap.h"
#include "naming/name.h"
#include "publish/lock.h"
#include "publish/pack_format.h"
#include "terminal/console.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
        if (!resolve(settings, settings->sources.items[i], path, error) ||
            !overlap_add_destination(overlap, path, error))
            return false;
        if (!strings_add(all, path))
            return error_memory(error);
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
