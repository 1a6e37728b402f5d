#include "pipeline/read/naming/name.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/path.h"
#include "base/utf8.h"

#include <string.h>
#include <strings.h>

static bool is_component(const char *text, size_t length, const char *dots)
{
    return length == strlen(dots) && memcmp(text, dots, length) == 0;
}

void name_tidy(char *name)
{
    char *start = name + (*name == '/'), *out = start;
    for (const char *next = start; *next;) {
        size_t length = strcspn(next, "/");
        if (length > 0 && !is_component(next, length, ".")) {
            if (out > start)
                *out++ = '/';
            memmove(out, next, length);
            out += length;
        }
        next += length + (next[length] == '/');
    }
    *out = '\0';
}

void name_from_windows(char *name)
{
    if (!strchr(name, '\\'))
        return;
    bool double_byte = !utf8_valid(name);
    for (; *name; name++) {
        if (double_byte && (unsigned char)*name > 0x80 && name[1])
            name++;
        else if (*name == '\\')
            *name = '/';
    }
}

bool name_is_unsafe(const char *name)
{
    bool has_drive =
        (*name | 0x20) >= 'a' && (*name | 0x20) <= 'z' && strncmp(name + 1, ":/", 2) == 0;
    if (*name == '/' || has_drive)
        return true;
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (is_component(name, length, ".."))
            return true;
    }
    return false;
}

bool name_join(const char *folder, const char *path, char name[NAME_BYTES])
{
    size_t used = strlen(folder);
    if (*path == '/' || used + strlen(path) > NAME_LIMIT)
        return false;
    /* Until the end, every component in `name` is followed by a slash. */
    memcpy(name, folder, used);
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (is_component(path, length, "..")) {
            if (used == 0)
                return false;
            for (used--; used > 0 && name[used - 1] != '/';)
                used--;
        } else if (length > 0 && !is_component(path, length, ".")) {
            *(char *)mempcpy(name + used, path, length) = '/';
            used += length + 1;
        }
    }
    name[used > 0 ? used - 1 : 0] = '\0';
    return used > 0;
}

char *name_folder(const char *name, char folder[NAME_BYTES])
{
    *(char *)mempcpy(folder, name, (size_t)(path_base(name) - name)) = '\0';
    return folder;
}

size_t name_shape(const char *name, char shape[NAME_BYTES])
{
    size_t length = 0;
    for (; *name; name++)
        if (!is_digit(*name) || !is_digit(name[1]))
            shape[length++] = (char)(is_digit(*name) ? '#' : *name);
    shape[length] = '\0';
    return length;
}

/* Windows also splits at a backslash, and drops the dots and spaces that end a component. */
bool name_escapes_on_windows(const char *name)
{
    if (*name == '/' || *name == '\\' || (*name && name[1] == ':'))
        return true;
    for (size_t length; *name; name += length + (name[length] != '\0')) {
        length = strcspn(name, "/\\");
        if (strncmp(name, "..", 2) == 0 && strspn(name, ". ") >= length)
            return true;
    }
    return false;
}

static size_t strip(const char *name, size_t length, const char *const *suffixes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t tail = strlen(suffixes[i]);
        if (length > tail && strncasecmp(name + length - tail, suffixes[i], tail) == 0)
            return length - tail;
    }
    return length;
}

size_t name_without_compression(const char *name)
{
    static const char *const suffixes[] = {".gz", ".zst", ".xz", ".bz2"};
    return strip(name, strlen(name), suffixes, COUNT_OF(suffixes));
}

size_t name_without_archive(const char *name)
{
    static const char *const suffixes[] = {".tar",  ".tgz", ".tzst", ".txz", ".tbz",
                                           ".tbz2", ".zip", ".7z",   ".rar"};
    return strip(name, name_without_compression(name), suffixes, COUNT_OF(suffixes));
}
