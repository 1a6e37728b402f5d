#include "container/single.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "naming/name.h"

#include <limits.h>
#include <string.h>

enum { PATH_BYTES = PATH_MAX + NAME_BYTES };

static enum role role_of(const char *name)
{
    struct placement placement;
    layout_place(name, &placement);
    return placement.role;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Looks for the answer that ranks highest for `input`, a name below `prefix`, as it is and with
 * the test's compression suffix. */
static bool find_answer(const char *prefix, const char *input, const char *suffix,
                        char found[PATH_BYTES])
{
    int best = -1;
    for (unsigned variant = 0; variant < 4 * ANSWER_SPELLINGS; variant++) {
        char name[NAME_BYTES], path[PATH_BYTES];
        if (!layout_answer(input, variant / 4, variant / 2 % 2, name))
            continue;
        struct placement placement;
        layout_place(name, &placement);
        snprintf(path, sizeof path, "%s%s%s", prefix, name, variant % 2 ? suffix : "");
        if ((int)placement.rank > best && is_file(path)) {
            best = (int)placement.rank;
            stpcpy(found, path);
        }
    }
    return best >= 0;
}

/* Tries the layouts on the file's name with its folder, then alone, then as if it ended in .in. */
static bool find_beside(const char *path, size_t length, char found[PATH_BYTES])
{
    const char *file = path_base(path), *folder = file > path ? file - 1 : file;
    while (folder > path && folder[-1] != '/')
        folder--;
    const char *end = path + length, *dot = memrchr(file, '.', (size_t)(end - file));
    const struct {
        const char *from, *to, *ending;
    } names[] = {
        {folder, end, ""}, {file, end, ""}, {file, end, ".in"}, {file, dot ? dot : end, ".in"}};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char prefix[PATH_MAX], input[NAME_LIMIT];
        snprintf(prefix, sizeof prefix, "%.*s", (int)(names[i].from - path), path);
        snprintf(input, sizeof input, "%.*s%s", (int)(names[i].to - names[i].from), names[i].from,
                 names[i].ending);
        if (find_answer(prefix, input, end, found) && strcmp(found, path) != 0)
            return true;
    }
    return false;
}

bool single_list(struct source *source, struct error *error)
{
    source->kind = SOURCE_SINGLE;
    const char *path = source->label, *file = path_base(path);
    size_t length = source->compressed ? name_without_compression(file) : strlen(file);
    char name[NAME_LIMIT], answer[NAME_BYTES], found[PATH_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)length, file);
    if (role_of(name) != ROLE_INPUT)
        snprintf(name, sizeof name, "%.*s.in", (int)length, file);
    if (role_of(name) != ROLE_INPUT)
        stpcpy(name, "test.in");
    if (!catalog_add(&source->catalog, name, error))
        return false;

    if (!source->options.with_answers || strcmp(source->path, "-") == 0 ||
        !find_beside(path, (size_t)(file - path) + length, found))
        return true;
    source->answer_path = strdup(found);
    layout_written_answer(name, answer);
    return source->answer_path ? catalog_add(&source->catalog, answer, error) != NULL
                               : error_memory(error);
}
