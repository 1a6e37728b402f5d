/* A directory's catalog follows links and leaves out dot folders, so the copy makes a walk of its
 * own. */
#include "base/file.h"
#include "base/identity.h"
#include "base/system.h"
#include "base/tree.h"
#include "cli/mend/changes.h"
#include "cli/mend/copy.h"
#include "pipeline/read/container/catalog.h"

#include <unistd.h>

struct copier {
    struct mending *mending;
    struct writer *writer;
    bool has_destination;
    struct stat destination; /* which may lie in the source */
    uint64_t entries;
    struct strings kept_links;  /* to folders */
    struct identities linked;   /* the files so far that have several names */
    struct strings first_names; /* of those */
    struct owner owner;         /* of the current item */
};

static struct item item_of(struct copier *self, const char *name, const struct stat *status)
{
    self->owner = (struct owner){status->st_uid, status->st_gid, "", ""};
    enum item_kind kind = ITEM_FILE;
    if (S_ISDIR(status->st_mode))
        kind = ITEM_FOLDER;
    else if (S_ISLNK(status->st_mode))
        kind = ITEM_SOFT_LINK;
    return (struct item){.name = name,
                         .kind = kind,
                         .attributes = {.mode = status->st_mode & 07777,
                                        .has_mode = true,
                                        .time = status->st_mtime,
                                        .has_time = true,
                                        .owner = status->st_uid != geteuid() ? &self->owner : NULL},
                         .size = S_ISREG(status->st_mode) ? (uint64_t)status->st_size : 0};
}

/* Whether all that changes at or below one name changes alike at the other.  With no other name,
 * whether nothing does. */
static bool changes_alike(const struct mending *mending, const char *name, const char *other,
                          bool is_folder)
{
    if (!is_folder)
        return changes_agree(changes_find(mending, name),
                             other ? changes_find(mending, other) : NULL);
    char folder[NAME_BYTES], same[2 * NAME_BYTES];
    size_t length = strlen(name);
    stpcpy(stpcpy(folder, name), "/");
    struct span span = changes_below(mending, folder, length + 1);
    for (size_t i = span.first; i < span.end; i++) {
        const struct change *change = change_at(&mending->sorted, i);
        snprintf(same, sizeof same, "%s%s", other ? other : "", change->name + length);
        if (!other || !changes_agree(change, changes_find(mending, same)))
            return false;
    }
    return true;
}

static bool holds_test(const struct dataset *dataset, const char *name)
{
    char folder[NAME_BYTES];
    stpcpy(stpcpy(folder, name), "/");
    const struct member *member = dataset_find(dataset, name);
    struct span span = dataset_below(dataset, folder);
    for (size_t i = span.first; i < span.end; i++)
        if (dataset_uses(dataset, dataset->by_name[i]))
            return true;
    return member && dataset_uses(dataset, member);
}

/* A link stays one if it will lead to the right bytes from its new place, or led to none. */
static bool can_stay_link(const struct tree_walk *walk, const struct tree_entry *entry,
                          const char *target)
{
    const struct mending *mending = ((const struct copier *)walk->context)->mending;
    bool is_folder = S_ISDIR(entry->status.st_mode);
    if (S_ISLNK(entry->status.st_mode))
        return !changes_find(mending, entry->path);
    if (*target == '/')
        return !holds_test(mending->job->dataset, entry->path) &&
               changes_alike(mending, entry->path, NULL, is_folder);
    char folder[NAME_BYTES], next[NAME_BYTES];
    struct stat status;
    if (!name_join(name_folder(entry->path, folder), target, next) ||
        fstatat(walk->root, next, &status, 0) != 0 || !file_same(&status, &entry->status))
        return false;
    return changes_alike(mending, entry->path, next, is_folder) &&
           changes_alike(mending, next, entry->path, is_folder);
}

/* Makes the item a hard link, if its file has been written under another name and with its bytes.
 */
static void find_first_name(struct copier *self, const struct tree_entry *entry, struct item *item)
{
    if (entry->status.st_nlink < 2 || entry->behind_link)
        return;
    uint32_t number = identities_find(&self->linked, &entry->status);
    if (number == IDENTITY_ABSENT) {
        identities_add(&self->linked, &entry->status);
        strings_add(&self->first_names, entry->path);
        return;
    }
    const char *first = self->first_names.items[number];
    if (writer_takes_hard_links(self->writer) &&
        changes_alike(self->mending, entry->path, first, false))
        *item = (struct item){.name = item->name,
                              .kind = ITEM_HARD_LINK,
                              .attributes = item->attributes,
                              .target = first};
    else
        copy_lose_link(self->mending, entry->path, writer_takes_hard_links(self->writer));
}

