#include "container/tar_links.h"

#include "naming/name.h"

#include <string.h>

static bool seek_forward(struct tar *lookup, const char *name, struct error *error)
{
    while (tar_next(lookup, error)) {
        if (lookup->kind == TAR_END)
            return true;
        char tidy[NAME_BYTES];
        snprintf(tidy, sizeof tidy, "%s", lookup->name);
        name_tidy(tidy);
        if (strcmp(tidy, name) == 0)
            return true;
    }
    return false;
}

/* Links mostly come in the order of their targets, so going on from the last one is tried first. */
static bool seek(struct tar *lookup, const struct source *source, const char *name,
                 struct error *error)
{
    if (lookup->feed && lookup->kind != TAR_END) {
        if (!seek_forward(lookup, name, error))
            return false;
        if (lookup->kind != TAR_END)
            return true;
    }
    tar_close(lookup);
    struct stream *stream = source_reopen(source, error);
    return stream && tar_open(lookup, stream, error) && seek_forward(lookup, name, error);
}

bool tar_seek_content(struct tar *lookup, const struct source *source, const char *name,
                      struct error *error)
{
    char wanted[NAME_BYTES];
    stpcpy(wanted, name);
    for (int hops = 0; hops < LINK_LIMIT; hops++) {
        if (!seek(lookup, source, wanted, error))
            return false;
        if (lookup->kind != TAR_LINK || !*lookup->target)
            break;
        stpcpy(wanted, lookup->target);
    }
    return true;
}
