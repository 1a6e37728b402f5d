/* A directory's catalog follows links and leaves out dot folders, so the copy makes a walk of its
 * own. */
#include "base/file.h"
#include "base/tree.h"
#include "command/mend/changes.h"
#include "command/mend/copy.h"
#include "container/catalog.h"

#include <unistd.h>

struct copier {
    struct mending *mending;
    struct writer *writer;
    bool has_destination;
    struct stat destination; /* which may lie in the source */
    uint64_t entries;
    struct strings kept_links; /* to folders */
};

static struct item item_of(const char *name, const struct stat *status)
{
    return (struct item){.name = name,
                         .kind = S_ISDIR(status->st_mode) ? ITEM_FOLDER : ITEM_FILE,
                         .mode = status->st_mode & 07777,
                         .time = status->st_mtime,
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
    size_t length = strlen(name);
    for (size_t i = 0; i < mending->changes.count; i++) {
        const struct change *change = change_at(&mending->changes, i);
        if (strncmp(change->name, name, length) != 0 || change->name[length] != '/')
            continue;
        char twin[2 * NAME_BYTES];
        snprintf(twin, sizeof twin, "%s%s", other ? other : "", change->name + length);
        if (!other || !changes_agree(change, changes_find(mending, twin)))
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

static bool copy_file(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct copier *self = walk->context;
    struct item item = item_of(entry->path, &entry->status);
    const struct change *change = changes_find(self->mending, entry->path);
    if (S_ISLNK(entry->status.st_mode))
        item.kind = ITEM_SOFT_LINK;
    if (change)
        return changes_write(self->mending, change, item, self->writer);
    if (!S_ISREG(entry->status.st_mode)) {
        warnings_add(&self->mending->job->dataset->warnings, "dropped", entry->path,
                     "not copied: it is neither a file nor a link");
        return true;
    }
    struct stream *stream = stream_of_path(entry->folder, entry->name, NULL, walk->error);
    if (!stream)
        return error_locate(walk->error, entry->path);
    return writer_add_stream(self->writer, &item, stream, walk->error);
}

static bool keep_link(struct copier *self, const struct item *link, bool is_folder,
                      struct error *error)
{
    if (is_folder && !strings_add(&self->kept_links, link->name))
        return error_memory(error);
    return writer_add(self->writer, link, error);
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

static enum tree_step step_if(bool ok, enum tree_step step)
{
    return ok ? step : TREE_FAIL;
}

static enum tree_step visit(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct copier *self = walk->context;
    if (strncmp(entry->name, TREE_WORK_PREFIX, strlen(TREE_WORK_PREFIX)) == 0 ||
        file_is_own_output(&entry->status) ||
        (self->has_destination && file_same(&entry->status, &self->destination)))
        return TREE_PRUNE;
    if (!catalog_admits(++self->entries, walk->error) ||
        !catalog_admits_name(entry->path, strlen(entry->path), walk->error))
        return TREE_FAIL;
    if (entry->is_link) {
        char target[PATH_MAX];
        ssize_t length = readlinkat(entry->folder, entry->name, target, sizeof target - 1);
        if (length < 0)
            return step_if(error_errno(walk->error, "%s: cannot read", entry->path), TREE_FAIL);
        target[length] = '\0';
        struct item link = {.name = entry->path,
                            .kind = ITEM_SOFT_LINK,
                            .time = entry->status.st_mtime,
                            .target = target};
        if (can_stay_link(walk, entry, target))
            return step_if(keep_link(self, &link, S_ISDIR(entry->status.st_mode), walk->error),
                           TREE_PRUNE);
    }
    if (!S_ISDIR(entry->status.st_mode))
        return step_if(copy_file(walk, entry), TREE_PRUNE);
    struct item folder = item_of(entry->path, &entry->status);
    return step_if(writer_add(self->writer, &folder, walk->error), TREE_CONTINUE);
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
    bool ok = tree_walk(&(struct tree_walk){
        .root = root, .follow_links = true, .visit = visit, .context = &self, .error = job->error});
    strings_sort(&self.kept_links);
    struct span span = changes_new_in(mending, source->root);
    for (size_t i = span.first; ok && i < span.end; i++) {
        const struct change *change = change_at(&mending->new_answers, i);
        struct stat status;
        /* Through a link that was kept, it is written under the name of that link's target. */
        if (lies_behind_kept_link(&self, change->name))
            continue;
        if (fstatat(root, change->input->name, &status, 0) != 0)
            status = (struct stat){0};
        ok = changes_write(mending, change, item_of(change->name, &status), writer);
    }
    strings_free(&self.kept_links);
    return ok;
}