static bool copy_file(struct copier *self, const struct tree_entry *entry, struct item item,
                      struct error *error)
{
    if (S_ISREG(entry->status.st_mode))
        find_first_name(self, entry, &item);
    if (item.kind == ITEM_HARD_LINK)
        return writer_add(self->writer, &item, error);
    const struct change *change = changes_find(self->mending, entry->path);
    if (change)
        return copy_change(self->mending, change, item, self->writer);
    if (!S_ISREG(entry->status.st_mode)) {
        warnings_add(&self->mending->job->dataset->warnings, "dropped", entry->path,
                     "not copied: it is neither a file nor a link");
        return true;
    }
    struct stream *stream = stream_of_path(entry->folder, entry->name, NULL, error);
    return stream ? writer_add_stream(self->writer, &item, stream, error)
                  : error_locate(error, entry->path);
}

static enum tree_step step_if(bool ok, enum tree_step step)
{
    return ok ? step : TREE_FAIL;
}

/* Returns TREE_CONTINUE if it cannot stay a link. */
static enum tree_step keep_link(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct copier *self = walk->context;
    char target[PATH_MAX];
    struct stat own;
    ssize_t length = readlinkat(entry->folder, entry->name, target, sizeof target - 1);
    if (length < 0 || fstatat(entry->folder, entry->name, &own, AT_SYMLINK_NOFOLLOW) != 0)
        return step_if(error_errno(walk->error, "%s: cannot read", entry->path), TREE_FAIL);
    target[length] = '\0';
    self->mending->needs_check = true;
    bool leads_somewhere = entry->is_loop || !S_ISLNK(entry->status.st_mode);
    if (leads_somewhere && name_lies_outside(self->mending, entry->path)) {
        copy_lose(self->mending, entry->path,
                  "what this link leads to, which lies outside the source");
    } else if (!can_stay_link(walk, entry, target)) {
        copy_lose_link(self->mending, entry->path, true);
        return TREE_CONTINUE;
    }
    struct item link = item_of(self, entry->path, &own);
    link.target = target;
    if (S_ISDIR(entry->status.st_mode))
        strings_add(&self->kept_links, link.name);
    return step_if(writer_add(self->writer, &link, walk->error), TREE_PRUNE);
}

static bool lies_behind_kept_link(const struct copier *self, const char *name)
{
    char path[NAME_BYTES];
    stpcpy(path, name);
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (strings_contain(&self->kept_links, path))
            return true;
    }
    return false;
}

static enum tree_step visit(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct copier *self = walk->context;
    if (tree_is_work_folder(entry->name) || file_is_own_output(&entry->status) ||
        (self->has_destination && file_same(&entry->status, &self->destination)))
        return TREE_PRUNE;
    if (!catalog_admits(++self->entries, walk->error) ||
        !catalog_admits_name(entry->path, strlen(entry->path), walk->error))
        return TREE_FAIL;
    enum tree_step step = entry->is_link ? keep_link(walk, entry) : TREE_CONTINUE;
    if (step != TREE_CONTINUE)
        return step;
    char path[PATH_MAX + NAME_BYTES];
    snprintf(path, sizeof path, "%s/%s", self->mending->root, entry->path);
    struct item item = item_of(self, entry->path, &entry->status);
    item.attributes.has_extras = system_has_extras(path);
    copy_check_attributes(self->mending, entry->path, &item, self->writer);
    if (item.kind == ITEM_FOLDER)
        return step_if(writer_add(self->writer, &item, walk->error), TREE_CONTINUE);
    return step_if(copy_file(self, entry, item, walk->error), TREE_PRUNE);
}

bool copy_folder(struct mending *mending, struct writer *writer)
{
    const struct job *job = mending->job;
    const struct source *source = &job->task->source;
    struct copier self = {.mending = mending, .writer = writer};
    self.has_destination = source->excluded && stat(source->excluded, &self.destination) == 0;
    int root = source->root->file.fd;
    struct stat own;
    /* A private folder's copy is private too. */
    if (job->result.is_claimed && job->result.staging.tree >= 0 && fstat(root, &own) == 0)
        fchmod(job->result.staging.tree, (own.st_mode & 07777) | S_IRWXU);
    changes_sort(mending);
    bool ok = tree_walk(&(struct tree_walk){
        .root = root, .follow_links = true, .visit = visit, .context = &self, .error = job->error});
    strings_sort(&self.kept_links);
    struct span span = changes_new_in(mending, source->root);
    for (size_t i = span.first; ok && i < span.end; i++) {
        const struct change *change = change_at(&mending->new_files, i);
        struct stat status;
        /* Through a link that was kept, it is written under the name of that link's target. */
        if (lies_behind_kept_link(&self, change->name))
            continue;
        if (fstatat(root, change->input->name, &status, 0) != 0)
            status = (struct stat){.st_mode = 0644, .st_uid = geteuid()};
        ok = copy_change(mending, change, item_of(&self, change->name, &status), writer);
    }
    strings_free(&self.kept_links);
    strings_free(&self.first_names);
    identities_free(&self.linked);
    return ok;
}
