#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}

bool path_go_up(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash || !slash[1])
        return false;
    slash[slash == path] = '\0';
    return true;
}

static bool go_down(char resolved[PATH_MAX], const char *name, size_t length)
{
    char *end = resolved + strlen(resolved), real[PATH_MAX];
    if ((size_t)(end - resolved) + length + 2 > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (end[-1] != '/')
        *end++ = '/';
    *(char *)mempcpy(end, name, length) = '\0';
    if (!realpath(resolved, real))
        return errno == ENOENT;
    stpcpy(resolved, real);
    return true;
}

bool path_resolve(const char *path, char resolved[PATH_MAX])
{
    if (realpath(path, resolved))
        return true;
    if (errno != ENOENT || !realpath(*path == '/' ? "/" : ".", resolved))
        return false;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0)
            path_go_up(resolved);
        else if (length > (*path == '.' ? 1 : 0) && !go_down(resolved, path, length))
            return false;
    }
    return true;
}

bool path_lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return length == 0 ||
           (strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/'));
}

bool path_leads_into(const char *path, const char *folder)
{
    char real[PATH_MAX];
    return realpath(path, real) && path_lies_in(real, strcmp(folder, "/") == 0 ? "" : folder);
}
