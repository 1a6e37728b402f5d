#include "package/model/aliases.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "base/path.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/read/container/directory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A link that has been entered. */
struct folder_link {
    const char *name;
    const char *folder; /* that it leads to; for an archive, that archive's name */
};

/* The links that have been entered on the way to a folder, the last first. */
struct link_chain {
    const struct member *link;
    const struct link_chain *before;
    unsigned length;
};

struct expander {
    struct dataset *dataset; /* its index has the real members */
    struct vector members;   /* the new list, with each link's aliases in its place */
    uint64_t repeats;
    struct error *error;
};

/* The folder whose files a link gives further names; NULL if it is no such link. */
static const char *folder_behind(const struct dataset *dataset, const struct member *link)
{
    if (!member_is_link(link) || link->purpose == PURPOSE_LEFT_OUT || link->is_unsafe)
        return NULL;
    const struct link_end *end = &dataset->links[link->id];
    if (end->outcome == LINK_TO_FOLDER)
        return end->folder;
    const struct container *inner = end->outcome == LINK_TO_MEMBER && member_may_hold_others(link)
                                        ? member_inner(end->member)
                                        : NULL;
    return inner && !inner->failure ? end->member->name : NULL;
}

static bool would_loop(const struct link_chain *chain, const char *folder)
{
    while (chain && !path_lies_in(chain->link->name, folder))
        chain = chain->before;
    return chain != NULL;
}

static void list(struct expander *self, const struct member *member)
{
    vector_add(&self->members, &member, sizeof(struct member *));
}

static bool add_alias(struct expander *self, const struct member *original, const char *name)
{
    struct dataset *dataset = self->dataset;
    dataset_make_room(dataset);
    const struct member *alias = catalog_add_alias(original, name, self->error);
    if (!alias)
        return false;
    struct link_end end = {.member = original, .outcome = LINK_TO_MEMBER};
    if (member_is_link(original))
        end = dataset->links[original->id];
    if (end.outcome == LINK_TO_FOLDER)
        end = (struct link_end){.outcome = LINK_TO_ANCESTOR};
    dataset->links[alias->id] = end;
    list(self, alias);
    return true;
}

/* Adds an alias below `name` for each member below the folder. */
static bool enter(struct expander *self, const char *name, const char *folder,
                  const struct link_chain *chain)
{
    struct dataset *dataset = self->dataset;
    char prefix[NAME_BYTES];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "%s/", folder);
    struct span span = dataset_below(dataset, prefix);
    char *alias = xmalloc((size_t)2 * NAME_BYTES);
    bool ok = true;
    for (size_t i = span.first; ok && i < span.end && cancel_check(self->error); i++) {
        const struct member *member = dataset->by_name[i];
        if (member->is_unsafe || dataset_find(dataset, member->name) != member)
            continue;
        snprintf(alias, (size_t)2 * NAME_BYTES, "%s/%s", name, member->name + length);
        const char *next = folder_behind(dataset, member);
        bool is_entered = next && !would_loop(chain, next);
        ok = directory_admits_repeat(alias, &self->repeats, dataset->members.count, self->error) &&
             catalog_admits_name(alias, strlen(alias), self->error);
        if (ok && is_entered && chain->length == LINK_HOP_LIMIT)
            ok = error_set(self->error, "%.200s: it takes more links to reach than the limit of %d",
                           alias, LINK_HOP_LIMIT);
        if (ok && !(is_entered && dataset->links[member->id].outcome == LINK_TO_FOLDER))
            ok = add_alias(self, member, alias);
        if (ok && is_entered)
            ok = enter(self, alias, next, &(struct link_chain){member, chain, chain->length + 1});
    }
    free(alias);
    return !error_is_set(self->error);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct folder_link *)left)->name,
                  ((const struct folder_link *)right)->name);
}

static bool expand(struct expander *self, const struct member *member)
{
    struct dataset *dataset = self->dataset;
    const char *folder = folder_behind(dataset, member);
    if (!folder || dataset_find(dataset, member->name) != member) {
        list(self, member);
        return true;
    }
    vector_add(&dataset->folder_links, &(struct folder_link){member->name, folder},
               sizeof(struct folder_link));
    if (dataset->links[member->id].outcome != LINK_TO_FOLDER)
        list(self, member);
    return enter(self, member->name, folder, &(struct link_chain){member, NULL, 1});
}

bool aliases_add(struct dataset *dataset, struct error *error)
{
    bool has_any = false;
    for (size_t i = 0; dataset->links && !has_any && i < dataset->members.count; i++)
        has_any = folder_behind(dataset, dataset_member(dataset, i)) != NULL;
    if (!has_any)
        return true;
    struct expander self = {.dataset = dataset, .error = error};
    dataset_index(dataset);
    bool ok = true;
    for (size_t i = 0; ok && i < dataset->members.count; i++)
        ok = expand(&self, dataset_member(dataset, i));
    vector_sort(&dataset->folder_links, sizeof(struct folder_link), by_name);
    vector_free(&dataset->members);
    dataset->members = self.members;
    free(dataset->by_name);
    dataset->by_name = NULL;
    return ok;
}

/* Replaces the first folder of the name that is a link.  Returns false if there is none. */
static bool resolve_one(const struct vector *links, char name[NAME_BYTES])
{
    for (char *slash = name; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        const struct folder_link *link = bsearch(&(struct folder_link){.name = name}, links->items,
                                                 links->count, sizeof *link, by_name);
        if (!link || strlen(link->folder) + strlen(slash + 1) >= NAME_LIMIT)
            continue;
        char rest[NAME_BYTES];
        stpcpy(rest, slash + 1);
        stpcpy(stpcpy(stpcpy(name, link->folder), "/"), rest);
        return true;
    }
    return false;
}

const char *aliases_resolve(const struct dataset *dataset, const char *name, char real[NAME_BYTES])
{
    if (dataset->folder_links.count == 0 || strlen(name) > NAME_LIMIT)
        return name;
    stpcpy(real, name);
    unsigned hops = 0;
    while (hops < LINK_HOP_LIMIT && resolve_one(&dataset->folder_links, real))
        hops++;
    return hops > 0 ? real : name;
}
