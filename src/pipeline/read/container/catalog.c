#include "pipeline/read/container/catalog.h"

#include "base/path.h"

#include <assert.h>

bool catalog_admits(uint64_t members, struct error *error)
{
    return members <= MEMBER_LIMIT ||
           error_set(error, "too many members: the limit is %d", MEMBER_LIMIT);
}

bool catalog_admits_name(const char *name, size_t length, struct error *error)
{
    return length <= NAME_LIMIT ||
           error_set(error, "%.60s...: the name is too long: the limit is %d bytes", name,
                     NAME_LIMIT);
}

static void place_member(const struct member *member, struct placement *placement)
{
    selection_place(member->container->scope->selection, member->name, placement);
}

/* What holds or describes tests is looked at unless it is excluded by name, since --include may be
 * meant for the tests. */
static void note_purpose(struct container *container, struct member *member)
{
    const struct selection *selection = container->scope->selection;
    enum purpose purpose = purpose_of(member->name);
    member->purpose = (uint8_t)purpose;
    bool is_about_others = purpose == PURPOSE_CONFIGURATION || purpose == PURPOSE_MANIFEST ||
                           member_may_hold_others(member);
    if (is_about_others ? selection_excludes(selection, member->name)
                        : !selection_takes(selection, member->name))
        member->purpose = PURPOSE_LEFT_OUT;

    struct catalog *catalog = &container->catalog;
    const char *file = path_base(member->name);
    catalog->has_configuration |= member_may_configure(member);
    catalog->has_digests |= member->purpose == PURPOSE_MANIFEST || strcmp(file, "hash.json") == 0;
    catalog->has_md5 |= strcmp(file, "info") == 0;
}

static uint32_t hash_key(const struct placement *placement)
{
    return table_hash(placement->key, strlen(placement->key));
}

/* Keys are not stored, but worked out again from the name when all else matches. */
static const struct member *find(const struct container *container, const struct placement *wanted,
                                 uint32_t hash)
{
    struct table_search search = table_search(&container->catalog.keys, hash);
    for (uint32_t position; (position = table_next(&search)) != TABLE_ABSENT;) {
        const struct member *member = catalog_member(&container->catalog, position);
        if (member->role != wanted->role || member->rank != wanted->rank)
            continue;
        struct placement placed;
        place_member(member, &placed);
        if (strcmp(placed.key, wanted->key) == 0)
            return member;
    }
    return NULL;
}

static void place(struct container *container, struct member *member)
{
    struct placement placement;
    place_member(member, &placement);
    member->role = (uint8_t)placement.role;
    member->rank = (uint8_t)placement.rank;
    if (placement.role == ROLE_OTHER) {
        note_purpose(container, member);
        return;
    }
    uint32_t hash = hash_key(&placement);
    member->is_repeat = find(container, &placement, hash) != NULL;
    if (member->is_repeat)
        return;
    table_add(&container->catalog.keys, hash, member->position);
}

static void add_member(struct container *container, const struct entry *entry, const char *name)
{
    struct catalog *catalog = &container->catalog;
    /* A target past the limit can name no member. */
    const char *target = entry->target && strlen(entry->target) <= NAME_LIMIT ? entry->target : "";
    size_t size = offsetof(struct member, name) + strlen(name) + strlen(target) + 2;
    struct member *member =
        arena_take(&catalog->arena, size > sizeof *member ? size : sizeof *member);
    member->container = container;
    member->size = entry->size;
    member->id = atomic_fetch_add(&container->scope->members, 1);
    member->position = (uint32_t)catalog->members.count;

    member->kind = (uint8_t)entry->kind;
    member->is_behind_link = entry->is_behind_link;
    member->follows_link = catalog->has_input_link;
    stpcpy(stpcpy(member->name, name) + 1, target);
    member->is_unsafe = name_is_unsafe(name);
    place(container, member);
    if (member->role == ROLE_INPUT && catalog->first_input == 0)
        catalog->first_input = member->position + 1;
    if (member->role == ROLE_ANSWER && catalog->first_answer == 0)
        catalog->first_answer = member->position + 1;
    if (member_is_link(member)) {
        catalog->has_links = true;
        catalog->has_input_link |= member->role == ROLE_INPUT;
    }
    if (container->scope->keeps_attributes)
        vector_add(&catalog->attributes, &entry->attributes, sizeof entry->attributes);
    vector_add(&catalog->members, &member, sizeof(struct member *));
}

/* A record is the count of members so far, the name and, if the scope keeps them, the attributes.
 */
static void add_folder(struct container *container, const struct entry *entry, const char *name)
{
    struct buffer *folders = &container->catalog.folders;
    uint32_t before = (uint32_t)catalog_count(&container->catalog);
    buffer_append(folders, (const char *)&before, sizeof before);
    buffer_append(folders, name, strlen(name) + 1);
    if (container->scope->keeps_attributes)
        buffer_append(folders, (const char *)&entry->attributes, sizeof entry->attributes);
}

