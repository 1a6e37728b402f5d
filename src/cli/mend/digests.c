#include "cli/mend/digests.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/sums.h"
#include "cli/mend/suspects.h"
#include "engine/checksums.h"
#include "package/formats/manifests.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/threads/pipeline.h"

#include <stdlib.h>

/* One list on its way to being rewritten. */
struct refresher {
    struct mending *mending;
    const struct member *list;
    struct sink out;
    bool is_changed, ends_line;
    struct table listed_new; /* the new answers that it names, as the ids of their inputs */

    struct file_facts facts;
};

static bool can_be_checked(const struct job *job, const struct member *member)
{
    return oracle_solves(oracle_of_package(&job->oracles, dataset_owner(job->dataset, member)));
}

static const struct digest_list *digest_list_of(const struct job *job, const struct member *member)
{
    const struct dataset *dataset = job->dataset;
    const struct package *owner = dataset_owner(dataset, member);
    const struct digest_list *list =
        owner && (can_be_checked(job, member) || owner->is_self_checking ||
                  job_options(job)->accept_changes)
            ? owner->format->digests
            : NULL;
    bool is_read = dataset->parts[member->id] == PART_CONFIGURATION;
    return list && is_read && strcmp(path_base(member->name), list->name) == 0 ? list : NULL;
}

/* For --accept-changes.  Tests' files have been handled already, and a damaged archive stays a
 * fault. */
static void accept_change(struct mending *mending, const struct member *member)
{
    const struct dataset *dataset = mending->job->dataset;
    const struct container *inner = dataset_inner(dataset, member);
    if (dataset_content(dataset, member) && !dataset_uses(dataset, member) &&
        !(inner && inner->failure))
        mending->is_restated[member->id] = true;
}

bool digests_plan(struct mending *mending)
{
    struct task *task = mending->job->task;
    const struct dataset *dataset = mending->job->dataset;
    const struct checksum **broken = mending->job->verification.broken;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        const struct package *owner = dataset_owner(dataset, member);
        if (broken && broken[member->id] && job_options(mending->job)->accept_changes)
            accept_change(mending, member);
        if (owner && owner->format->digests && mending->is_restated[member->id])
            task_want(task, member, USE_SHA256 | USE_MD5 | USE_CONTENT);
        if (digest_list_of(mending->job, member))
            changes_touch(mending, member->container);
    }
    const struct checksum *checksums = dataset->checksums.items;
    for (size_t i = 0; i < dataset->checksums.count; i++) {
        const struct member *member = checksums[i].member;
        if ((broken && broken[member->id]) || changes_of(mending, member))
            changes_touch(mending, checksums[i].listed_in->container);
    }
    return pipeline_read_wanted(task);
}

static const struct file_facts *facts_of(void *context, const char *folder, const char *listed)
{
    struct refresher *self = context;
    const struct job *job = self->mending->job;
    char base[NAME_BYTES], name[NAME_BYTES];
    stpcpy(base + strlen(name_folder(self->list->name, base)), folder);
    if (!name_join(base, listed, name))
        return NULL;
    const struct change *change = changes_find(self->mending, name);
    if (change)
        return &change->facts;
    const struct member *member = dataset_find(job->dataset, name);
    if (!member || !self->mending->is_restated[member->id])
        return NULL;
    const struct reading *reading = task_reading(job->task, member);
    if (!(reading->uses & USE_MD5) || !(reading->uses & USE_SHA256))
        return NULL;
    self->facts = (struct file_facts){reduced_of(reading)->sha256, reduced_of(reading)->stripped};
    return &self->facts;
}

