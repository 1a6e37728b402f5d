#include "package/model/alignment.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FOLDERS = 16, TRIED_NAMES = 256 };

bool alignment_apply(const struct alignment *alignment, const char *name, char aligned[NAME_BYTES])
{
    return snprintf(aligned, NAME_BYTES, "%.*s%s", (int)alignment->added_length,
                    alignment->added ? alignment->added : "",
                    name + alignment->dropped) <= NAME_LIMIT;
}

static size_t shared_folders(const char *first, size_t length, const char *other)
{
    while (length > 0 && (first[length - 1] != '/' || strncmp(first, other, length) != 0))
        length--;
    return length;
}

static size_t count_found(const struct dataset *dataset, struct alignment alignment,
                          char *const *names, size_t count, size_t step)
{
    size_t found = 0;
    char name[NAME_BYTES];
    for (size_t i = 0; i < count; i += step)
        found += alignment_apply(&alignment, names[i], name) && dataset_find(dataset, name);
    return found;
}

/* The length of the start of a name that has one folder more. */
static size_t deeper(const char *name, size_t length)
{
    return length + strcspn(name + length, "/") + 1;
}

struct alignment alignment_find(const struct dataset *dataset, char *const *names, size_t count,
                                bool may_rename)
{
    struct alignment best = {0};
    if (count == 0 || dataset->members.count == 0 ||
        count_found(dataset, best, names, count, 1) > 0)
        return best;
    const char *first = dataset->by_name[0]->name;
    size_t ours = shared_folders(first, strlen(first),
                                 dataset->by_name[dataset->members.count - 1]->name),
           theirs = strlen(names[0]), most = 0;
    for (size_t i = 0; i < count; i++)
        theirs = shared_folders(names[0], theirs, names[i]);
    for (size_t dropped = 0, i = 0; dropped <= theirs && i < MOST_FOLDERS;
         dropped = deeper(names[0], dropped), i++) {
        for (size_t added = 0, j = 0;
             added <= ours && j < MOST_FOLDERS && (may_rename || i == 0 || j == 0);
             added = deeper(first, added), j++) {
            struct alignment own = {dropped, first, added};
            size_t found = count_found(dataset, own, names, count, count / TRIED_NAMES + 1);
            best = found > most ? own : best;
            most = found > most ? found : most;
        }
    }
    return best;
}
