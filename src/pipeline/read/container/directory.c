#include "pipeline/read/container/directory.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/identity.h"
#include "base/path.h"
#include "base/words.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct walking {
    const struct directory_walk *walk;
    struct identities folders;
    size_t repeat_depth; /* how many of the folders above have been walked before */
    uint64_t names, repeats;
};

bool directory_admits_repeat(const char *name, uint64_t *repeats, uint64_t names,
                             struct error *error)
{
    *repeats += 1 + strlen(name) / REPEAT_NAME_BYTES;
    if (*repeats <= REPEAT_ALLOWANCE + REPEATS_PER_NAME * names)
        return true;
    return error_set(error,
                     "%.200s: links lead to the same folders too often: the limit is %d repeated "
                     "names, and %d more for each real one",
                     name, REPEAT_ALLOWANCE, REPEATS_PER_NAME);
}

bool link_leads_out(const char *link, const char *root, const struct strings *folders)
{
    bool is_allowed = path_leads_into(link, root);
    for (size_t i = 0; !is_allowed && i < folders->count; i++)
        is_allowed = path_leads_into(link, folders->items[i]);
    return !is_allowed;
}

static bool count_entry(struct walking *walking, const struct tree_entry *entry,
                        struct error *error)
{
    if (walking->repeat_depth == 0)
        return catalog_admits(++walking->names, error);
    return directory_admits_repeat(entry->path, &walking->repeats, walking->names, error);
}

static void enter(struct walking *walking, const struct tree_entry *entry)
{
    if (walking->repeat_depth > 0 ||
        identities_find(&walking->folders, &entry->status) != IDENTITY_ABSENT) {
        walking->repeat_depth++;
        return;
    }
    identities_add(&walking->folders, &entry->status);
}

/* Folders such as .git and .snapshot can be huge or unreadable, and hold no test.  Polygon keeps
 * statements in two. */
static bool is_entered(const struct tree_entry *found, bool lists_all)
{
    if (!S_ISDIR(found->status.st_mode) || *found->name != '.')
        return S_ISDIR(found->status.st_mode);
    return lists_all ? !words_contain(".git .hg .svn .snapshot .zfs ", found->name)
                     : path_has_suffix(found->path, "statements/.pdf") ||
                           path_has_suffix(found->path, "statements/.html");
}

static enum tree_step visit(const struct tree_walk *tree, const struct tree_entry *entry)
{
    struct walking *walking = tree->context;
    if (!cancel_check(tree->error) || !count_entry(walking, entry, tree->error))
        return TREE_FAIL;
    if (tree_is_work_folder(entry->name) ||
        (S_ISDIR(entry->status.st_mode) && strcmp(entry->name, TREE_CACHE_FOLDER) == 0))
        return TREE_PRUNE;
    enum tree_step step = walking->walk->visit(walking->walk->context, entry, tree->error);
    if (step != TREE_CONTINUE || !S_ISDIR(entry->status.st_mode))
        return step;
    if (!is_entered(entry, walking->walk->lists_all))
        return TREE_PRUNE;
    enter(walking, entry);
    return TREE_CONTINUE;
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

struct directory {
    const char *excluded;
    struct vector states; /* a digest for each member */
    char root[PATH_MAX];  /* resolved */
};

/* One walk, which lists the directory or compares it with its listing. */
struct listing {
    struct container *container;
    bool has_excluded;
    struct stat excluded;

    /* For each role, the files so far and the position of the first member that is each. */
    struct identities files[ROLE_COUNT];
    struct vector positions[ROLE_COUNT];
    struct sha256 fingerprint;

