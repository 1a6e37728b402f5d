#include "container/directory_walk.h"

#include "base/cancel.h"
#include "base/identity.h"
#include "container/catalog.h"

struct walking {
    const struct directory_walk *walk;
    struct identities folders;
    size_t repeat_depth; /* how many of the folders above have been walked before */
    uint64_t names, repeats;
};

static bool count_entry(struct walking *walking, const struct tree_entry *entry,
                        struct error *error)
{
    if (walking->repeat_depth == 0)
        return catalog_admits(++walking->names, error);
    walking->repeats += 1 + strlen(entry->path) / REPEAT_NAME_BYTES;
    if (walking->repeats <= REPEAT_ALLOWANCE + REPEATS_PER_NAME * walking->names)
        return true;
    return error_set(error,
                     "%.200s: links lead to the same folders too often: the limit is %d repeated "
                     "names, and %d more for each real one",
                     entry->path, REPEAT_ALLOWANCE, REPEATS_PER_NAME);
}

static bool enter(struct walking *walking, const struct tree_entry *entry, struct error *error)
{
    if (walking->repeat_depth > 0 ||
        identities_find(&walking->folders, &entry->status) != IDENTITY_ABSENT) {
        walking->repeat_depth++;
        return true;
    }
    return identities_add(&walking->folders, &entry->status) || error_memory(error);
}

static enum tree_step visit(const struct tree_walk *tree, const struct tree_entry *entry)
{
    struct walking *walking = tree->context;
    if (!cancel_check(tree->error) || !count_entry(walking, entry, tree->error))
        return TREE_FAIL;
    if (tree_is_work_folder(entry->name))
        return TREE_PRUNE;
    enum tree_step step = walking->walk->visit(walking->walk->context, entry, tree->error);
    if (step != TREE_CONTINUE || !S_ISDIR(entry->status.st_mode))
        return step;
    /* Folders such as .git and .snapshot can be huge or unreadable, and hold no test. */
    if (*entry->name == '.')
        return TREE_PRUNE;
    return enter(walking, entry, tree->error) ? TREE_CONTINUE : TREE_FAIL;
}

static void leave(const struct tree_walk *tree, const struct tree_entry *entry)
{
    (void)entry;
    struct walking *walking = tree->context;
    if (walking->repeat_depth > 0)
        walking->repeat_depth--;
}

bool directory_walk(const struct directory_walk *walk, struct error *error)
{
    struct walking walking = {.walk = walk};
    bool ok = tree_walk(&(struct tree_walk){.root = walk->root,
                                            .follow_links = true,
                                            .visit = visit,
                                            .leave = leave,
                                            .context = &walking,
                                            .error = error});
    identities_free(&walking.folders);
    return ok;
}
