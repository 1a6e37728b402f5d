#include "command/destination.h"

#include "base/file.h"
#include "base/path.h"
#include "naming/name.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

bool destination_of(const struct options *options, const char *source, char path[PATH_MAX],
                    struct error *error)
{
    char name[PATH_MAX] = "";
    const char *folder = options->output_dir;
    if (folder)
        result_name(source, name);
    const char *slash = !folder || path_has_suffix(folder, "/") ? "" : "/";
    return snprintf(path, PATH_MAX, "%s%s%s", folder ? folder : options->output, slash, name) <
               PATH_MAX ||
           error_set(error, "the destination's path is too long");
}

static bool refuse_clash(const struct options *options, const char *path, struct error *error)
{
    const char *sources[2] = {"", ""};
    for (size_t i = 0, found = 0; found < 2 && i < options->sources.count; i++) {
        char own[PATH_MAX];
        if (destination_of(options, options->sources.items[i], own, error) &&
            strcmp(own, path) == 0)
            sources[found++] = options->sources.items[i];
    }
    return error_set(error, "%s and %s clash: both would be written to %s", sources[0], sources[1],
                     path);
}

/* Lists the destinations, and apart from them the real paths of those that exist. */
static bool list(const struct options *options, struct strings *all, struct strings *existing,
                 struct error *error)
{
    for (size_t i = 0; i < options->sources.count; i++) {
        char path[PATH_MAX], real[PATH_MAX];
        if (!destination_of(options, options->sources.items[i], path, error))
            return false;
        if (!strings_add(all, path) || (realpath(path, real) && !strings_add(existing, real)))
            return error_memory(error);
    }
    strings_sort(all);
    strings_sort(existing);
    for (size_t i = 1; i < all->count; i++)
        if (strcmp(all->items[i - 1], all->items[i]) == 0)
            return refuse_clash(options, all->items[i], error);
    return true;
}

/* Refuses a path that is one of the destinations, or lies in one. */
static bool protect(const struct strings *existing, const char *path, const char *what,
                    struct error *error)
{
    char real[PATH_MAX];
    if (!realpath(strcmp(path, "-") == 0 ? "/dev/stdin" : path, real))
        return true;
    for (char *end = real + strlen(real); end; end = strrchr(real, '/')) {
        *end = '\0';
        if (strings_contain(existing, *real ? real : "/"))
            return error_set(error, "%s will not be replaced: that would overwrite %s %s",
                             *real ? real : "/", what, path);
    }
    return true;
}

bool destination_check(const struct options *options, struct error *error)
{
    struct strings all = {0}, existing = {0};
    /* A shell would be left in the directory that was replaced, and see nothing. */
    bool ok = list(options, &all, &existing, error) &&
              protect(&existing, ".", "the current directory", error);
    for (size_t i = 0; ok && options->command == SOLVE && i < options->sources.count; i++)
        ok = protect(&existing, options->sources.items[i], "the source", error);
    strings_free(&all);
    strings_free(&existing);
    return ok;
}

bool destination_lock(const struct options *options, struct error *error)
{
    char path[PATH_MAX + 1];
    snprintf(path, sizeof path, "%s/", options->output_dir);
    if (!file_make_parents(AT_FDCWD, path))
        return error_errno(error, "cannot create %s", path);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return error_errno(error, "cannot open %s", options->output_dir);
    /* Where directories cannot be locked, each result's own lock still keeps it safe. */
    return options->shared || flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(error, "%s: locked: another luckypipe run is writing to it",
                     options->output_dir);
}