    struct member_filter used;
    size_t compared; /* members */
};

/* The run's own result is no part of its source. */
static bool is_excluded(const struct listing *listing, const struct tree_entry *found)
{
    return (listing->has_excluded && file_same(&found->status, &listing->excluded)) ||
           (listing->container->scope->lists_all && S_ISREG(found->status.st_mode) &&
            file_is_own_output(&found->status));
}

/* Whether it is a link that leads where the scope allows none to. */
static bool is_barred(const struct listing *listing, const struct tree_entry *found)
{
    const struct directory *directory = listing->container->state;
    const struct strings *folders = listing->container->scope->link_folders;
    char path[2 * PATH_MAX];
    if (!folders || !found->is_link || S_ISLNK(found->status.st_mode))
        return false;
    snprintf(path, sizeof path, "%s/%s", directory->root, found->path);
    return link_leads_out(path, directory->root, folders);
}

static enum role role_of(const struct listing *listing, const struct tree_entry *found)
{
    struct placement placement = {.role = ROLE_OTHER};
    if (strlen(found->path) <= NAME_LIMIT)
        selection_place(listing->container->scope->selection, found->path, &placement);
    return placement.role;
}

/* A test or answer that has come before in the same role is listed as a hard link, and so is read
 * once. */
static void describe_file(struct listing *listing, const struct tree_entry *found,
                          struct entry *entry)
{
    const struct catalog *catalog = &listing->container->catalog;
    enum role role = role_of(listing, found);
    entry->attributes =
        (struct attributes){.mode = found->status.st_mode & 07777, .has_mode = true};
    if (role == ROLE_OTHER) {
        entry->size = (uint64_t)found->status.st_size;
        if (faccessat(found->folder, found->name, R_OK, AT_EACCESS) != 0 && errno == EACCES)
            entry->kind = MEMBER_UNREADABLE;
        return;
    }
    uint32_t number = identities_find(&listing->files[role], &found->status);
    if (number != IDENTITY_ABSENT) {
        const uint32_t *positions = listing->positions[role].items;
        entry->kind = MEMBER_HARD_LINK;
        entry->target = catalog_member(catalog, positions[number])->name;
        return;
    }
    entry->size = (uint64_t)found->status.st_size;
    uint32_t position = (uint32_t)catalog_count(catalog);
    identities_add(&listing->files[role], &found->status);
    vector_add(&listing->positions[role], &position, sizeof position);
}

static void note_state(struct listing *listing, const struct tree_entry *found)
{
    struct directory *directory = listing->container->state;
    const struct catalog *catalog = &listing->container->catalog;
    const struct member *member = catalog_member(catalog, catalog_count(catalog) - 1);
    struct digest state = file_state(&found->status);
    bool matters = member->purpose != PURPOSE_IGNORED && member->purpose != PURPOSE_LEFT_OUT;
    if (member->role != ROLE_OTHER || (matters && !file_is_own_output(&found->status))) {
        sha256_add(&listing->fingerprint, found->path, strlen(found->path) + 1);
        sha256_add(&listing->fingerprint, &state, sizeof state);
    }
    listing->container->scope->size += member->size;
    vector_add(&directory->states, &state, sizeof state);
}

static enum tree_step list_entry(void *context, const struct tree_entry *found, struct error *error)
{
    struct listing *listing = context;
    if (is_excluded(listing, found))
        return TREE_PRUNE;
    bool leads_out = is_barred(listing, found);
    if (!leads_out && is_entered(found, listing->container->scope->lists_all))
        return TREE_CONTINUE;
    char target[PATH_MAX] = "";
    struct entry entry = {.name = found->path, .is_behind_link = found->behind_link};
    if (S_ISLNK(found->status.st_mode) &&
        readlinkat(found->folder, found->name, target, sizeof target - 1) > 0)
        entry.target = target;
    if (leads_out)
        entry.kind = MEMBER_OUTSIDE_LINK;
    else if (S_ISREG(found->status.st_mode))
        describe_file(listing, found, &entry);
    else if (S_ISLNK(found->status.st_mode) && !found->is_loop)
        entry.kind = MEMBER_BROKEN_LINK;
    else
        entry.kind = MEMBER_SPECIAL;
    if (!catalog_add(listing->container, &entry, error))
        return TREE_FAIL;
    note_state(listing, found);
    return TREE_PRUNE;
}

static bool walk(struct listing *listing,
                 enum tree_step (*take)(void *, const struct tree_entry *, struct error *),
                 struct error *error)
{
    const struct directory *directory = listing->container->state;
    char path[PATH_MAX];
    if (directory->excluded && path_resolve(directory->excluded, path))
        listing->has_excluded = stat(path, &listing->excluded) == 0;
    return directory_walk(&(struct directory_walk){listing->container->file.fd, take, listing,
                                                   listing->container->scope->lists_all},
                          error);
}

static struct stream *open_member(struct container *container, const struct member *member,
                                  struct error *error)
{
    return stream_of_path(container->file.fd, member->name, container->scope->meter, error);
}

/* Moves on to the next member whose bytes count, and returns it; NULL if there is none. */
static const struct member *next_used(struct listing *listing)
{
    const struct catalog *catalog = &listing->container->catalog;
    for (; listing->compared < catalog_count(catalog); listing->compared++) {
        const struct member *member = catalog_member(catalog, listing->compared);
        if (listing->used.accepts(listing->used.context, member))
            return member;
    }
    return NULL;
}

/* Other files may come and go, such as the run's own log.  Fails, with no error, at a change. */
static enum tree_step compare_entry(void *context, const struct tree_entry *found,
                                    struct error *error)
{
    (void)error;
    struct listing *listing = context;
    const struct directory *directory = listing->container->state;
    if (is_excluded(listing, found))
        return TREE_PRUNE;
    if (is_entered(found, listing->container->scope->lists_all) && !is_barred(listing, found))
        return TREE_CONTINUE;
    const struct member *member = next_used(listing);
    if (member && strcmp(member->name, found->path) == 0) {
        const struct digest *state =
            (const struct digest *)directory->states.items + listing->compared++;
        return file_state_holds(state, &found->status) ? TREE_PRUNE : TREE_FAIL;
    }
    return role_of(listing, found) == ROLE_INPUT ? TREE_FAIL : TREE_PRUNE;
}

static bool is_used(const void *context, const struct member *member)
{
    const struct member_filter *used = context;
    return member->role == ROLE_INPUT || member_inner(member) ||
           used->accepts(used->context, member);
}

static bool is_unchanged(struct container *container, struct member_filter used,
                         struct error *error)
{
    struct listing listing = {.container = container, .used = {is_used, &used}};
    return walk(&listing, compare_entry, error) && !next_used(&listing);
}

static void close_directory(struct container *container)
{
    vector_free(&((struct directory *)container->state)->states);
}

static const struct container_type type = {
    .open_member = open_member, .is_unchanged = is_unchanged, .close = close_directory};

struct container *directory_open(struct container_scope *scope, const char *excluded,
                                 struct digest *fingerprint, struct error *error)
{
    struct container *container = container_new(&type, scope);
    struct directory *directory = container_add_state(container, sizeof *directory);
    directory->excluded = excluded;
    container->file = (struct extent){.fd = open(scope->path, FILE_OPEN_FOLDER), .owned = true};
    struct listing listing = {.container = container};
    sha256_start(&listing.fingerprint);
    if (container->file.fd < 0 || !realpath(scope->path, directory->root))
        error_errno(error, "cannot open");
    else
        walk(&listing, list_entry, error);
    *fingerprint = sha256_finish(&listing.fingerprint);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        identities_free(&listing.files[role]);
        vector_free(&listing.positions[role]);
    }
    if (!error_is_set(error))
        return container;
    container_close(container);
    return NULL;
}
