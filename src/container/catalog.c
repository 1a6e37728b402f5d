#include "container/catalog.h"

#include "naming/name.h"

#include <stdlib.h>
#include <string.h>

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        free(member->link);
        free(member->message);
        free(member->copy);
        free(member);
    }
    free(catalog->members);
    free(catalog->buckets);
    *catalog = (struct catalog){0};
}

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

/* FNV-1a, with the high bits folded in because buckets use the low ones. */
static uint32_t hash_key(const char *key)
{
    uint32_t hash = 2166136261U;
    for (; *key; key++)
        hash = (hash ^ (unsigned char)*key) * 16777619U;
    return hash ^ hash >> 15;
}

static void link_in(struct catalog *catalog, struct member *member)
{
    uint32_t *bucket = &catalog->buckets[member->hash & (catalog->capacity - 1)];
    member->next = *bucket;
    *bucket = member->index + 1;
}

static bool grow(struct catalog *catalog)
{
    size_t before = catalog->capacity, capacity = before > 0 ? 2 * before : 64;
    struct member **members = realloc(catalog->members, capacity * sizeof(struct member *));
    if (!members)
        return false;
    catalog->members = members;
    uint32_t *old = catalog->buckets, *buckets = calloc(capacity, sizeof *buckets);
    if (!buckets)
        return false;
    catalog->buckets = buckets;
    catalog->capacity = capacity;
    for (size_t i = 0; i < before; i++) {
        for (uint32_t at = old[i]; at > 0;) {
            struct member *member = members[at - 1];
            at = member->next;
            link_in(catalog, member);
        }
    }
    free(old);
    return true;
}

/* Keys are not stored, but worked out again from the name when all else matches. */
static struct member *find_placed(const struct catalog *catalog, const struct placement *wanted,
                                  uint32_t hash)
{
    uint32_t at = catalog->capacity > 0 ? catalog->buckets[hash & (catalog->capacity - 1)] : 0;
    for (struct member *member; at > 0; at = member->next) {
        member = catalog->members[at - 1];
        if (member->hash != hash || member->rank != wanted->rank ||
            (member->role == ROLE_INPUT) != (wanted->role == ROLE_INPUT))
            continue;
        struct placement placed;
        layout_place(member->name, &placed);
        if (placed.role == wanted->role && strcmp(placed.key, wanted->key) == 0)
            return member;
    }
    return NULL;
}

static bool judge_name(struct member *member, const struct member *earlier, struct error *error)
{
    member->wanted = member->role != ROLE_OTHER && !earlier && !name_is_unsafe(member->name);
    if (member->role == ROLE_OTHER || member->wanted)
        return true;
    if (!earlier)
        return member_fail(member, FAULT_BAD_NAME, 0, "unsafe name: it is absolute or holds \"..\"",
                           error);
    struct error message = {0};
    error_set(&message, "duplicate name: it repeats the earlier %s", earlier->name);
    return member_fail(member, FAULT_DUPLICATE, 0, message.text, error);
}

struct member *catalog_add(struct catalog *catalog, const char *name, struct error *error)
{
    size_t length = strlen(name);
    if (!catalog_admits_name(name, length, error) || !catalog_admits(catalog->count + 1, error))
        return NULL;
    bool has_room = catalog->count < catalog->capacity || grow(catalog);
    struct member *member = has_room ? calloc(1, sizeof *member + length + 1) : NULL;
    if (!member) {
        error_memory(error);
        return NULL;
    }
    memcpy(member->name, name, length + 1);
    name_tidy(member->name);
    member->index = (uint32_t)catalog->count;
    catalog->members[catalog->count++] = member;

    struct placement placement;
    layout_place(member->name, &placement);
    bool ignored = placement.role == ROLE_ANSWER && !catalog->with_answers;
    member->role = (uint8_t)(ignored ? ROLE_OTHER : placement.role);
    member->rank = (uint8_t)placement.rank;
    member->hash = hash_key(placement.key);
    const struct member *earlier = find_placed(catalog, &placement, member->hash);
    if (!earlier)
        link_in(catalog, member);
    return judge_name(member, earlier, error) ? member : NULL;
}

struct member *catalog_find(const struct catalog *catalog, const char *name)
{
    struct placement placement;
    layout_place(name, &placement);
    struct member *member = find_placed(catalog, &placement, hash_key(placement.key));
    return member && strcmp(member->name, name) == 0 ? member : NULL;
}

struct member *catalog_partner(const struct catalog *catalog, const struct member *member)
{
    struct placement placement;
    layout_place(member->name, &placement);
    placement.role = member->role == ROLE_INPUT ? ROLE_ANSWER : ROLE_INPUT;
    struct member *partner = NULL;
    for (unsigned rank = ANSWER_SPELLINGS; !partner && rank-- > 0;) {
        placement.rank = rank;
        partner = find_placed(catalog, &placement, member->hash);
    }
    return partner;
}

struct member *catalog_origin(const struct catalog *catalog, struct member *member)
{
    for (int hops = 0; member && member->link; hops++)
        member = hops < LINK_LIMIT ? catalog_find(catalog, member->link) : NULL;
    return member;
}

static bool inherit(struct member *link, const struct member *origin, struct error *error)
{
    link->findings = origin->findings;
    return (!origin->copy || member_note_copy(link, *origin->copy, error)) &&
           member_fail(link, origin->fault, origin->line, origin->message, error);
}

bool catalog_settle_links(struct catalog *catalog, struct error *error)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        if (!member->link || member->role == ROLE_OTHER || member->wanted || member->fault)
            continue;
        const struct member *origin = catalog_origin(catalog, member);
        if (!(origin ? inherit(member, origin, error) : member_refuse(member, LINK_DANGLES, error)))
            return false;
    }
    return true;
}

bool member_fail(struct member *member, enum fault fault, uint64_t line, const char *message,
                 struct error *error)
{
    if (member->fault || !fault)
        return true;
    member->fault = (uint8_t)fault;
    member->line = line;
    member->message = message ? strdup(message) : NULL;
    return !message || member->message || error_memory(error);
}

bool member_note_copy(struct member *member, struct digest digest, struct error *error)
{
    member->copy = malloc(sizeof digest);
    if (member->copy)
        *member->copy = digest;
    return member->copy || error_memory(error);
}

bool member_refuse(struct member *member, const char *why, struct error *error)
{
    member->wanted = false;
    return member->role == ROLE_OTHER || member_fail(member, FAULT_BAD_LINK, 0, why, error);
}