/* One that cannot be parsed has been reported, and stays. */
static bool refresh_json(struct refresher *self, const struct digest_list *kind,
                         const struct buffer *text)
{
    struct error *error = self->mending->job->error;
    struct syntax_error failure;
    json_t *before = configuration_from_json(text, &failure), *after = json_deep_copy(before);
    bool ok = true;
    if (before)
        kind->restate(after, (struct restater){facts_of, self});
    self->is_changed = before && !json_equal(before, after);
    if (self->is_changed) {
        ok = configuration_write_json(after, kind->indent, self->out, error);
        if (ok && text->bytes[text->length - 1] == '\n')
            ok = sink_put(self->out, "\n", error);
    }
    json_decref(before);
    json_decref(after);
    return ok;
}

bool change_may_be_listed(const struct mending *mending, const struct change *change)
{
    bool keeps_old_bytes = change->kind == CHANGE_DIGESTS || change->kind == CHANGE_ARCHIVE;
    return !keeps_old_bytes ||
           !is_suspect(mending, dataset_find(mending->job->dataset, change->name));
}

/* NULL if the line is to stay. */
static const struct digest *right_digest(struct refresher *self, const char *name)
{
    const struct job *job = self->mending->job;
    const struct member *member = dataset_find(job->dataset, name);
    const struct change *change = changes_find(self->mending, name);
    if (!member && change)
        table_add(&self->listed_new, table_hash(name, strlen(name)), change->input->id);
    if (member == self->list || (change && !change_may_be_listed(self->mending, change)))
        return NULL;
    if (change)
        return &change->facts.sha256;
    return member && self->mending->is_restated[member->id] ? checksums_sha256(job->task, member)
                                                            : NULL;
}