bool catalog_next_folder(const struct container *container, size_t *at,
                         struct listed_folder *folder)
{
    const struct buffer *folders = &container->catalog.folders;
    if (*at == folders->length)
        return false;
    *folder = (struct listed_folder){.name = folders->bytes + *at + sizeof folder->before};
    memcpy(&folder->before, folders->bytes + *at, sizeof folder->before);
    *at += sizeof folder->before + strlen(folder->name) + 1;
    size_t kept = container->scope->keeps_attributes ? sizeof folder->attributes : 0;
    memcpy(&folder->attributes, folders->bytes + *at, kept);
    *at += kept;
    return true;
}

struct attributes catalog_attributes(const struct member *member)
{
    const struct vector *all = &member->container->catalog.attributes;
    return member->position < all->count ? ((const struct attributes *)all->items)[member->position]
                                         : (struct attributes){0};
}

/* Neighbours nearly always have one owner, and then share its copy. */
static bool keep_owner(struct catalog *catalog, const struct owner **owner)
{
    const struct owner *last = catalog->last_owner, *own = *owner;
    if (!last || last->user != own->user || last->group != own->group ||
        strcmp(last->user_name, own->user_name) != 0 ||
        strcmp(last->group_name, own->group_name) != 0) {
        struct owner *copy = arena_take(&catalog->arena, sizeof *copy);
        *copy = (struct owner){own->user, own->group, arena_copy(&catalog->arena, own->user_name),
                               arena_copy(&catalog->arena, own->group_name)};
        if (!copy->user_name || !copy->group_name)
            return false;
        catalog->last_owner = copy;
    }
    *owner = catalog->last_owner;
    return true;
}

bool catalog_add(struct container *container, const struct entry *entry, struct error *error)
{
    if (!catalog_admits(atomic_fetch_add(&container->scope->entries, 1) + 1, error))
        return false;
    /* A compressed stream is counted as it is unpacked. */
    if (container->outer && (container->type->needs_file || !container->is_compressed) &&
        !scope_count_unpacked(container->scope, entry->size, error))
        return false;
    const char *outer = container->outer ? container->outer->name : NULL;
    size_t length = (outer ? strlen(outer) + 1 : 0) + strlen(entry->name);
    /* A folder with a longer name holds nothing that is admitted. */
    if (entry->is_folder && length > NAME_LIMIT)
        return true;
    if (!catalog_admits_name(entry->name, length, error))
        return false;
    char name[NAME_BYTES];
    stpcpy(outer ? stpcpy(stpcpy(name, outer), "/") : name, entry->name);
    name_tidy(name);
    struct entry kept = *entry;
    if (container->scope->keeps_attributes && kept.attributes.owner)
        keep_owner(&container->catalog, &kept.attributes.owner);
    if (entry->is_folder)
        add_folder(container, &kept, name);
    else
        add_member(container, &kept, name);
    return true;
}

const struct member *catalog_add_alias(const struct member *original, const char *name,
                                       struct error *error)
{
    struct container *container = (struct container *)original->container;
    struct catalog *catalog = &container->catalog;
    struct entry entry = {.kind = MEMBER_HARD_LINK,
                          .attributes = catalog_attributes(original),
                          .target = member_target(original)};
    if (!catalog_admits(atomic_fetch_add(&container->scope->entries, 1) + 1, error) ||
        !catalog_admits_name(name, strlen(name), error))
        return NULL;
    add_member(container, &entry, name);
    struct member *alias = (struct member *)catalog_member(catalog, catalog->members.count - 1);
    alias->is_alias = true;
    catalog->aliases++;
    return alias;
}

void catalog_find_answers(const struct member *input, const struct member *answers[ANSWER_RANKS])
{
    assert(input->role == ROLE_INPUT);
    for (unsigned rank = 0; rank < ANSWER_RANKS; rank++)
        answers[rank] = NULL;
    if (!catalog_has_answers(&input->container->catalog))
        return;
    struct placement placement;
    place_member(input, &placement);
    placement.role = ROLE_ANSWER;
    uint32_t hash = hash_key(&placement);
    for (placement.rank = 0; placement.rank < ANSWER_RANKS; placement.rank++)
        answers[placement.rank] = find(input->container, &placement, hash);
}

const struct member *catalog_find_input(const struct member *answer)
{
    assert(answer->role == ROLE_ANSWER);
    struct placement placement;
    place_member(answer, &placement);
    placement.role = ROLE_INPUT;
    placement.rank = 0;
    return find(answer->container, &placement, hash_key(&placement));
}

const struct member *catalog_original(const struct member *repeat)
{
    assert(repeat->is_repeat);
    struct placement placement;
    place_member(repeat, &placement);
    return find(repeat->container, &placement, hash_key(&placement));
}
