#include "container/directory.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "container/fingerprint.h"

#include <fcntl.h>
#include <string.h>

struct listing {
    struct source *source;
    struct sha256 fingerprint;
    uint64_t entries;
    bool excludes;
    struct stat excluded;
};

static bool add_file(struct listing *listing, const char *path, const struct stat *status,
                     struct error *error)
{
    struct member *member = catalog_add(&listing->source->catalog, path, error);
    if (!member)
        return false;
    if (member->role == ROLE_OTHER)
        return true;
    fingerprint_add(&listing->fingerprint, path, status);
    if (!S_ISREG(status->st_mode))
        return member_refuse(member, S_ISLNK(status->st_mode) ? LINK_DANGLES : NOT_A_FILE, error);
    member->location.size = (uint64_t)status->st_size;
    listing->source->size += member->location.size;
    return true;
}

static enum tree_step visit(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct listing *listing = walk->context;
    const char *name = entry->name, *path = entry->path;
    const struct stat *status = &entry->status;
    if (!cancel_check(walk->error) || !catalog_admits(++listing->entries, walk->error))
        return TREE_FAIL;
    /* The run's own result is no part of its source. */
    if ((listing->excludes && file_same(status, &listing->excluded)) ||
        strncmp(name, TREE_WORK_PREFIX, strlen(TREE_WORK_PREFIX)) == 0)
        return TREE_PRUNE;
    /* Folders such as .git and .snapshot can be huge or unreadable, and hold no test.  Each is
     * listed as one dot file. */
    if (S_ISDIR(status->st_mode) && *name != '.')
        return TREE_CONTINUE;
    return add_file(listing, path, status, walk->error) ? TREE_PRUNE : TREE_FAIL;
}

bool directory_list(struct source *source, struct error *error)
{
    source->kind = SOURCE_DIRECTORY;
    source->file.fd = open(source->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (source->file.fd < 0)
        return error_errno(error, "cannot open");
    struct listing listing = {.source = source};
    listing.excludes =
        source->options.excluded && stat(source->options.excluded, &listing.excluded) == 0;
    sha256_start(&listing.fingerprint);
    source->has_fingerprint = tree_walk(&(struct tree_walk){.root = source->file.fd,
                                                            .follow_links = true,
                                                            .visit = visit,
                                                            .context = &listing,
                                                            .error = error});
    source->fingerprint = sha256_finish(&listing.fingerprint);
    return source->has_fingerprint;
}