/* Only a digest's own digits are ever replaced. */
static bool refresh_line(void *context, char *line, size_t length, bool has_end)
{
    struct refresher *self = context;
    struct error *error = self->mending->job->error;
    char copy[LINE_LIMIT + 1], name[NAME_BYTES], hex[DIGEST_HEX_BYTES];
    memcpy(copy, line, length + 1);
    self->ends_line = has_end;
    bool has_cr = length > 0 && line[length - 1] == '\r';
    copy[length - has_cr] = '\0';
    char *start = copy + (strncmp(copy, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0);
    start += strspn(start, " \t");
    size_t place = (size_t)(start - copy) + sums_digest_place(start);
    struct digest stated;
    const char *listed = sums_parse_line(start, &stated);
    if (listed && manifests_resolve(self->mending->job->dataset, self->list, listed, name)) {
        const struct digest *right = right_digest(self, name);
        if (right && digest_compare(right, &stated) != 0) {
            digest_hex(right, hex);
            memcpy(line + place, hex, DIGEST_HEX_BYTES - 1);
            self->is_changed = true;
        }
    }
    return sink_write(self->out, line, length, error) &&
           sink_put(self->out, has_end ? "\n" : "", error);
}

static bool names_new_answer(const struct refresher *self, const struct change *change)
{
    struct table_search search =
        table_search(&self->listed_new, table_hash(change->name, strlen(change->name)));
    for (uint32_t id; (id = table_next(&search)) != TABLE_ABSENT;)
        if (id == change->input->id)
            return true;
    return false;
}

/* A new answer joins each manifest above it in its own archive. */
static bool list_new_answers(struct refresher *self)
{
    struct error *error = self->mending->job->error;
    size_t folder = (size_t)(path_base(self->list->name) - self->list->name);
    struct span span = changes_below(self->mending, self->list->name, folder);
    struct printing printing;
    printing_open(&printing);
    for (size_t i = span.first; i < span.end; i++) {
        const struct change *change = change_at(&self->mending->sorted, i);
        if (!change_is_new(change) || change->container != self->list->container ||
            names_new_answer(self, change))
            continue;
        if (!self->ends_line)
            fputc('\n', printing.out);
        sums_write_line(printing.out, &change->facts.sha256, change->name + folder);
        self->is_changed = self->ends_line = true;
    }
    printing_close(&printing);
    bool ok = sink_write(self->out, printing.text, printing.length, error);
    free(printing.text);
    return ok;
}

static bool refresh(struct mending *mending, const struct member *list)
{
    struct dataset *dataset = mending->job->dataset;
    struct error *error = mending->job->error;
    const struct member *content = dataset_content(dataset, list);
    const struct blob *kept = content ? texts_find(&dataset->source->texts, content) : NULL;
    const struct digest_list *kind = digest_list_of(mending->job, list);
    if (!kept || kept->length > (kind ? CONFIGURATION_LIMIT : MANIFEST_LIMIT))
        return true;
    struct making making;
    struct refresher self = {.mending = mending,
                             .list = list,
                             .out = making_start(&making, mending, false),
                             .ends_line = true};
    struct stream *stream = blob_open(*kept);
    struct buffer text = {0};
    bool ok = kind
                  ? stream_read_whole(stream, &text, error) && refresh_json(&self, kind, &text)
                  : stream_each_line(stream, refresh_line, &self, error) && list_new_answers(&self);
    buffer_free(&text);
    table_free(&self.listed_new);
    if (!ok || !self.is_changed)
        return ok;
    struct change *change = changes_add(
        mending,
        (struct change){.name = list->name, .kind = CHANGE_DIGESTS, .container = list->container});
    making_finish(&making, change);
    return true;
}

/* Orders the lists, since a list that names other lists must be rewritten after them.  This is a
 * topological sort, which repeatedly removes the lists that no other names.  Lists in a cycle get
 * no turn. */
static void find_turns(struct mending *mending)
{
    const struct dataset *dataset = mending->job->dataset;
    const struct checksum *all = dataset->checksums.items;
    size_t ids = dataset->source->scope.members, count = dataset->checksums.count, queued = 0;
    struct list {
        uint32_t listed_by_count,
            first; /* its checksums lie together; 1 more than the index of the first */
    } *lists = xcalloc(ids + 1, sizeof *lists);
    uint32_t *queue = xcalloc(ids + 1, sizeof *queue);
    mending->turns = xcalloc(ids + 1, sizeof *mending->turns);
    for (size_t i = count; i-- > 0;) {
        lists[all[i].member->id].listed_by_count++;
        lists[all[i].listed_in->id].first = (uint32_t)i + 1;
    }
    for (size_t i = dataset->members.count; i-- > 0;)
        if (lists[dataset_member(dataset, i)->id].listed_by_count == 0)
            queue[queued++] = dataset_member(dataset, i)->id;
    for (size_t next = 0; next < queued; next++) {
        uint32_t id = queue[next];
        mending->turns[id] = (uint32_t)(ids - next);
        for (size_t i = lists[id].first; i > 0 && i <= count && all[i - 1].listed_in->id == id; i++)
            if (--lists[all[i - 1].member->id].listed_by_count == 0)
                queue[queued++] = all[i - 1].member->id;
    }
    free(lists);
    free(queue);
}

struct waiting {
    uint32_t turn;
    const struct member *list;
};

static int by_turn(const void *left, const void *right)
{
    const struct waiting *a = left, *b = right;
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    return strcmp(a->list->name, b->list->name);
}

bool digests_refresh(struct mending *mending, const struct container *container)
{
    const struct dataset *dataset = mending->job->dataset;
    struct vector lists = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < catalog_count(&container->catalog); i++) {
        const struct member *member = catalog_member(&container->catalog, i);
        bool is_list = member->purpose == PURPOSE_MANIFEST || digest_list_of(mending->job, member);
        if (is_list && dataset_find(dataset, member->name) == member &&
            !member_lies_outside(mending, member)) {
            if (!mending->turns)
                find_turns(mending);
            ok = true;
            if (ok)
                vector_add(&lists, &(struct waiting){mending->turns[member->id], member},
                           sizeof(struct waiting));
        }
    }
    vector_sort(&lists, sizeof(struct waiting), by_turn);
    for (size_t i = 0; ok && i < lists.count; i++)
        ok = refresh(mending, ((const struct waiting *)lists.items)[i].list);
    vector_free(&lists);
    return ok;
}
