#include "base/path.h"
#include "cli/mend/changes.h"
#include "cli/mend/copy.h"
#include "pipeline/read/container/scan.h"

struct copier {
    struct mending *mending;
    struct container *container;
    struct writer *writer;
    struct error *error;
    size_t next_folder; /* for catalog_next_folder */
    struct scan scan;
};

/* Within its own archive; "" for that archive's root. */
static const char *own_name(const struct container *container, const char *name)
{
    if (!container->outer)
        return name;
    name += strlen(container->outer->name);
    return name + (*name == '/');
}

static struct item item_of(const struct member *member)
{
    static const enum item_kind kinds[MEMBER_SPECIAL + 1] = {
        [MEMBER_HARD_LINK] = ITEM_HARD_LINK, [MEMBER_SOFT_LINK] = ITEM_SOFT_LINK};
    return (struct item){.name = own_name(member->container, member->name),
                         .kind = kinds[member->kind],
                         .attributes = catalog_attributes(member),
                         .size = member->kind == MEMBER_FILE ? member->size : 0,
                         .target = member_target(member)};
}

/* A link stays one if it still leads to the bytes that it is to have. */
static bool can_stay_link(const struct copier *self, const struct member *link)
{
    const struct dataset *dataset = self->mending->job->dataset;
    const struct member *content = dataset_content(dataset, link);
    const struct change *own = changes_of(self->mending, link);
    if (!content)
        return !own;
    char folder[NAME_BYTES], next[NAME_BYTES];
    if (link->kind == MEMBER_SOFT_LINK)
        name_folder(link->name, folder);
    else
        snprintf(folder, sizeof folder, "%.*s",
                 (int)(own_name(self->container, link->name) - link->name), link->name);
    if (!name_join(folder, member_target(link), next))
        *next = '\0';
    if (link->kind == MEMBER_HARD_LINK &&
        (!writer_takes_hard_links(self->writer) || strcmp(next, content->name) != 0))
        return false;
    return changes_agree(own, changes_of(self->mending, content)) &&
           changes_agree(own, changes_find(self->mending, next));
}

/* The content of every link has been fetched. */
static bool copy_link(struct copier *self, const struct member *link, struct item item)
{
    struct job *job = self->mending->job;
    const struct change *change = changes_of(self->mending, link);
    if (can_stay_link(self, link)) {
        if (link->kind == MEMBER_HARD_LINK && !dataset_content(job->dataset, link) &&
            self->writer->format.layout != PACK_TAR)
            return error_set(self->error,
                             "%s is a hard link to a missing file, which only a tar can store",
                             link->name);
        return writer_add(self->writer, &item, self->error);
    }
    copy_lose_link(self->mending, link->name,
                   link->kind == MEMBER_SOFT_LINK || writer_takes_hard_links(self->writer));
    if (change)
        return copy_change(self->mending, change, item, self->writer);
    const struct member *content = dataset_content(job->dataset, link);
    item = (struct item){
        .name = item.name, .attributes = catalog_attributes(content), .size = content->size};
    item.attributes.has_raw_name = catalog_attributes(link).has_raw_name;
    return fetch_count_copy(&job->fetcher, link, job->error) &&
           writer_add_stream(self->writer, &item, blob_open(fetch_blob(&job->fetcher, link)),
                             self->error);
}

/* A single test's size is not known until it has been read. */
static bool copy_lone_file(struct copier *self, const struct member *member)
{
    struct job *job = self->mending->job;
    char name[NAME_BYTES];
    const char *shown = path_base(member_shown_name(member));
    snprintf(name, sizeof name, "%.*s", (int)name_without_compression(shown), shown);
    struct placement ours, theirs;
    layout_place(name, &ours);
    layout_place(member->name, &theirs);
    bool keeps_name = ours.role == theirs.role && strcmp(ours.key, theirs.key) == 0;
    struct item item = {.name = keeps_name ? name : member->name};
    const struct change *change = changes_of(self->mending, member);
    if (change)
        return copy_change(self->mending, change, item, self->writer);
    item.size = fetch_blob(&job->fetcher, member).length;
    return writer_add_stream(self->writer, &item, blob_open(fetch_blob(&job->fetcher, member)),
                             self->error);
}

static bool copy_member(struct copier *self, const struct member *member)
{
    struct item item = item_of(member);
    const struct change *change = changes_of(self->mending, member);
    bool is_dropped = member->is_unsafe && member->purpose == PURPOSE_LEFT_OUT;
    if (member->kind == MEMBER_SPECIAL || is_dropped) {
        warnings_add(&self->mending->job->dataset->warnings, "dropped", member->name,
                     "not copied: %s",
                     is_dropped ? "it is left out, and its name is unsafe"
                                : "it is neither a file nor a link");
        return true;
    }
    copy_check_attributes(self->mending, member->name, &item, self->writer);
    if (self->container->type->is_lone_file)
        return copy_lone_file(self, member);
    if (member_is_link(member))
        return copy_link(self, member, item);
    if (change)
        return copy_change(self->mending, change, item, self->writer);
    return scan_open(&self->scan, self->error) && writer_begin(self->writer, &item, self->error) &&
           stream_pour_rest(self->scan.stream, writer_sink(self->writer), self->error) &&
           writer_end(self->writer, self->error);
}

static bool copy_folders_before(struct copier *self, size_t position)
{
    struct listed_folder folder;
    for (size_t at = self->next_folder;
         catalog_next_folder(self->container, &at, &folder) && folder.before <= position;
         self->next_folder = at) {
        struct item item = {.name = own_name(self->container, folder.name),
                            .kind = ITEM_FOLDER,
                            .attributes = folder.attributes};
        copy_check_attributes(self->mending, *folder.name ? folder.name : NULL, &item,
                              self->writer);
        if (*item.name && !writer_add(self->writer, &item, self->error))
            return false;
    }
    return true;
}

bool copy_members(struct mending *mending, struct container *container, struct writer *writer)
{
    struct copier self = {
        .mending = mending, .container = container, .writer = writer, .error = mending->job->error};
    size_t count = catalog_count(&container->catalog);
    if (container->has_wrapping)
        copy_lose(mending, container->outer ? container->outer->name : NULL,
                  "the zip's comment, or the program that unpacks it");
    scan_start_again(&self.scan, container, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = copy_folders_before(&self, i) && scan_next(&self.scan, self.error) &&
             copy_member(&self, self.scan.member);
    scan_close(&self.scan);
    ok = ok && copy_folders_before(&self, count);
    struct span span = changes_new_in(mending, container);
    for (size_t i = span.first; ok && i < span.end; i++) {
        const struct change *change = change_at(&mending->new_files, i);
        struct item item = item_of(change->input);
        item.name = own_name(container, change->name);
        ok = copy_change(mending, change, item, writer);
    }
    return ok;
}
